"""Go with powers. Start with position.py."""
