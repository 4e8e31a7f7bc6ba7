"""Go puzzles: `catalogue.py` lists them, `reading.py` solves them, `judge.py` answers tries."""
