"""Clover, a gentle rabbit, built like the cat and with gestures of its own."""
