"""Stones shoved by a blast: they start fast, and friction stops them on their new points."""

from effects.easing import Array


def positions(starts: Array, ends: Array, alpha: float) -> Array:
    return starts + (ends - starts) * (1 - (1 - alpha) ** 2)
