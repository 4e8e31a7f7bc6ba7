"""Sound, all of it synthesised. Start with speaker.py."""
