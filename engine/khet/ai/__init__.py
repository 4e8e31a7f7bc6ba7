"""The Khet engine. Start with player.py, then searcher.py, then alphabeta.py."""
