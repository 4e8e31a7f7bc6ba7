"""The penguin's paintwork: a slate-blue coat, a white heart of a face, and its watch."""

import numpy as np

from effects.easing import smoothstep
from engine.actors.penguin import anatomy
from engine.actors.sculpting import spot, texels, zigzag
from engine.core.baking import baked
from engine.render.painting import blend, brush, pixels, plane, rgb
from engine.render.space import Array

SLATE, INK, WHITE = rgb("4a6294"), rgb("303f68"), rgb("fdfdff")
YELLOW, SHADE = rgb("ffd166"), rgb("7f8fb8")


@baked
def head() -> Array:
    x, y, z = texels(anatomy.head, 320, 640)
    x, front = abs(x), smoothstep(0.3, 0.5, z)
    color = blend(SLATE, INK, smoothstep(-0.5, 2.0, y - 0.4 * z))
    lobes, chin = spot(x, y, (1.05, -0.15), (1.02, 1.28)), spot(x, y, (0, -1.15), (2.2, 1.0))
    face = -np.log(np.exp(-14 * lobes) + np.exp(-14 * chin)) / 14
    patch = smoothstep(1.04, 0.94, spot(z, y, (0.75, -1.15), (0.8, 0.62))) * (x > 1)
    color = blend(blend(color, YELLOW, patch), WHITE, front * smoothstep(1.02, 0.98, face))
    blush = 0.65 * front * smoothstep(1, 0.3, spot(x, y, (1.6, -1.08), (0.5, 0.3)))
    return pixels(
        blend(blend(color, rgb("ff9c9c"), blush), SHADE, 0.25 * smoothstep(-1.6, -2.1, y))
    )


@baked
def body() -> Array:
    x, y, z = texels(anatomy.body, 192, 384, anatomy.BODY_CENTRE)
    around = np.arctan2(abs(x), z)
    down = smoothstep(
        0.1, 0.05, abs(zigzag(3.2 * around + np.floor(1.6 * y) / 2) * 0.35 + 0.3 - 1.6 * y % 1)
    )
    down = down * (zigzag(3.2 * around + np.floor(1.6 * y) / 2) < 0.4)
    back = blend(blend(SLATE, INK, smoothstep(1.5, 3.0, around)), SHADE, 0.3 * down)
    belly = blend(blend(WHITE, YELLOW, 0.8 * smoothstep(2.5, 3.6, y)), SHADE, 0.22 * down)
    color = blend(back, belly, smoothstep(1.02, 0.98, spot(around, y, (0, 2.0), (1.0, 2.4))))
    return pixels(blend(color, INK, 0.25 * smoothstep(3.1, 3.9, y) + 0.35 * smoothstep(0.9, 0, y)))


def flipper() -> Array:
    x, y = plane(128)
    return pixels(
        blend(
            blend(SLATE * 0.85, SLATE * 1.1, smoothstep(-1, 0, y)),
            WHITE,
            smoothstep(0.66, 0.7, abs(x)),
        )
    )


@baked
def dial() -> Array:
    """Return a gold watch that says five to twelve."""
    x, y = plane(128)
    radius = np.hypot(x, y)
    hours = smoothstep(0.75, 0.85, zigzag(np.arctan2(x, y) * 6 / np.pi)) * (
        abs(radius - 0.62) < 0.07
    )
    color = blend(
        rgb("fffbee"), INK, np.maximum(hours, brush(x, y, np.array([(0, 0), (0, -0.38)]), 0.055))
    )
    color = blend(
        color, rgb("e2483d"), brush(x, y, np.array([(0.06, 0.1), (-0.3, -0.48)]), (0.055, 0.025))
    )
    color = blend(color, rgb("a86a14"), smoothstep(0.74, 0.77, radius))
    return pixels(blend(color, rgb("ffcf4a"), smoothstep(0.79, 0.82, radius)))
