"""Stones shoved by a blast. Each leaves as the shock ring reaches it, and then rocks to rest."""

import math

from effects.easing import Array, hump, span

SLIDE_SECONDS, ROCKING_SECONDS = 0.3, 0.95
TILT, HOP = 34.0, 0.3  # In degrees, and in stone widths.


def positions(starts: Array, ends: Array, alpha: float) -> Array:
    """Return where stones are that start fast, and that friction stops on their new points."""
    return starts + (ends - starts) * (1 - (1 - alpha) ** 2)


def hop(elapsed: float) -> float:
    return HOP * hump(span(elapsed, 0, SLIDE_SECONDS))


def tilt(elapsed: float) -> float:
    """Return how far a stone leans away from the blast, so long after the ring struck it."""
    alpha = span(elapsed, 0, ROCKING_SECONDS)
    return TILT * (1 - alpha) ** 1.3 * math.sin(math.tau * (2.5 * alpha + 2 * alpha**2))
