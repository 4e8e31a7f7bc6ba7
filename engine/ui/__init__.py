"""The event loop, scenes, panels and sound."""
