"""Sage, an old owl, built like the cat and with gestures of its own."""
