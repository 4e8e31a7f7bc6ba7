"""Editing: set_up.py makes a position, and mode.py annotates a record."""
