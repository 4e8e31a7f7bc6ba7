"""What board games share on screen. Start with scene.py, and then modes/playing.py."""
