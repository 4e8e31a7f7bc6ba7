"""Shapes for alpha, the progress of an effect from 0 to 1."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]


def span(alpha: float, start: float, end: float) -> float:
    """Return the progress, from 0 to 1, through the part of an effect from `start` to `end`."""
    return min(max((alpha - start) / (end - start), 0.0), 1.0)


def smooth(alpha: float) -> float:
    return alpha * alpha * (3 - 2 * alpha)


def hump(alpha: float) -> float:
    """Return a height that rises from 0 to 1 and falls again, like a thrown ball."""
    return 4 * alpha * (1 - alpha)


def smoothstep(low: float | Array, high: float | Array, value: Array) -> Array:
    t = np.clip((value - low) / (high - low), 0, 1)
    return t * t * (3 - 2 * t)
