"""Khet puzzles: `catalogue.py` lists them, `proof.py` solves them, `judge.py` answers tries."""
