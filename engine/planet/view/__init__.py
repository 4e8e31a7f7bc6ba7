"""The planet on screen. Start with scene.py."""
