"""Making and proving the puzzles. See docs/puzzles.md."""
