"""Stepping through a game, with the cat's opinion of it. Start with activity.py."""
