"""Matches, ratings and tuning for the Khet engine. Start with match.py."""
