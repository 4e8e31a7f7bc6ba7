"""What can go wrong in any game. Each message is written for the player."""


class IllegalMove(ValueError):
    """The rules forbid this action, and the message says why."""


class UnreadableRecord(ValueError):
    """A saved game cannot be opened, and the message names the cause."""
