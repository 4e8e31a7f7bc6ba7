"""Flat pictures of plump shapes inside one dark border, like a sticker.

A shape is an array of each pixel's distance from its edge, which is negative inside. The lesser
of two is their union, and the greater their overlap. Lengths are in a Sheet's units, with y down.
"""

from dataclasses import dataclass, replace
from itertools import pairwise

import numpy as np

from effects.easing import smoothstep
from engine.render import painting, shapes
from engine.render.painting import blend, rgb
from engine.render.space import Array, Vector

INK, WHITE, RED = rgb("38190f"), rgb("ffffff"), rgb("ff2d1e")
Point = tuple[float, float]


@dataclass(frozen=True)
class Patch:
    """A part of a sticker, with coordinates of its own. Only its pixels cost time."""

    x: Array
    y: Array
    density: float  # Pixels to a unit.
    paint: Array  # Premultiplied RGBA. It and the next are views of the sticker's arrays.
    silhouette: Array

    def mirrored(self) -> "Patch":
        """Return a patch on which whatever is painted right of the origin is also on its left."""
        return replace(self, x=abs(self.x))

    def oval(self, centre: Point, across: float, down: float) -> Array:
        x, y = (self.x - centre[0]) / across, (self.y - centre[1]) / down
        reach = np.hypot(x, y) + 1e-6
        return np.asarray((reach - 1) * reach / (np.hypot(x / across, y / down) + 1e-6))

    def square(self, half: float, rounding: float) -> Array:
        x, y = (np.maximum(abs(axis) - half + rounding, 0) for axis in (self.x, self.y))
        return np.asarray(np.hypot(x, y) - rounding)

    def line(self, radii: Vector | float, *points: Point) -> Array:
        path, widths = np.array(points, np.float32), np.array(radii, np.float32)
        return painting.stroke_distance(self.x, self.y, path, widths).astype(np.float32)

    def curve(self, radius: float, *handles: Point) -> Array:
        """Return a stroke along cubic Bézier curves, each of which starts where the last ended."""
        arcs = (shapes.curve(handles[n : n + 4], 15)[1:] for n in range(0, len(handles) - 1, 3))
        return self.line(radius, handles[0], *np.concatenate(list(arcs)))

    def cover(self, shape: Array) -> Array:
        return np.clip(0.5 - shape * self.density, 0, 1)

    def tint(self, amount: Array, color: Vector) -> None:
        where = amount > 0
        colors = np.broadcast_to(color, (*amount.shape, 3))[where]
        self.paint[where] = blend(self.paint[where], np.insert(colors, 3, 1, 1), amount[where])

    def fill(self, shape: Array, color: Vector) -> None:
        self.tint(self.cover(shape), color)

    def plump(self, shape: Array, color: Vector, depth: float, line: float = 2.2) -> None:
        """Fill a shape as if its edge were rounded off over `depth`, with a line around it."""
        height = depth * np.sqrt(1 - (1 - np.clip(-shape / depth, 0, 1)) ** 2)
        down, across = np.gradient(_blurred(height, round(self.density)), 1 / self.density)
        facing = (0.42 * across + 0.68 * down + 0.6) / np.sqrt(across**2 + down**2 + 1)
        shade = blend(rgb("d88c6e"), WHITE, smoothstep(-0.35, 0.7, facing))
        if line:
            self.fill(shape - line, INK)
        self.fill(shape, blend(shade * color, WHITE, 0.75 * smoothstep(0.9, 0.99, facing)))
        np.minimum(self.silhouette, shape, out=self.silhouette)


def _blurred(field: Array, reach: int) -> Array:
    for axis in (0, 1, 0, 1):
        field = np.mean([np.roll(field, step, axis) for step in range(-reach, reach + 1)], 0)
    return field


class Sticker:
    def __init__(self, size: Point, density: int) -> None:
        self._density, shape = density, (round(size[1] * density), round(size[0] * density))
        self._paint, self._silhouette = np.zeros((*shape, 4), np.float32), np.full(shape, 99.0)

    def patch(self, at: Point, reach: Point, degrees: float = 0) -> Patch:
        """Return the part within `reach` of a point, with its origin there and its axes turned."""
        columns, rows = (
            slice(max(round((mid - half) * self._density), 0), round((mid + half) * self._density))
            for mid, half in zip(at, reach, strict=True)
        )
        down, across = ((np.arange(n) + 0.5) / self._density for n in self._silhouette.shape)
        x, y = np.meshgrid(across[columns] - at[0], down[rows] - at[1])
        turned = ((x + 1j * y) * np.exp(-1j * np.radians(degrees))).astype(np.complex64)
        views = self._paint[rows, columns], self._silhouette[rows, columns]
        return Patch(turned.real, turned.imag, self._density, *views)

    def beam(self, radius: float, *points: Point) -> None:
        """Paint a laser's beam through the points: a white core, a red edge and a glow."""
        glow = 3.4 * radius
        for start, end in pairwise(np.array(points)):
            patch = self.patch(tuple((start + end) / 2), tuple(abs(end - start) / 2 + glow))
            gap = patch.line(0, tuple((start - end) / 2), tuple((end - start) / 2))
            patch.tint(0.6 * smoothstep(glow, 0, gap) ** 2, RED)
            patch.fill(gap - radius, RED)
            patch.tint(smoothstep(0.75 * radius, 0.1 * radius, gap), rgb("fff1e0"))

    def flare(self, centre: Point, radius: float) -> None:
        """Paint a laser's red glow, around a white star with four points."""
        patch = self.patch(centre, (radius, radius))
        x, y = abs(patch.x) / radius, abs(patch.y) / radius
        patch.tint(smoothstep(1, 0.1, np.hypot(x, y)) ** 2, RED)
        patch.tint(smoothstep(1.0, 0.85, x**0.55 + y**0.55), rgb("fff8ec"))

    def pixels(self, border: float = 0) -> Array:
        """Return premultiplied RGBA bytes, with a border that is deeper below the plump shapes."""
        paint = self._paint
        if border:
            drop = np.roll(self._silhouette, round(border * 0.6 * self._density), 0)
            cover = (0.5 + (border - np.minimum(self._silhouette, drop)) * self._density).clip(0, 1)
            paint = paint + (cover * (1 - paint[..., 3]))[..., None] * np.append(INK, 1)
        return np.asarray(paint.clip(0, 1) * 255 + 0.5).astype(np.uint8)
