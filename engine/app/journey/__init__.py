"""The story: four neighbours, their lenses and the lighthouse. Only view/ needs a window."""
