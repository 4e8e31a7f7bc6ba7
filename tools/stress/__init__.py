"""Rough handling: random input, and sudden death."""
