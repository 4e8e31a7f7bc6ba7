"""The dog's paintwork: tan and white, with a dark saddle."""

import numpy as np

from effects.easing import smoothstep
from engine.actors.dog import anatomy
from engine.actors.sculpting import blushed, spot, texels, zigzag
from engine.core.baking import baked
from engine.render.painting import blend, pixels, rgb
from engine.render.space import Array

TAN, WHITE, SADDLE, EAR = rgb("d6924c"), rgb("fff6e8"), rgb("54382c"), rgb("96552c")


@baked
def head() -> Array:
    x, y, z = texels(anatomy.head, 256, 512)
    x = abs(x)
    # The white blaze comes to a point on the brow, and widens around the muzzle and the chin.
    blaze = x + 0.06 - 0.4 * np.sqrt(smoothstep(2.5, 0.9, y))
    blaze = blaze - 1.2 * smoothstep(0.1, -0.9, y) - 1.6 * smoothstep(-0.9, -2, y)
    color = blend(TAN, EAR, 0.3 * smoothstep(0.5, 2.8, y - 0.4 * z))
    color = blend(color, WHITE, smoothstep(0.04, -0.04, blaze + 4 * smoothstep(0.6, -1.2, z)))
    nape = y + 0.35 + 0.62 * x * x - 0.42 * zigzag(x / 0.56) ** 1.5  # In tufts.
    color = blend(color, WHITE, smoothstep(0.04, -0.04, nape) * (z < 0))
    eyebrow = smoothstep(1.15, 0.85, spot(x, y, (1.1, 1.6), (0.28, 0.14))) * (z > 0)
    color = blend(color, rgb("f7d4a0"), eyebrow)
    return pixels(blushed(color, spot(x, y, (1.9, -0.7), (0.5, 0.32)), z, 0.5))


@baked
def body() -> Array:
    x, y, z = texels(anatomy.body, 256, 384)
    saddle = smoothstep(1.02, 0.98, spot(z, y, (-0.7, 1.6), (1.65, 1.45)))
    bib = smoothstep(1.04, 0.96, abs(x) / 0.7 + smoothstep(-0.4, 0.6, y - 0.9 * z + 0.6) * 1.2)
    return pixels(blend(blend(TAN, SADDLE, saddle), WHITE, bib))
