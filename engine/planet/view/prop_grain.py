"""The grain of leaves, needles, bark, stone and masonry, as pale strips of one texture.

A model's own colours tint it, as the ground's do its tiles.
"""

from functools import cache
from itertools import accumulate

import numpy as np

from effects.easing import smoothstep
from engine.core.baking import baked
from engine.render.mesh import NORMAL, POSITION, UV, Material, Mesh, Texture
from engine.render.painting import blend, noise, pixels, plane
from engine.render.space import Array

WIDTH = 512
HEIGHTS = {
    "leaves": 256,
    "needles": 96,
    "bark": 128,
    "none": 32,
    "stone": 256,
    "blocks": 128,
    "bricks": 128,
}
STONE_SIZE = np.array([9.0, 4.5])  # Of the face that its strip covers.
AVERAGE = 0.91, 0.92, 0.93, 1
_TOPS = dict(zip(HEIGHTS, accumulate(HEIGHTS.values(), initial=0), strict=False))
_MARGIN = 4  # Texels, which keep a strip's neighbours from bleeding into it.
_WHITE = np.ones(3, np.float32)


def _shingles(height: int, counts: list[int], point: float) -> Array:
    """Return rows of so many leaves, each over the next. At a `point` of 1 they are sharp."""
    random, u = np.random.default_rng(1), (np.arange(WIDTH, dtype=np.float32) + 0.5) / WIDTH
    rows = np.linspace(0, len(counts), height, dtype=np.float32)[:, None]
    light = np.full((height, WIDTH), 0.3, np.float32)
    for row, count in reversed(list(enumerate(counts))):
        leaf, across = np.divmod((u + random.random()) % 1 * count, 1)
        length, shade = random.random((2, count), np.float32)[:, leaf.astype(int)]
        band = abs(rows[:, 0] - row - 0.5) < 1.7
        beyond = rows[band] - row - 0.9 - 0.6 * length + 0.95 * abs(2 * across - 1) ** point
        under = light[band] - 0.5 * smoothstep(0.5, 0, beyond)
        own = 0.72 + 0.3 * shade + 0.16 * beyond
        light[band] = under + (own - under) * smoothstep(0.04, -0.04, beyond)
    return blend(np.array([0.72, 0.77, 0.8], np.float32), _WHITE, light.clip(0, 1))


def _leaves() -> Array:
    """Return the skin of a ball, whose rows are shorter toward its poles."""
    girths = np.sin(np.pi * (np.arange(12) + 0.8) / 12.6)
    return _shingles(HEIGHTS["leaves"], (2 + 18 * girths).astype(int).tolist(), 1.7)


def _bark() -> Array:
    furrows = abs(noise(256, 9, 3, 1) + 0.15 * noise(256, 30, 14, 2))[::2].repeat(2, 1)
    return blend(np.array([0.72, 0.68, 0.68]), _WHITE, smoothstep(-0.1, 0.5, furrows))


def _stone() -> Array:
    """Return speckled rock with lichen. On its left half, a spiral is carved."""
    speckle, patches = noise(256, 90, 90, 3), noise(256, 7, 7, 4) + 0.35 * noise(256, 30, 30, 5)
    strata = smoothstep(-0.15, 0.15, noise(256, 2.5, 9, 6))
    color = (0.9 + 0.055 * strata + 0.02 * speckle)[..., None] * _WHITE
    color = blend(color, (0.8, 0.92, 0.62), 0.8 * smoothstep(1.45, 1.6, patches))
    color = blend(color, (1, 1, 0.95), smoothstep(-1.6, -1.75, patches))
    y, x = np.mgrid[-1.8:2.7:256j, -2.25:2.25:256j]
    radius, turn = np.hypot(x, y), np.arctan2(y, x) / (2 * np.pi)
    coil = np.round(radius / 0.16 - turn) + turn
    groove = smoothstep(0.045, 0.02, abs(radius - 0.16 * coil)) * (coil > 0) * (coil < 2.6)
    lipped = blend(color, _WHITE, np.roll(groove, 2, 0))
    return np.hstack([blend(lipped, (0.6, 0.58, 0.68), groove), color])


