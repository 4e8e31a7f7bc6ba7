"""The dog's paintwork: tan and white, with a dark saddle."""

import numpy as np

from effects.easing import smoothstep
from engine.actors.dog import anatomy
from engine.actors.eyes import paint_iris
from engine.actors.sculpting import spot, texels
from engine.core.baking import baked
from engine.render.painting import blend, brush, pixels, rgb
from engine.render.shapes import curve
from engine.render.space import Array

TAN, WHITE, SADDLE, EAR = rgb("c98545"), rgb("fff6e8"), rgb("54382c"), rgb("8a512c")


@baked
def head() -> Array:
    x, y, z = texels(anatomy.head, 256, 512)
    x = abs(x)
    # The white blaze widens a little over the brow, and much around the muzzle and the chin.
    blaze = x - 0.24 - 0.07 * np.maximum(y - 0.6, 0) ** 2
    blaze = blaze - 1.5 * smoothstep(0.0, -0.9, y) - 2 * smoothstep(-0.9, -2, y)
    color = blend(TAN, WHITE, smoothstep(0.04, -0.04, blaze + 4 * smoothstep(0.6, -1.2, z)))
    nape = x - 0.42 - 1.1 * smoothstep(0.8, -1.8, y) ** 2 + 0.12 * smoothstep(0.5, 2.4, y) + 0.1 * z
    color = blend(color, WHITE, smoothstep(0.04, -0.04, nape) * (z <= 1.2))
    front = smoothstep(0.5, 1.2, z)
    eyebrow = front * smoothstep(1.15, 0.85, spot(x, y, (1.15, 1.55), (0.3, 0.17)))
    blush = 0.4 * front * smoothstep(1, 0.3, spot(x, y, (1.9, -0.7), (0.5, 0.32)))
    color = blend(blend(color, rgb("f0c48c"), eyebrow), rgb("f79a9c"), blush)
    lip = curve([(0, -1.05), (0.2, -1.42), (0.95, -1.42), (1.25, -0.95)], 10)
    below_nose = np.array([(0, -0.6), (0, -1.05)])
    mouth = brush(x, y, lip, 0.04, 0.02) + brush(x, y, below_nose, 0.035, 0.02)
    return pixels(blend(color, rgb("5a3026"), smoothstep(1.6, 2.0, z) * mouth.clip(0, 1)))


@baked
def body() -> Array:
    x, y, z = texels(anatomy.body, 128, 256)
    saddle = smoothstep(1.05, 0.95, spot(z, y + 0.12 * np.sin(3 * z), (-0.6, 1.6), (1.6, 1.5)))
    color = blend(TAN, SADDLE, saddle)
    bib = np.maximum(smoothstep(-0.65, -0.8, y), smoothstep(2.25, 2.35, z - 0.35 * abs(x) + 0.3))
    return pixels(blend(color, WHITE, bib))


@baked
def leg() -> Array:
    x, y, z = texels(anatomy.leg, 96, 96)
    toes = brush(abs(x), z, np.array([(0.19, 0.65), (0.22, 1.1)]), (0.005, 0.03), 0.03) * (y < 0.2)
    return pixels(blend(blend(WHITE, TAN, smoothstep(0.75, 0.85, y)), rgb("cfa88e"), toes))


@baked
def iris() -> Array:
    return paint_iris(rgb("c9803a"), rgb("4a2412"), 0.68, rgb("1d1420"))
