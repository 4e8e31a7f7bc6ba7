"""Jointed characters and their poses."""
