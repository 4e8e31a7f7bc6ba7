"""Stepping through a game, with a bot's opinion of it. Start with mode.py."""
