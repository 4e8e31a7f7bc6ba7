"""Tells clicks from drags."""

import math
from dataclasses import dataclass
from typing import Protocol

Pixel = tuple[float, float]
DRAG_THRESHOLD = 9  # Units of the window. A hand wobbles this much in a quick click.


class Grip(Protocol):
    """A piece under a pressed button, which a drag moves in place of the camera."""

    def drag_to(self, pixel: Pixel) -> None: ...

    def drop(self) -> None: ...


@dataclass
class Press:
    """One press of a mouse button, from down to up."""

    button: int
    start: Pixel
    is_spent: bool  # It skipped an animation, so its release must do nothing.
    grip: Grip | None = None
    last: Pixel | None = None  # Set once it has become a drag.

    def drag_to(self, pixel: Pixel, scale: float) -> Pixel | None:
        """Return how far it has moved, in the window's units, or None if it may yet be a click."""
        if self.last is None and math.dist(pixel, self.start) < DRAG_THRESHOLD * scale:
            return None
        (x, y), self.last = self.last or self.start, pixel
        return (pixel[0] - x) / scale, (pixel[1] - y) / scale

    @property
    def is_click(self) -> bool:
        return self.last is None and not self.is_spent
