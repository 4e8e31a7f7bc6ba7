"""Go on screen. Start with view.py."""
