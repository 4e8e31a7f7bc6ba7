"""Obstacles, filed by where they stand so that a step looks at only a few."""

import math
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import product

import numpy as np

from effects.easing import span
from engine.planet import sphere
from engine.planet.sphere import RADIUS, Array

CELL = 4.0
REACH = 2.4  # The largest radius that may be asked about.
_SKIN = 1e-6


@dataclass(frozen=True, eq=False)
class Obstacle:
    place: Array
    radius: float
    height: float = math.inf  # A low one can be jumped on, and over.
    square: tuple[Array, float] | None = None  # The heading and half-width of a square core.

    def core_near(self, place: Array) -> Array:
        """Return the place nearest to `place` from which the radius is measured."""
        if not self.square:
            return self.place
        ahead, half = self.square[0], self.square[1] / RADIUS
        axes = np.array([ahead, sphere.right_of(ahead, self.place)])
        offsets = (axes @ place / (place @ self.place)).clip(-half, half)
        return sphere.normalised(self.place + offsets @ axes)

    def top(self, place: Array, radius: float) -> float:
        """Return how high a body here stands on it: level in the middle, and rounded to its rim."""
        rim = self.radius + radius
        inward = span(float(sphere.distance(place, self.place)), rim, 0.7 * self.radius)
        return self.height * math.sin(inward * math.pi / 2)


_Entry = tuple[list[float], float, Obstacle]  # With its place, and how far it extends from there.


class Obstacles:
    def __init__(self, obstacles: Iterable[Obstacle] = ()) -> None:
        self._cells: defaultdict[tuple[int, ...], list[_Entry]] = defaultdict(list)
        for obstacle in obstacles:
            self.add(obstacle)

    def add(self, obstacle: Obstacle) -> None:
        extent = obstacle.radius + (1.5 * obstacle.square[1] if obstacle.square else 0)
        reach, entry = extent + REACH, (obstacle.place.tolist(), extent, obstacle)
        spans = (
            range(int((axis - reach) // CELL), int((axis + reach) // CELL) + 1)
            for axis in (obstacle.place * RADIUS).tolist()
        )
        for cell in product(*spans):
            self._cells[cell].append(entry)

    def touching(self, place: Array, radius: float) -> Obstacle | None:
        """Return an obstacle that a body here would touch, at whatever height, or None."""
        point = x, y, z = place.tolist()
        cell = int(x * RADIUS // CELL), int(y * RADIUS // CELL), int(z * RADIUS // CELL)
        for centre, extent, obstacle in self._cells.get(cell, []):
            if RADIUS * math.dist(point, centre) > extent + radius:
                continue
            if place.dot(obstacle.core_near(place)) > math.cos((radius + obstacle.radius) / RADIUS):
                return obstacle
        return None


def pushed_out(place: Array, radius: float, obstacle: Obstacle) -> Array:
    core = obstacle.core_near(place)
    return sphere.advanced(core, sphere.tangent(place, core), radius + obstacle.radius + _SKIN)
