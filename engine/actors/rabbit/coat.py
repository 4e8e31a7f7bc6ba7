"""The rabbit's paintwork: dove grey with a white blaze, and a gingham apron."""

import numpy as np

from effects.easing import smoothstep
from engine.actors.rabbit import anatomy
from engine.actors.sculpting import blushed, spot, texels, zigzag
from engine.core.baking import baked
from engine.render.painting import blend, brush, pixels, plane, rgb
from engine.render.space import Array

GREY, DUSK, WHITE = rgb("cfc4e6"), rgb("a898cc"), rgb("fffaf4")
SHADE, GREEN = rgb("8a6a98"), rgb("58a850")


@baked
def head() -> Array:
    x, y, z = texels(anatomy.head, 320, 640)
    x = abs(x)
    color = blend(GREY, DUSK, 0.7 * smoothstep(0.4, 2.6, y - 0.4 * z))
    jaw_line = -0.85 - 0.03 * x * x + 1.7 * np.exp(-((x / 0.4) ** 2)) + 0.4 * np.exp(-x * x)
    color = blend(color, WHITE, smoothstep(0.04, -0.04, y - jaw_line + 3 * smoothstep(1, -1.4, z)))
    brow = smoothstep(1.15, 0.85, spot(x, y + 0.25 * x, (1.05, 1.58), (0.24, 0.11))) * (z > 0)
    color = blushed(blend(color, WHITE, brow), spot(x, y, (1.95, -0.95), (0.6, 0.38)), z, 0.8)
    return pixels(blend(color, SHADE, 0.15 * smoothstep(-1.6, -2.1, y)))


@baked
def body() -> Array:
    x, y, z = texels(anatomy.body, 256, 384, anatomy.BODY_CENTRE)
    color = blend(GREY, DUSK, 0.6 * smoothstep(0.2, -1.8, z))
    around = np.arctan2(x, z) * 1.7

    # The apron has a bib, a skirt with a frill, a pocket, and strings that go round the back.
    skirt = np.maximum((spot(around, y, (0, 1.75), (1.42, 1.3)) - 1) * 1.3, y - 2.15)
    apron = np.minimum(skirt, np.maximum(abs(around) - 0.85, abs(y - 2.4) - 0.6))
    frill = 0.1 + 0.09 * abs(np.sin(9 * np.arctan2(around, 1.75 - y)))
    color = blend(color, WHITE, smoothstep(0.02, -0.02, skirt - frill) * (y < 2.15))
    checks = sum(smoothstep(0.42, 0.58, zigzag(2.3 * axis)) for axis in (around, y))
    color = blend(
        color,
        blend(rgb("f2fbe2"), GREEN, 0.42 * np.asarray(checks)),
        smoothstep(0.02, -0.02, apron),
    )
    pocket = smoothstep(1.04, 0.96, spot(x, y, (0, 1.3), (0.62, 0.62))) * (y < 1.35) * (z > 0)
    strap = brush(abs(around), y, np.array([(0.72, 2.9), (1.1, 3.9)]), 0.13)
    trim = np.maximum(strap, smoothstep(0.13, 0.1, abs(y - 2.2)))
    color = blend(color, GREEN, np.maximum(trim, pocket))
    shade = 0.35 * smoothstep(3.0, 4.0, y) + 0.5 * smoothstep(0.7, -0.1, y)
    return pixels(blend(color, SHADE, shade))


@baked
def ear() -> Array:
    x, y = plane(192)
    down = (y + 1) / 2
    color = blend(DUSK, 0.7 * GREY + 0.3 * DUSK, smoothstep(0.0, 0.3, down))
    lining = blend(rgb("ffc4c4"), rgb("e8849a"), smoothstep(0.26, 0.0, abs(x)) * down)
    opening = 0.31 * (1 - np.minimum(((down - 0.56) / 0.42) ** 4, 1)) ** 0.7 - 0.03 - abs(x)
    return pixels(blend(color, lining, smoothstep(-0.015, 0.015, opening)))