def _blocks() -> Array:
    """Return a row of square blocks, with worn edges and their halves of the joints."""
    side = HEIGHTS["blocks"]
    x, y = (np.tile(axis, WIDTH // side) for axis in plane(side))
    wear, strata, speckle = (
        np.vstack(np.hsplit(noise(2 * side, across, down, across), 2)).T
        for across, down in ((14, 14), (12, 3), (80, 80))
    )
    outward = (x**14 + y**14) ** (1 / 14) + 0.008 * wear
    face = 0.955 + 0.012 * speckle + 0.03 * smoothstep(-0.2, 0.2, strata)
    face -= 0.07 * smoothstep(2, 2.4, speckle) + 0.06 * smoothstep(0.8, 0.9, outward) * (x + y)
    return blend(face[..., None] ** (1, 1.15, 1.4), (0.7, 0.6, 0.5), smoothstep(0.9, 0.93, outward))


def _bricks() -> Array:
    """Return five courses of brick, as they show through paint."""
    down, along = np.mgrid[0 : 5 : HEIGHTS["bricks"] * 1j, 0 : 14 : WIDTH * 1j]
    course, y = np.divmod(down, 1)
    brick, x = np.divmod((along + course / 2) % 14, 1)
    shade = 0.975 + 0.025 * np.sin(17 * brick**2 + 5 * course)
    joint = smoothstep(0.1, 0.03, np.minimum(2 * np.minimum(x, 1 - x), 1 - y))
    return blend(shade[..., None] * _WHITE, (0.88, 0.85, 0.84), joint)


@baked
def _strips() -> Array:
    needles = _shingles(HEIGHTS["needles"], [9, 18, 27, 36, 45, 54], 1)
    strips = (
        _leaves(),
        needles,
        _bark(),
        np.ones((HEIGHTS["none"], WIDTH, 3)),
        _stone(),
        _blocks(),
        _bricks(),
    )
    return np.vstack([pixels(strip) for strip in strips])


@cache
def material() -> Material:
    return Material(Texture(_strips(), is_broad=True), is_sunlit=True)


def grained(strip: str, mesh: Mesh) -> Mesh:
    """Return the mesh with a strip stretched over its own texture coordinates."""
    vertices = mesh.vertices.copy()
    inner = 0 if strip == "none" else HEIGHTS[strip] - 2 * _MARGIN
    rows = _TOPS[strip] + HEIGHTS[strip] / 2 + (vertices[:, 1] - 0.5) * inner
    vertices[:, 1] = rows / sum(HEIGHTS.values())
    return Mesh(vertices, mesh.triangles)


def masonry(quads: Mesh) -> Mesh:
    """Return the quads with a block's face on each."""
    vertices, kinds = quads.vertices.copy(), WIDTH // HEIGHTS["blocks"]
    kind = np.random.default_rng(0).integers(kinds, size=len(vertices) // 4).repeat(4)
    vertices[:, 0] = (kind + 0.03 + 0.94 * vertices[:, 0]) / kinds
    return grained("blocks", Mesh(vertices, quads.triangles))


def stony(mesh: Mesh, *, is_carved: bool = False) -> Mesh:
    """Return a faceted mesh with stone laid on each face, from the side that it most faces."""
    vertices = mesh.vertices.copy()
    (x, y, z), side = vertices[:, POSITION].T, abs(vertices[:, NORMAL]).argmax(1)
    right, up = np.where(side == 0, z, x), np.where(side == 1, z + 2, y - y.min())
    middle = np.where((side == 2) & is_carved, 0.25, 0.75)
    vertices[:, UV] = np.c_[middle + right / STONE_SIZE[0], 1 - up / STONE_SIZE[1]].clip(0, 1)
    return grained("stone", Mesh(vertices, mesh.triangles))
