"""Go on screen. Start with scene.py."""
