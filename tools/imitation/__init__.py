"""Teaches a network to play like people of each rank. Start with __main__.py."""
