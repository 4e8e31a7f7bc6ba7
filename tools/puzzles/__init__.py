"""Making and proving the puzzles. See docs/puzzles.md."""


class Unsound(Exception):
    """A puzzle is not what it claims to be, and the message says how."""
