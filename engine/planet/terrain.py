"""The height of the land: noise in three dimensions, sampled on a cube blown up into a ball."""

import math
from dataclasses import dataclass
from functools import cache, cached_property

import numpy as np

from engine.planet import sphere
from engine.planet.sphere import RADIUS, Array

CELLS = 48  # Along each edge of the cube.
_CELLS_A_RADIAN = CELLS / (math.pi / 2)
WADING_DEPTH = 0.5  # In deeper water than this, things float.
# Each face's outward axis and its sign. Its rows run along the next axis, its columns the last.
FACES = [(axis, sign) for axis in range(3) for sign in (1, -1)]


@cache
def grid_places() -> Array:
    """Return places by (face, row, column), at equal angles so that cells are near one size."""
    across = np.tan(np.linspace(-np.pi / 4, np.pi / 4, CELLS + 1))
    rows, columns = np.meshgrid(across, across, indexing="ij")
    faces = [np.stack([sign + 0 * rows, sign * rows, columns], -1) for _, sign in FACES]
    points = np.array([np.roll(face, index // 2, -1) for index, face in enumerate(faces)])
    return points / np.linalg.norm(points, axis=-1, keepdims=True)


def noise(places: Array, frequency: float, seed: int) -> Array:
    """Return smooth value noise of about unit deviation. Being solid, it has no seams."""
    random = np.random.default_rng(seed)
    lattice = random.normal(0, 1.5, 16**3).astype(np.float32)
    turn = np.linalg.qr(random.normal(size=(3, 3)))[0]  # Hides the lattice's axes.
    points = (places @ (turn * frequency) + 100).astype(np.float32)
    cell = points.astype(np.int32)
    share = points - cell
    share = share * share * (3 - 2 * share)
    first = cell @ np.array([256, 16, 1], np.int32)
    values = lattice.take(np.add.outer([0, 1, 16, 17, 256, 257, 272, 273], first), mode="wrap")
    for axis in range(3):
        low, high = np.split(values, 2)
        values = low + (high - low) * share[..., axis]
    return values[0]


@dataclass(frozen=True, eq=False)
class Terrain:
    heights: Array  # At each of the grid's places: above the sea, or any other measure.

    @cached_property
    def _rows(self) -> list[list[list[float]]]:
        return self.heights.tolist()

    def height(self, place: Array) -> float:
        """Return the height above the sea of the triangle drawn under a place, or any point."""
        return self.height_at(*place.tolist())

    def height_at(self, x: float, y: float, z: float) -> float:
        if abs(x) >= abs(y) and abs(x) >= abs(z):
            axis, out, down, along = 0, x, y, z
        else:
            axis, out, down, along = (1, y, z, x) if abs(y) >= abs(z) else (2, z, x, y)
        row = math.atan(down / out) * _CELLS_A_RADIAN + CELLS / 2
        column = math.atan(along / abs(out)) * _CELLS_A_RADIAN + CELLS / 2
        top, left = int(row) - (row >= CELLS), int(column) - (column >= CELLS)
        upper, lower = self._rows[2 * axis + (out < 0)][top : top + 2]
        v, u = row - top, column - left
        if v > u:
            return upper[left] * (1 - v) + lower[left] * (v - u) + lower[left + 1] * u
        return upper[left] * (1 - u) + upper[left + 1] * (u - v) + lower[left + 1] * v

    def footing(self, place: Array) -> float:
        """Return how far from the centre the dog's paws are: on the ground, or paddling."""
        return RADIUS + max(self.height(place), -WADING_DEPTH)

    def surface(self, place: Array) -> float:
        """Return how far from the centre the land or the water is."""
        return RADIUS + max(self.height(place), 0.0)

    def clearance(self, x: float, y: float, z: float, depth: float = 0.0) -> float:
        """Return how high a point is above the land, or above that `depth` in the sea."""
        return math.hypot(x, y, z) - RADIUS - max(self.height_at(x, y, z), -depth)

    def normal(self, place: Array, ahead: Array, span: float) -> Array:
        """Return what is upright to the surface, judged over `span` along `ahead` and across it."""
        (x, y, z), here, step = place.tolist(), max(self.height(place), 0.0), span / RADIUS
        i, j, k = x, y, z
        for a, b, c in (ahead.tolist(), sphere.right_of(ahead, place).tolist()):
            beside = max(self.height_at(x + a * step, y + b * step, z + c * step), 0.0)
            slope = (beside - here) / span
            i, j, k = i - slope * a, j - slope * b, k - slope * c
        return sphere.normalised(np.array((i, j, k)))
