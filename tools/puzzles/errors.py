"""What a proof can find."""


class Unsound(Exception):
    """A puzzle is not what it claims to be, and the message says how."""
