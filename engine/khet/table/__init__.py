"""Khet on screen. Start with view.py."""
