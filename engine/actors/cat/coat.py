"""The cat's paintwork: a ginger tabby with a cream bib and socks."""

import numpy as np

from effects.easing import smoothstep
from engine.actors.cat import anatomy
from engine.actors.sculpting import blushed, spot, swatch, texels
from engine.core.baking import baked
from engine.render.painting import blend, brush, pixels, plane, rgb
from engine.render.space import Array

GINGER, STRIPE, CREAM = rgb("f7a548"), rgb("d96f26"), rgb("fff4e2")
SHADE = rgb("a8603c")


@baked
def head() -> Array:
    x, y, z = texels(anatomy.head, 384, 768)
    x = abs(x)
    color = blend(GINGER, rgb("f0933a"), smoothstep(0.3, 2.6, y - 0.3 * z))

    # Three stripes run from the brow over the crown, and two back across each cheek.
    arc = np.arctan2(y, z) % (2 * np.pi) * 2.5
    stripes = brush(x, arc, np.array([(0, 1.02), (0, 2.3), (0, 7.5)]), (0.07, 0.25, 0.2))
    stripes += brush(x, arc, np.array([(0.66, 1.45), (0.84, 2.5), (1, 7)]), (0.06, 0.21, 0.17))
    around = np.arctan2(x, z) * 3
    for height, rise in ((0.12, 0.3), (-0.5, 0.05)):
        path = np.array([(3.2, height), (4.2, height + rise), (7, height + 2 * rise)])
        stripes += brush(around, y, path, (0.04, 0.19, 0.13))
    color = blend(color, STRIPE, stripes.clip(0, 1))

    jaw_line = -0.92 - 0.02 * x * x + 1.25 * np.exp(-((x / 0.52) ** 2)) + 0.25 * np.exp(-x * x / 2)
    muzzle = smoothstep(0.05, -0.05, y - jaw_line + smoothstep(1, -1.2, z) * 2.5)
    color = blushed(blend(color, CREAM, muzzle), spot(x, y, (2.2, -1.0), (0.55, 0.34)), z, 0.55)
    color = blend(color, SHADE, 0.2 * smoothstep(-2.0, -2.5, y))

    return pixels(color)


@baked
def body() -> Array:
    x, y, z = texels(anatomy.body, 256, 384, anatomy.BODY_CENTRE)
    from_spine = abs(np.arctan2(x, -z))
    width = 0.27 * smoothstep(2.15, 0.5, from_spine) ** 0.7 - 0.04
    gap = abs((y + 0.24 * from_spine**2 + 0.25) % 1.12 - 0.56)
    color = blend(GINGER, STRIPE, smoothstep(0.03, -0.03, gap - width) * smoothstep(0.4, 0.8, y))
    bib = np.minimum(spot(x, y, (0, 3.7), (0.62, 1.3)), spot(x, y, (0, 1.7), (1.0, 1.5)))
    bib = smoothstep(1.05, 0.95, bib) * (z > 0)
    color = blend(color, CREAM, bib)
    shade = 0.4 * smoothstep(3.7, 4.9, y) + 0.55 * smoothstep(0.9, -0.1, y)
    return pixels(blend(color, SHADE, shade + 0.25 * bib * smoothstep(2.6, 0.6, y)))


@baked
def ear() -> Array:
    x, y = plane(128)
    down = (y + 1) / 2
    color = blend(STRIPE, rgb("f0933a"), smoothstep(0.25, 0.7, down))
    inside = smoothstep(0.03, -0.03, abs(x) - 0.27 * smoothstep(0.24, 0.5, down) + 0.03)
    lining = blend(rgb("ffb5ae"), rgb("e2787e"), smoothstep(0.26, 0.0, abs(x)) * down)
    fluff = smoothstep(1.15, 0.7, spot(x, down, (0, 0.88), (0.13, 0.2)))
    return pixels(blend(color, blend(lining, CREAM, fluff), inside))


def limb(stripes: tuple[float, ...], sock: float) -> Array:
    """Return rings for a leg or a tail, whose v runs from the body to the tip."""
    along = swatch(256)[1, :, :1]
    gap = np.min([abs(along - centre) for centre in stripes], 0)
    color = blend(GINGER, STRIPE, smoothstep(0.042, 0.032, gap))
    return pixels(blend(color, CREAM, smoothstep(sock - 0.006, sock + 0.006, along)))


def badge() -> Array:
    """Return a gold tag with an omega on it."""
    x, y = plane(64)
    turn = np.linspace(0, 2.55, 12)
    bow = np.stack([0.42 * np.sin(turn), -0.1 - 0.42 * np.cos(turn)], -1)
    letter = brush(abs(x), y, np.vstack([bow, (0.2, 0.45), (0.5, 0.45)]), 0.085)
    return pixels(blend(rgb("ffd25a"), rgb("8a5410"), letter))
