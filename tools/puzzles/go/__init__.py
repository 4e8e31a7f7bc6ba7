"""Making Go puzzles. Start at `choosing.py`, which fills quotas from the other modules."""
