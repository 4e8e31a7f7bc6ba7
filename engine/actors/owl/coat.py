"""The owl's paintwork: rows of blue-green feathers, a pale face and breast, and a starry shawl."""

import numpy as np

from effects.easing import smoothstep
from engine.actors.owl import anatomy
from engine.actors.sculpting import spot, swatch, texels, zigzag
from engine.core.baking import baked
from engine.render.painting import blend, pixels, plane, rgb
from engine.render.space import Array

TEAL, DARK, BUFF = rgb("7fb2bc"), rgb("36596f"), rgb("f2d6a8")
CREAM, PLUM, GOLD = rgb("fff6e6"), rgb("5b3f96"), rgb("ffd25a")


def _feathers(across: Array, down: Array) -> tuple[Array, Array]:
    """Return how far down its own feather each point is, from 0 to 1, and how far off its shaft."""
    row = np.floor(down)
    off_shaft = zigzag(across + row / 2)
    is_below_tip = down - row > 0.75 * np.sqrt(1 - off_shaft**2)
    along = down - row + np.where(is_below_tip, 0, 1)
    off_shaft = np.where(is_below_tip, 1 - off_shaft, off_shaft)
    return along / (1 + 0.75 * np.sqrt(1 - off_shaft**2)), off_shaft


def _plumage(across: Array, down: Array) -> Array:
    """Return overlapping feathers, each shaded by the one above it."""
    return blend((TEAL + DARK) / 2, TEAL, smoothstep(0.0, 0.8, _feathers(across, down)[0]))


@baked
def head() -> Array:
    x, y, z = texels(anatomy.head, 320, 640)
    x, front = abs(x), smoothstep(0.6, 0.9, z)
    nape = _plumage(np.arctan2(x, z) * 9 / np.pi, -4 * np.arctan2(y, np.hypot(x, z)))
    color = blend(nape, TEAL * 0.94, smoothstep(1.2, 2.1, y))
    disc, bearing = spot(x, y, (1.25, -0.1), (1.5, 1.55)), np.arctan2(x - 1.25, y + 0.1)
    ruff = disc - 0.05 * abs(np.sin(11 * bearing))
    color = blend(color, DARK, front * smoothstep(1.07, 1.04, ruff))
    rays = smoothstep(0.7, 1.0, disc) * (0.4 + 0.3 * zigzag(bearing * 22 / np.pi))
    face = blend(CREAM, BUFF, rays)
    color = blend(color, face, front * smoothstep(0.97, 0.94, ruff))
    return pixels(blend(color, DARK, 0.3 * smoothstep(-1.8, -2.3, y)))


@baked
def body() -> Array:
    x, y, z = texels(anatomy.body, 256, 512, anatomy.BODY_CENTRE)
    across, down = np.arctan2(x, z) * 8 / np.pi, -1.4 * y
    along, off_shaft = _feathers(across, down)
    breast = blend(BUFF, CREAM, smoothstep(-0.2, 0.7, along))
    chevron = smoothstep(0.07, 0.04, abs(along - 0.8 + 0.35 * off_shaft)) * smoothstep(
        0.55, 0.4, off_shaft
    )
    breast = blend(breast, TEAL, chevron * smoothstep(0.8, 1.1, y))
    edge = spot(x, y, (0, 2.3), (1.85, 1.95))
    color = blend(_plumage(across, down), breast, smoothstep(1.02, 0.98, edge) * (z > 0))
    return pixels(blend(color, DARK, 0.2 * smoothstep(3, 4.2, y) + 0.4 * smoothstep(0.9, 0.1, y)))


@baked
def wing() -> Array:
    """Return a quill with two pale bars in the top half, and the shoulder's feathers below it."""
    u, v = swatch(256)
    off_shaft = 1 - zigzag(2 * u)
    along = v - 0.025 * off_shaft
    marks = smoothstep(0.018, 0.01, abs(abs(along - 0.15) - 0.035))
    quill = blend(
        blend(blend(DARK * 1.15, TEAL, smoothstep(0.05, 0.35, v)), BUFF, marks),
        DARK,
        0.6 * smoothstep(0.6, 1, off_shaft),
    )
    return pixels(np.where(v[..., None] < 0.5, quill, _plumage(7 * u, -9 * v) * 1.06))


@baked
def shawl() -> Array:
    u, v = swatch(384)[:, ::4]
    x, y = abs((14 * u + 0.5) % 1 - 0.5), abs(v - 0.55 + 0.1 * (np.floor(14 * u + 0.5) % 2)) * 1.5
    star = smoothstep(0.52, 0.46, np.sqrt(x) + np.sqrt(y))
    color = blend(PLUM * 0.7, PLUM * 1.15, smoothstep(0.1, 0.6, v))
    return pixels(blend(color, GOLD, np.maximum(star, smoothstep(0.84, 0.86, v))))


def clasp() -> Array:
    """Return a gold brooch with a crescent moon on it."""
    x, y = plane(64)
    moon = smoothstep(0.58, 0.52, np.hypot(x, y)) * smoothstep(
        0.44, 0.5, np.hypot(x - 0.28, y + 0.14)
    )
    return pixels(
        blend(rgb("27306e"), GOLD, np.maximum(moon, smoothstep(0.72, 0.78, np.hypot(x, y))))
    )
