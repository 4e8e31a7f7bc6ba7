"""Where things are on a Go table."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from engine.go.board import AREA, STRIDE, point_at
from engine.render.camera import Camera
from engine.render.space import Array
from engine.table.looks import PLAIN, Look
from engine.table.platform import FLOOR

MARGIN = 1.25  # From the outer line to the edge, in lines.
STONE_HEIGHT = 0.44  # In lines, as are all the sizes of things on the board.
BOWL_RADIUS, LID_RADIUS = 2.75, 2.3


@dataclass(frozen=True)
class Layout:
    size: int
    look: Look = PLAIN

    @property
    def half_width(self) -> float:
        return min(4.5 + 0.3 * self.size, 10.2)

    @property
    def spacing(self) -> float:
        return 2 * self.half_width / (self.size - 1 + 2 * MARGIN)

    @cached_property
    def _places(self) -> Array:
        rows, columns = np.divmod(np.arange(AREA), STRIDE)
        centre = (self.size + 1) / 2
        return np.stack([columns - centre, 0 * rows, rows - centre], -1) * self.spacing

    def at(self, points: int | Sequence[int] | Array, height: float = 0.0) -> Array:
        places = self._places.take(np.asarray(points, int), 0)
        places[..., 1] = height * self.spacing
        return places

    def stone_at(self, points: int | Sequence[int] | Array) -> Array:
        return self.at(points, STONE_HEIGHT / 2)

    def point_under(self, pixel: tuple[float, float], camera: Camera) -> int | None:
        """Return the nearest point, if the pixel is on the grid or within half a line of it."""
        hit = camera.pick(pixel)
        if hit is None:
            return None
        column, row = np.floor(hit[::2] / self.spacing + self.size / 2).astype(int).tolist()
        return point_at(row, column) if 0 <= row < self.size and 0 <= column < self.size else None

    def bowl(self, *, is_near: bool) -> Array:
        half = self.half_width
        return np.array([half + 3.7, FLOOR, half - 6.2] if is_near else [-6.4, FLOOR, -half - 3.1])

    def lid(self, *, is_near: bool) -> Array:
        half = self.half_width
        x, z = (half + 3.6, half - 12.9) if is_near else (-half - 3.2, half - 11.5)
        return np.array([x, FLOOR, z])
