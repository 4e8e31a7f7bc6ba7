"""Go puzzles: `catalogue.py` lists them, `solver.py` solves them, `judge.py` answers tries."""
