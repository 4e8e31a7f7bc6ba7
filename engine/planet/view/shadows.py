"""The shadows of props, painted once into a small texture for each patch of ground.

They can be painted once because the sun stands still. It leans toward one side of the planet, so
that it is high in the sky wherever the dog goes.
"""

from collections.abc import Iterable, Sequence
from functools import lru_cache

import numpy as np
import pygame

from effects.easing import smoothstep
from engine.planet import sphere
from engine.planet.landscape import COVERS
from engine.planet.sphere import Array
from engine.planet.terrain import CELLS, FACES
from engine.planet.view.ground import PATCH, PATCHES, TRIANGLES, UV, Patch
from engine.planet.world import Site, World
from engine.render.mesh import Item, Material, Mesh, Texture
from engine.render.painting import blend

TEXELS = 12  # For each cell of the ground. The texture has a margin of one cell.
SIZE = TEXELS * (PATCH + 2)
LIFT = 0.06  # Above the ground, and above the court's paving.
SHADE_ON_SAND = 0.13, 0.05, 0.12, 0.3  # Premultiplied.
_UV = (UV * PATCH + 1) / (PATCH + 2)
_NOT_SAND = [COVERS.index(cover) for cover in ("grass", "snow", "water")]
_GREYS = np.linspace(0, 255, 5).astype(np.uint8)[:, None].repeat(4, 1)
_TURNS = np.linspace(0, 2 * np.pi, 16, endpoint=False)
_AROUND = np.array([np.cos(_TURNS), np.sin(_TURNS)])


@lru_cache(maxsize=1)
def _sunny_side(table: Site) -> list[float]:
    return table.turned(-115).heading.tolist()


def toward_sun(world: World, up: Sequence[float]) -> Array:
    """Return the way to the sun from a place. At the Go table it is behind the left shoulder."""
    (a, b, c), (x, y, z) = _sunny_side(world.tables[0]), up
    rise = 1 / 0.95 - (a * x + b * y + c * z)
    return sphere.normalised(np.array((a + x * rise, b + y * rise, c + z * rise)))


def projected(points: Array, frame: Array, sun: Array) -> Array:
    """Return where the shadows fall of points of a model that stands at `frame`."""
    slant = sun @ frame[:3, :3]
    flat = points[..., ::2] - points[..., 1:2].clip(0) * slant[::2] / slant[1]
    return flat @ frame[:3, :3:2].T + frame[:3, 3]


def outlines(casters: Array, frame: Array, sun: Array) -> Array:
    """Return points round the shadow of each convex part of a model that stands at `frame`."""
    points = projected(casters, frame, sun)
    outermost = (points @ (frame[:3, :3:2] @ _AROUND)).argmax(1)
    return np.take_along_axis(points, outermost[..., None], 1)


def _texels(number: int, points: Array) -> Array:
    face, row, column = PATCHES[number]
    axis, sign = FACES[face]
    out, down, along = (points[..., (axis + n) % 3] for n in range(3))
    angles = np.arctan2(np.stack([along, sign * down], -1), sign * out[..., None])
    return ((angles / (np.pi / 2) + 0.5) * CELLS - (column - 1, row - 1)) * TEXELS


class Shadows:
    """Those that fall on one patch."""

    def __init__(self, patch: Patch, color: tuple[float, ...], cast: Iterable[Array]) -> None:
        self._patch, canvas = patch, pygame.Surface((2 * SIZE, 2 * SIZE), depth=8)
        self._color = np.array(color)
        polygons = 2 * _texels(patch.number, np.concatenate([np.zeros((0, 16, 3)), *cast]))
        is_on_it = ((polygons.max(1) > 0) & (polygons.min(1) < 2 * SIZE)).all(1)
        for polygon in polygons[is_on_it].tolist():
            pygame.draw.polygon(canvas, 1, polygon)
        # Each four pixels make a texel. pygame's smoothscale took five times as long.
        rows = np.frombuffer(canvas.get_buffer().raw, np.uint8).reshape(SIZE, 2, SIZE, 2)
        pairs = rows[:, 0] + rows[:, 1]
        self._quarters = quarters = pairs[..., 0] + pairs[..., 1]  # How many are in shadow.
        self._texture = Texture(lambda: _GREYS.take(quarters, 0), smoothing="always", is_broad=True)

    def light(self, points: Array) -> Array:
        """Return how much red, green and blue reaches each of these points on the patch."""
        columns, rows = _texels(self._patch.number, points).astype(int).T
        return 1 - self._quarters[rows, columns, None] / 4 * (self._color[3] - self._color[:3])

    def items(self) -> list[Item]:
        patch, alpha = self._patch, self._quarters[TEXELS:-TEXELS, TEXELS:-TEXELS]
        is_shaded = alpha.reshape(PATCH, TEXELS, -1).max(1).reshape(-1, TEXELS).any(1).repeat(2)
        if not is_shaded.any():
            return []
        points = patch.points + LIFT * patch.places
        # A blue shade would turn sand to olive, so a shadow's colour follows the cover.
        colors = blend(
            self._color, SHADE_ON_SAND, smoothstep(0.5, -0.5, patch.covers[:, _NOT_SAND].max(1))
        )
        mesh = Mesh.of(points, TRIANGLES[is_shaded], patch.places, _UV, colors)
        return [Item(mesh, Material(self._texture, is_translucent=True, is_sunlit=True))]
