"""Teaches the cat's Go network. Start with __main__.py."""
