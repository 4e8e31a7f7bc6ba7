"""The rabbit's paintwork: dove grey with a white blaze, and a gingham apron."""

import numpy as np

from effects.easing import smoothstep
from engine.actors.rabbit import anatomy
from engine.actors.sculpting import spot, texels, zigzag
from engine.core.baking import baked
from engine.render.painting import blend, brush, pixels, plane, rgb
from engine.render.space import Array

GREY, DUSK, WHITE = rgb("bdb2c2"), rgb("8d7f96"), rgb("fffaf4")
PINK, SHADE, GREEN = rgb("f9a3ad"), rgb("8a6a78"), rgb("58a850")


@baked
def head() -> Array:
    x, y, z = texels(anatomy.head, 320, 640)
    x, front = abs(x), smoothstep(0.2, 1.0, z)
    color = blend(GREY, DUSK, 0.6 * smoothstep(0.4, 2.6, y - 0.4 * z))
    color = blend(
        color, WHITE, 0.55 * front * smoothstep(1.1, 0.9, spot(x, y, (1.17, 0.1), (0.82, 0.96)))
    )
    blaze = x + 0.05 - 0.42 * np.sqrt(smoothstep(1.9, 0.2, y)) - 0.5 * smoothstep(0.1, -0.8, y)
    jaw = (
        y
        + 0.82
        + 0.035 * x * x
        + 0.12 * zigzag(2.4 * np.arctan2(x, z) * 2) * smoothstep(1.7, 2.3, x)
    )
    white = np.minimum(blaze + 3 * (z < 0.3), jaw + 2 * smoothstep(0.6, -1.4, z))
    color = blend(color, WHITE, smoothstep(0.035, -0.035, white))
    brow = front * smoothstep(1.15, 0.85, spot(x, y + 0.25 * x, (1.0, 1.52), (0.24, 0.12)))
    blush = 0.7 * front * smoothstep(1, 0.3, spot(x, y, (1.8, -0.92), (0.58, 0.36)))
    color = blend(blend(color, WHITE, brow), PINK, blush)
    return pixels(blend(color, SHADE, 0.22 * smoothstep(-1.6, -2.1, y)))


@baked
def body() -> Array:
    x, y, z = texels(anatomy.body, 256, 384, anatomy.BODY_CENTRE)
    color = blend(GREY, DUSK, 0.6 * smoothstep(0.2, -1.8, z))
    color = blend(color, WHITE, smoothstep(0.04, -0.04, 2.9 - y - 0.4 * z))
    around = np.arctan2(x, z) * 1.7

    # The apron has a bib, a skirt with a frill, a pocket, and strings that go round the back.
    skirt = np.maximum((spot(around, y, (0, 1.75), (1.42, 1.3)) - 1) * 1.3, y - 1.95)
    apron = np.minimum(skirt, np.maximum(abs(around) - 0.85, abs(y - 2.4) - 0.6))
    frill = 0.1 + 0.09 * abs(np.sin(9 * np.arctan2(around, 1.75 - y)))
    color = blend(color, WHITE, smoothstep(0.02, -0.02, skirt - frill) * (y < 1.95))
    checks = sum(smoothstep(0.42, 0.58, zigzag(2.3 * axis)) for axis in (around, y))
    color = blend(
        color,
        blend(rgb("f2fbe2"), GREEN, 0.42 * np.asarray(checks)),
        smoothstep(0.02, -0.02, apron),
    )
    pocket = smoothstep(1.04, 0.96, spot(x, y, (0, 1.4), (0.6, 0.62))) * (y < 1.45) * (z > 0)
    strap = brush(abs(around), y, np.array([(0.72, 2.9), (1.1, 3.9)]), 0.13)
    trim = np.maximum(strap, smoothstep(0.13, 0.1, abs(y - 2.0)))
    color = blend(blend(color, GREEN, trim), WHITE, pocket)
    shade = 0.35 * smoothstep(3.0, 4.0, y) + 0.5 * smoothstep(0.7, -0.1, y)
    return pixels(blend(color, SHADE, shade))


@baked
def ear() -> Array:
    x, y = plane(192)
    down = (y + 1) / 2
    color = blend(DUSK, 0.6 * GREY + 0.4 * DUSK, smoothstep(0.05, 0.4, down))
    lining = blend(rgb("ffc4c4"), rgb("e8849a"), smoothstep(0.26, 0.0, abs(x)) * down)
    opening = 0.29 * (1 - np.minimum(((down - 0.52) / 0.46) ** 6, 1)) ** 0.7 - 0.03 - abs(x)
    color = blend(color, WHITE, 0.6 * smoothstep(-0.06, -0.01, opening) * (abs(down - 0.52) < 0.46))
    return pixels(blend(color, lining, smoothstep(-0.015, 0.015, opening)))


def leg() -> Array:
    along = (plane(64)[1][:, :1] + 1) / 2
    return pixels(blend(GREY, WHITE, smoothstep(0.66, 0.72, along)))
