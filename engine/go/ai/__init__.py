"""The cat's Go mind. Start with player.py; features.py is what its network sees."""
