"""Making Go puzzles: `choosing.py` fills a quota from `games.py` and `corners.py`."""
