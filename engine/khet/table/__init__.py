"""Khet on screen. Start with scene.py."""
