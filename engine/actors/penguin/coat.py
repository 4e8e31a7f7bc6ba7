"""The penguin's paintwork: a slate-blue coat, a white heart of a face, and its watch."""

import numpy as np

from effects.easing import smoothstep
from engine.actors.penguin import anatomy
from engine.actors.sculpting import blushed, spot, swatch, texels, zigzag
from engine.core.baking import baked
from engine.render.painting import blend, brush, pixels, plane, rgb
from engine.render.space import Array

SLATE, INK, WHITE = rgb("4f6cab"), rgb("35487e"), rgb("fdfdff")
YELLOW, SHADE = rgb("ffd166"), rgb("7f8fb8")


@baked
def head() -> Array:
    x, y, z = texels(anatomy.head, 320, 640)
    x, front = abs(x), smoothstep(0.3, 0.5, z)
    color = blend(SLATE, INK, smoothstep(-0.5, 2.0, y - 0.4 * z))
    lobes, chin = spot(x, y, (1.05, -0.15), (1.02, 1.28)), spot(x, y, (0, -1.15), (2.05, 1.0))
    face = -np.log(np.exp(-14 * lobes) + np.exp(-14 * chin)) / 14
    color = blend(color, WHITE, front * smoothstep(1.02, 0.98, face))
    color = blushed(color, spot(x, y, (1.5, -1.12), (0.5, 0.3)), z, 0.75)
    return pixels(blend(color, SHADE, 0.25 * smoothstep(-1.6, -2.1, y)))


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
    return pixels(blend(SLATE * 1.2, SLATE * 0.95, swatch(32)[1, :, :1]))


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
