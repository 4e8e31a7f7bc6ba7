"""Khet, the laser board game. Start with position.py."""
