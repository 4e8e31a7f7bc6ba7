"""Dune, a sly fennec fox, built like the cat and with gestures of its own."""
