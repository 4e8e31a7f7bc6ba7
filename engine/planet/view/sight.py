"""Which of many fixed things a camera may see, found with a single product of matrices."""

import math
from functools import lru_cache

import numpy as np

from engine.core.memo import Memo
from engine.planet.sphere import RADIUS, Array
from engine.render.camera import Camera
from engine.render.space import unit


@lru_cache(maxsize=1)
def _limits(camera: Camera) -> Array:
    """Return a row for each side of the view, and one for the horizon."""
    eye = camera.placement[:3, 3]
    dip = math.acos(min(RADIUS / (far := math.sqrt(eye @ eye)), 1))
    limits = np.zeros((5, 10))
    limits[:4, :4], limits[:4, 4] = camera.sides, 1
    limits[4, 5:] = *(eye / far), -math.cos(dip), math.sin(dip)
    return limits


class Bounds:
    """Balls, each of which shows over the horizon as far off as a point `rise` above its centre."""

    def __init__(self, centres: Array, radii: Array | float, rise: Array | float = 0.0) -> None:
        tops = np.maximum(np.linalg.norm(centres, axis=1) + rise, RADIUS)
        dips = np.arccos(RADIUS / tops) + 1 / RADIUS
        ones = np.ones(len(centres))
        self._terms = np.vstack(
            [centres.T, ones, radii * ones, unit(centres).T, np.cos(dips), np.sin(dips)]
        )
        self._seen: Memo[list[int]] = Memo()

    def are_seen(self, camera: Camera) -> Array:
        # A thing is over the horizon if the angle to it is less than its dip plus the eye's.
        return np.minimum.reduce(_limits(camera).dot(self._terms)) > 0

    def seen(self, camera: Camera) -> list[int]:
        return self._seen("seen", (camera,), lambda: self.are_seen(camera).nonzero()[0].tolist())
