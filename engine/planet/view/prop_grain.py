"""The grain of what grows and is built on the planet, as pale strips of one texture.

A model's own colours tint it, as the ground's do its tiles.
"""

from functools import cache
from itertools import accumulate

import numpy as np

from effects.easing import smoothstep
from engine.core.baking import baked
from engine.render.mesh import NORMAL, POSITION, UV, Material, Mesh, Texture
from engine.render.painting import blend, brush, noise, pixels, plane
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
    "glyphs": 96,
    "planks": 64,
    "straw": 32,
    "ribs": 128,
    "frost": 96,
}
STONE_SIZE = np.array([9.0, 4.5])  # Of the face that its strip covers.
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


def _grid(strip: str, across: float, down: float) -> tuple[Array, Array]:
    """Return the x and y of a strip's texels, which run from 0 to `across` and `down`."""
    y, x = np.mgrid[0 : down : HEIGHTS[strip] * 1j, 0 : across : WIDTH * 1j]
    return x, y


def _glyphs() -> Array:
    """Return a carved column that lies on its side: a paw, water, an eye and an ankh."""
    up, across = _grid("glyphs", 8, 2)
    x, turn = abs(across - 1), np.linspace(-np.pi / 2, np.pi / 2, 9)
    arc = np.c_[np.cos(turn), np.sin(turn)]
    ripple = np.array([(0, 0.1), (0.19, -0.05), (0.38, 0.1), (0.57, -0.05)])
    strokes = [
        (arc * (0.12, 0.05) + (0, 1), 0.2),
        *((arc * 0.02 + toe, 0.11) for toe in ((0.17, 1.55), (0.46, 1.33))),
        *((ripple + (0, y), 0.06) for y in (2.45, 2.8, 3.15)),
        (np.c_[0.6 * arc[:, 0] ** 2, 4.3 + 0.3 * arc[:, 1]], 0.05),
        (arc * 0.02 + (0, 4.3), 0.13),
        (arc * (0.25, 0.35) + (0, 6.85), 0.065),
        (np.array([(0, 5.4), (0, 6.4), (0.45, 6.4)]), 0.075),
        (np.array([(0, 0.25), (0.8, 0.25), (0.8, 7.75), (0, 7.75)]), 0.03),
    ]
    cut = np.max([brush(x, up, path, width, 0.02) for path, width in strokes], 0)
    face = blend(np.array([0.96, 0.95, 0.93]), _WHITE, np.roll(cut, -2, 1))
    return blend(face, (0.2, 0.56, 0.72), cut)


def _planks() -> Array:
    x, y = _grid("planks", 6, 4)
    fibres = np.sin(19 * y + 1.6 * np.sin(2 * x + 5 * np.floor(y)) + np.sin(5 * x + 3 * y))
    shade = 0.93 + 0.035 * fibres + 0.035 * np.sin(2.4 * np.floor(y))
    return (shade - 0.3 * smoothstep(0.4, 0.48, abs(y % 1 - 0.5)))[..., None] * _WHITE


def _straw() -> Array:
    """Return a twisted rope of it, bound here and there."""
    x, y = _grid("straw", 10, 1)
    strands = 0.92 + 0.08 * np.sin(2 * np.pi * (6 * x + 4 * y))
    binding = smoothstep(0.06, 0.04, abs(x % 1 - 0.5))
    return blend(strands[..., None] ** (1, 1.3, 2), (0.72, 0.56, 0.42), binding)


def _ribs() -> Array:
    """Return a cactus's dark furrows, with stars of pale spines along the ridges between them."""
    x, y = _grid("ribs", 9, 9)
    right, down = x % 1 - 0.5, (y + np.floor(x) / 2) % 1 - 0.5
    skin = blend(np.array([0.28, 0.56, 0.45]), (0.56, 0.84, 0.56), np.cos(np.pi * right))
    reach = 0.11 + 0.09 * np.cos(6 * np.arctan2(down, right))
    return blend(skin, _WHITE, smoothstep(0.04, -0.04, np.hypot(right, down) - reach))


def _frost() -> Array:
    """Return snow that has been patted into shape."""
    pats, crumbs = (noise(WIDTH, n, 2.5 * n, n)[: HEIGHTS["frost"]] for n in (14, 90))
    hollows = smoothstep(0, 0.9, pats - np.roll(pats, 2, 0)) + smoothstep(1.3, 2, crumbs)
    return blend(_WHITE, (0.92, 0.945, 1), hollows)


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
        _glyphs(),
        _planks(),
        _straw(),
        _ribs(),
        _frost(),
    )
    return np.vstack([pixels(strip) for strip in strips])


@cache
def material() -> Material:
    return Material(Texture(_strips, is_broad=True), is_sunlit=True)


def grained(strip: str, mesh: Mesh) -> Mesh:
    """Return the mesh with a strip stretched over its own texture coordinates."""
    vertices = mesh.vertices.copy()
    inner = 0 if strip == "none" else HEIGHTS[strip] - 2 * _MARGIN
    rows = _TOPS[strip] + HEIGHTS[strip] / 2 + (vertices[:, 1] - 0.5) * inner
    vertices[:, 1] = rows / sum(HEIGHTS.values())
    return Mesh(vertices, mesh.triangles, mesh.draft and grained(strip, mesh.draft))


def faced(strip: str, box: Mesh) -> Mesh:
    """Return a flat-faced mesh with a strip stretched along each side of it."""
    vertices, (low, high) = box.vertices.copy(), box.corners[[0, -1], :3]
    longest = (low - high).argsort()
    axes = np.array([longest[longest != side] for side in range(3)])
    shares = (vertices[:, POSITION] - low) / (high - low)
    vertices[:, UV] = np.take_along_axis(shares, axes[abs(vertices[:, NORMAL]).argmax(1)], 1)
    return grained(strip, Mesh(vertices, box.triangles))


def masonry(quads: Mesh) -> Mesh:
    """Return the quads with a block's face on each."""
    vertices, kinds = quads.vertices.copy(), WIDTH // HEIGHTS["blocks"]
    kind = np.random.default_rng(0).integers(kinds, size=len(vertices) // 4).repeat(4)
    vertices[:, 0] = (kind + 0.03 + 0.94 * vertices[:, 0]) / kinds
    return grained("blocks", Mesh(vertices, quads.triangles))


def stony(mesh: Mesh, *, is_carved: bool = False) -> Mesh:
    """Return a mesh with stone laid on each triangle, from the side that it most faces."""
    vertices = mesh.vertices[mesh.triangles]
    side = abs(vertices[..., NORMAL].sum(1) * (1, 1, 1 + is_carved)).argmax(1)[:, None]
    x, y, z = np.moveaxis(vertices[..., POSITION], -1, 0)
    right, up = np.where(side == 0, z, x), np.where(side == 1, z + 2, y - y.min())
    middle = np.where((side == 2) & is_carved, 0.25, 0.75)
    vertices[..., UV] = np.dstack([middle + right / STONE_SIZE[0], 1 - up / STONE_SIZE[1]])
    # Corners that are alike are shared again, since each costs its own lighting.
    shared, corners = np.unique(vertices.reshape(-1, 12), axis=0, return_inverse=True)
    shared[:, UV] = shared[:, UV].clip(0, 1)
    return grained("stone", Mesh(shared, corners.astype(np.uint32).reshape(-1, 3)))
