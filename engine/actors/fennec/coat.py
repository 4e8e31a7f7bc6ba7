"""The fennec's paintwork: sand and cream, a dark tip to the tail, and a collar of beads."""

import numpy as np

from effects.easing import smoothstep
from engine.actors.fennec import anatomy
from engine.actors.sculpting import blushed, spot, swatch, texels, zigzag
from engine.core.baking import baked
from engine.render.painting import blend, brush, pixels, plane, rgb
from engine.render.space import Array

SAND, RUST, CREAM = rgb("f2c88a"), rgb("e09a50"), rgb("fff8ea")
DARK, SHADE, GOLD = rgb("54362c"), rgb("a8764c"), rgb("ffcf4a")
LAPIS, TURQUOISE, CORAL = rgb("2748a8"), rgb("2cc4bd"), rgb("e0503c")


@baked
def head() -> Array:
    x, y, z = texels(anatomy.head, 320, 640)
    x = abs(x)
    color = blend(SAND, RUST, 0.65 * smoothstep(0.4, 2.4, y - 0.35 * z - 0.25 * x))
    mask = y + 0.62 - 0.75 * smoothstep(0.3, 1.5, x) + 2.4 * smoothstep(0.3, -1.6, z)
    color = blend(color, CREAM, smoothstep(0.04, -0.04, mask))
    color = blushed(color, spot(x, y, (1.85, -0.8), (0.5, 0.3)), z, 0.55)
    return pixels(blend(color, SHADE, 0.12 * smoothstep(-1.4, -1.9, y)))


@baked
def body() -> Array:
    x, y, z = texels(anatomy.body, 192, 320, anatomy.BODY_CENTRE)
    color = blend(SAND, RUST, 0.6 * smoothstep(0.2, -1.8, z))
    bib = smoothstep(1.04, 0.96, spot(x, y, (0, 1.8), (0.85, 1.5))) * (z > 0)
    return pixels(blend(blend(color, CREAM, bib), SHADE, 0.45 * smoothstep(0.9, -0.1, y)))


@baked
def ear() -> Array:
    x, y = plane(384)
    x, down = abs(x), (y + 1) / 2
    color = blend(RUST, SAND, smoothstep(0.0, 0.55, down))
    opening = 0.35 * np.sqrt(smoothstep(0.04, 0.3, down)) - 0.03 - x
    lining = blend(
        rgb("ffc4b4"), rgb("ee8c8c"), smoothstep(0.3, 0.0, x) * smoothstep(0.1, 0.8, down)
    )
    # White fur grows in from both rims, in locks that point at the tip.
    locks = (
        0.03
        + (0.1 + 0.2 * down) * (1 - (5 * down - 3 * x) % 1) ** 1.5
        + 0.4 * smoothstep(0.74, 0.95, down)
    )
    lining = blend(lining, CREAM, smoothstep(0.012, -0.012, opening - locks))
    return pixels(blend(color, lining, smoothstep(-0.012, 0.012, opening)))


@baked
def tail() -> Array:
    u, v = swatch(256)
    ragged = v + 0.07 * zigzag(8 * u)
    color = blend(SAND, RUST, 0.7 * smoothstep(0.55, 0.95, ragged))
    color = blend(color, CREAM, smoothstep(0.39, 0.38, ragged))
    return pixels(blend(color, DARK, smoothstep(0.27, 0.26, ragged)))


@baked
def collar() -> Array:
    u, v = swatch(384)[:, ::3]
    beads = zigzag(30 * u)
    color = blend(LAPIS, TURQUOISE, 1.0 * (abs(v - 0.52) < 0.11))
    color = blend(color, GOLD, 0.8 * smoothstep(0.75, 0.9, beads))
    drops = blend(GOLD, CORAL, smoothstep(1.1, 0.9, spot(beads, v, (0, 0.8), (0.68, 0.11))))
    color = np.where(v[..., None] > 0.66, drops, color)
    wires = np.min([abs(v - row) for row in (0.2, 0.41, 0.64)], 0)
    return pixels(blend(color, GOLD, smoothstep(0.03, 0.018, wires)))


def coin() -> Array:
    """Return a gold piece with a pyramid on it."""
    x, y = plane(64)
    pyramid = brush(abs(x), y, np.array([(0, -0.5), (0.5, 0.35), (0, 0.35)]), 0.07)
    rim = smoothstep(0.06, 0.02, abs(np.hypot(x, y) - 0.84))
    return pixels(blend(GOLD, rgb("a86a14"), np.maximum(pyramid, rim)))
