"""The Go bot. Start with player.py; features.py is what its network sees."""
