"""The cat's Khet mind. Start with player.py, then searcher.py, then alphabeta.py."""
