"""What board games share with no window: the tree of turns and its autosave."""
