"""Pip, a hurried penguin, built like the cat and with gestures of its own."""
