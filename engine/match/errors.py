"""What can go wrong in any game. Each message is written for the player."""


class IllegalMove(ValueError):
    """The rules forbid this action, and the message says why."""


class UnreadableRecord(ValueError):
    """A saved game cannot be opened, and the message names the cause."""


def check_limit(amount: float, limit: int, refusal: str) -> None:
    """Raise UnreadableRecord past the limit, with a `refusal` that may mention that {limit}."""
    if amount > limit:
        raise UnreadableRecord(refusal.format(limit=limit))
