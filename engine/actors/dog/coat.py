"""The dog's paintwork: tan and white, with a dark saddle."""

import numpy as np

from effects.easing import smoothstep
from engine.actors.dog import anatomy
from engine.actors.sculpting import blushed, spot, texels, zigzag
from engine.core.baking import baked
from engine.render.painting import blend, pixels, rgb
from engine.render.space import Array

TAN, WHITE, SADDLE, EAR = rgb("d6924c"), rgb("fff6e8"), rgb("68412b"), rgb("96552c")


@baked
def head() -> Array:
    x, y, z = texels(anatomy.head, 256, 512)
    x = abs(x)
    # The white blaze comes to a point on the brow, and widens around the muzzle and the chin.
    blaze = x + 0.06 - 0.4 * np.sqrt(smoothstep(2.5, 0.9, y))
    blaze = blaze - 1.2 * smoothstep(0.1, -0.9, y) - 1.6 * smoothstep(-0.9, -2, y)
    color = blend(TAN, EAR, 0.3 * smoothstep(0.5, 2.8, y - 0.4 * z))
    color = blend(color, WHITE, smoothstep(0.04, -0.04, blaze + 4 * smoothstep(0.6, -1.2, z)))
    # The player mostly sees the back of the head, so it has a dark crown and a cream heart.
    around = np.arctan2(x, -z)
    hem = 0.55 * around**2 - 0.75 + 0.3 * zigzag(around / 0.3 + 0.5) ** 1.5
    color = blend(color, rgb("ad6a35"), smoothstep(-0.04, 0.04, y - hem) * smoothstep(0.6, -1.5, z))
    heart = spot(x, y - 0.85 * x**0.85, (0, 0.72), (0.56, 0.4))
    color = blend(color, WHITE, smoothstep(1.06, 0.94, heart) * (z < 0))
    eyebrow = smoothstep(1.15, 0.85, spot(x, y, (1.1, 1.6), (0.28, 0.14))) * (z > 0)
    color = blend(color, rgb("f7d4a0"), eyebrow)
    return pixels(blushed(color, spot(x, y, (1.9, -0.7), (0.5, 0.32)), z, 0.5))


@baked
def body() -> Array:
    x, y, z = texels(anatomy.body, 256, 384)
    tufts = 0.12 * zigzag(np.arctan2(z + 0.55, abs(x)) / 0.5) ** 1.5
    saddle = smoothstep(1.02, 0.98, spot(z, np.arctan2(x, y), (-0.7, 0), (1.35, 1.15)) - tufts)
    bib = smoothstep(1.04, 0.96, abs(x) / 0.7 + smoothstep(-0.4, 0.6, y - 0.9 * z + 0.6) * 1.2)
    return pixels(blend(blend(TAN, SADDLE, saddle), WHITE, bib))
