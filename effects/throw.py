"""A piece that is lifted off the board, tumbles through the air, and is set down beside it."""

from typing import NamedTuple

from effects.easing import Array, hump, smooth


class Flight(NamedTuple):
    place: Array
    spin: float  # In degrees. It comes to one whole turn, so the piece lands upright.


def flight(start: Array, end: Array, height: float, alpha: float) -> Flight:
    """Return a piece that is `alpha` of the way. It rises first, to clear its neighbours."""
    way = smooth(alpha)
    return Flight(start + (end - start) * way + (0, height * hump(alpha), 0), 360 * way)
