"""The settings that all of the screen obeys. The main loop keeps them up to date."""

import math
from dataclasses import dataclass


@dataclass
class Access:
    text_size: float = 1.0
    is_motion_reduced: bool = False


access = Access()


def enlarged(size: float) -> float:
    """Return a size of text, or of what must grow as text does, at the player's text size."""
    return size * access.text_size


def roomier(length: float) -> float:
    """Return a column's width or a row's height. It grows half as much, and gives up padding."""
    return (length + enlarged(length)) / 2


def left_of_glide(seconds: float, settling: float) -> float:
    """Return the share of a camera's way that is left after `seconds`. Reduced motion is a cut."""
    return 0.0 if access.is_motion_reduced else math.exp(-min(seconds, 2 * settling) / settling)
