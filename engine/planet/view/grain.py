"""The grain of each cover, as pale tiles in one texture, which the ground's own colours tint.

A tile's alpha is no transparency. It says how far a cover's edge wanders, as Material explains.
"""

from dataclasses import replace
from functools import cache
from itertools import product

import numpy as np

from effects.easing import smoothstep
from engine.core.baking import baked
from engine.planet.landscape import COVERS
from engine.render.mesh import Material, Texture
from engine.render.painting import blend, noise, plane
from engine.render.space import Array

TILE = 448  # Texels along a patch's side, or along half of it if the tile is folded.
WANDER = 0.14  # The most by which a tile's alpha differs from a half.
_WHITE = np.ones(3)
# A tile with no large pattern is laid four times, in mirror images, and so is twice as sharp.
_IS_FOLDED = np.isin(COVERS, ("grass", "snow", "path"))[:, None, None]
_CORNERS = np.array([[(n % 3, n // 3)] for n in range(len(COVERS))])


def _cells(count: int, seed: int, warp: float = 0.0) -> tuple[Array, Array, Array]:
    """Return tiling cells: the distance to the middle, that to the border, and a random value."""
    seeds = np.random.default_rng(seed).random((count, count, 3), np.float32)
    x, y = (
        (axis + 1) / 2 * count + warp * noise(TILE, 1.5 * count, 1.5 * count, seed + n)
        for n, axis in enumerate(plane(TILE))
    )
    nearest, second, value = np.full((3, TILE, TILE), 9.0)
    for right, down in product((-1, 0, 1), repeat=2):
        column, row = np.floor(x).astype(int) + right, np.floor(y).astype(int) + down
        point = seeds[row % count, column % count]
        far = np.hypot(column + point[..., 0] - x, row + point[..., 1] - y)
        second, value = np.clip(far, nearest, second), np.where(far < nearest, point[..., 2], value)
        nearest = np.minimum(nearest, far)
    return nearest, second - nearest, value


def _specks(seed: int, rarity: float = 1.9) -> Array:
    return smoothstep(rarity, rarity + 0.5, noise(TILE, 150, 150, seed))


def _ripples(count: int, seed: int) -> Array:
    x, y = plane(TILE)
    return np.sin(np.pi * count * (x + y) + 2.6 * noise(TILE, 5, 5, seed))


def _sand() -> Array:
    ripples = smoothstep(0.2, 0.9, _ripples(12, 1)) * smoothstep(-1, 0.8, noise(TILE, 4, 4, 2))
    color = blend(0.975 * _WHITE, (0.92, 0.885, 0.84), ripples)
    return blend(blend(color, (0.84, 0.78, 0.7), 0.7 * _specks(3)), _WHITE, _specks(4, 1.4))


def _grass() -> Array:
    _, _, tussock = _cells(8, 5, 0.2)
    color = blend(np.array([0.885, 0.912, 0.9]), (0.945, 0.945, 0.9), tussock)
    for count, seed, dab in ((27, 7, (0.74, 0.83, 0.81)), (33, 9, (1.0, 1.0, 0.9))):
        color = blend(color, dab, _fallen_blades(count, seed))
    return color


def _fallen_blades(count: int, seed: int) -> Array:
    """Return the cover of pointed leaves that lie every way, one to each cell of a grid."""
    (column, x), (row, y) = (np.divmod((axis + 1) / 2 * count, 1) for axis in plane(TILE))
    draws = np.random.default_rng(seed).random((4, count, count))
    right, down, turn, strength = draws[:, row.astype(int), column.astype(int)]
    spot = (x - 0.3 - 0.4 * right + 1j * (y - 0.3 - 0.4 * down)) * np.exp(1j * np.pi * turn)
    outside = abs(spot.imag) - 0.13 + spot.real**2
    return smoothstep(0.025, -0.025, outside) * smoothstep(0.1, 0.9, strength)


def _rock() -> Array:
    _, border, value = _cells(22, 11, 0.04)
    slabs = np.minimum(border, 0.16) / 0.16 * (0.6 + value)  # How high each stands.
    relief = slabs - np.roll(slabs, (1, 1), (0, 1))
    shade = 0.84 + 0.1 * value + 0.14 * relief + 0.022 * noise(TILE, 200, 200, 13)
    color = blend(shade[..., None] * _WHITE, _WHITE, 0.7 * _specks(14, 1.7))
    return blend(color, (0.62, 0.6, 0.68), smoothstep(0.06, 0.02, border))


def _snow() -> Array:
    heaps = noise(TILE, 4, 9, 15) + 0.06 * noise(TILE, 30, 30, 16)
    # A drift has a sharp crest, and a shade that fades down its lee.
    lee = smoothstep(0.1, 0.9, heaps - np.roll(heaps, 8, 0))
    drifts = smoothstep(0, 0.05, heaps) * smoothstep(1.1, 0, heaps) * lee
    color = blend(np.array([0.975, 0.985, 1]), (0.87, 0.915, 1), drifts)
    return blend(blend(color, (0.86, 0.91, 1), 0.6 * _specks(17, 2)), _WHITE, _specks(18, 1.2))


def _path() -> Array:
    middle, _, value = _cells(16, 19, 0.06)
    size = 0.36 * smoothstep(0.55, 1, value)
    color = (0.9 + 0.02 * noise(TILE, 8, 8, 21) - 0.09 * _specks(22, 1.5))[..., None] * _WHITE
    pebbles = smoothstep(0.0, -0.04, middle - size)
    color = blend(color, (0.74, 0.7, 0.68), np.roll(pebbles, 3, 0))
    return blend(color, _WHITE, pebbles)


def _water() -> Array:
    _, border, value = _cells(7, 23, 0.1)
    net = smoothstep(0.13, 0.02, border) * smoothstep(-1.2, 1, noise(TILE, 5, 5, 25))
    return blend(blend(np.array([0.8, 0.89, 0.95]), (0.86, 0.925, 0.97), value), _WHITE, net)


@baked
def _tiles() -> Array:
    painters = (_sand, 20), (_grass, 24), (_rock, 16), (_snow, 7), (_path, 20), (_water, 6)
    tiles = []
    for seed, (paint, waves) in enumerate(painters):
        edge = 0.5 + WANDER * np.tanh(noise(TILE, waves, waves, seed) * min(waves / 50, 0.5))
        tiles.append((np.dstack([paint(), edge]).clip(0, 1) * 255 + 0.5).astype(np.uint8))
    return np.vstack([np.hstack(tiles[:3]), np.hstack(tiles[3:])])


def tile_uvs(uv: Array) -> Array:
    """Return where each cover's tile has these coordinates, which run from 0 to 1."""
    uv = np.where(_IS_FOLDED, 1 - abs(2 * uv - 1), uv)
    return (0.004 + 0.992 * uv + _CORNERS) / (3, 2)


@cache
def materials() -> tuple[Material, Material]:
    """Return the material for one cover alone, and the slower one for where covers meet."""
    plain = Material(Texture(_tiles, is_broad=True), is_sunlit=True)
    return plain, replace(plain, is_ragged=True)
