"""The dog's planet. world.py makes it, walking.py moves over it, and view/ draws it."""
