"""Bounding spheres, filed by where they stand so that a step looks at only a few."""

import math
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import product

from engine.planet import sphere
from engine.planet.sphere import RADIUS, Array

CELL = 4.0
REACH = 2.0  # The largest radius that may be asked about.
_SKIN = 1e-6


@dataclass(frozen=True, eq=False)
class Obstacle:
    place: Array
    radius: float


class Obstacles:
    def __init__(self, obstacles: Iterable[Obstacle] = ()) -> None:
        self._cells: defaultdict[tuple[int, ...], list[Obstacle]] = defaultdict(list)
        for obstacle in obstacles:
            self.add(obstacle)

    def add(self, obstacle: Obstacle) -> None:
        reach = obstacle.radius + REACH
        spans = (
            range(int((axis - reach) // CELL), int((axis + reach) // CELL) + 1)
            for axis in (obstacle.place * RADIUS).tolist()
        )
        for cell in product(*spans):
            self._cells[cell].append(obstacle)

    def touching(self, place: Array, radius: float) -> Obstacle | None:
        """Return an obstacle that a body here would touch, at whatever height, or None."""
        x, y, z = (place * (RADIUS / CELL)).tolist()
        for obstacle in self._cells.get((int(x // 1), int(y // 1), int(z // 1)), []):
            if place @ obstacle.place > math.cos((radius + obstacle.radius) / RADIUS):
                return obstacle
        return None


def pushed_out(place: Array, radius: float, obstacle: Obstacle) -> Array:
    away = sphere.tangent(place, obstacle.place)
    return sphere.advanced(obstacle.place, away, radius + obstacle.radius + _SKIN)
