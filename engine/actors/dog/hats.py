"""The dog's hats, in the space of its head. Each sits between the ears, which flap beneath it."""

from collections.abc import Callable
from functools import cache

import numpy as np

from effects.easing import smoothstep
from engine.actors import garments
from engine.actors.eyes import Part
from engine.actors.sculpting import coated, plain, shiny, swatch, zigzag
from engine.render import shapes
from engine.render.mesh import Mesh, joined
from engine.render.painting import blend, pixels, rgb
from engine.render.shapes import egg, lathe, painted
from engine.render.space import pose

GOLD = "ffcf4a"


def _perched(*parts: Part, tilt: float = 0, back: float = 10) -> list[Part]:
    """Return a hat that was made about the top of the head, slid aside and back over the skull."""
    place = pose((0, 0.15, 0), pitch=-back, roll=tilt) @ pose((0, 2.18, 0))
    return [(mesh.moved(place), material) for mesh, material in parts]


def _band(code: str, radius: float, low: float, high: float) -> Mesh:
    profile = [
        (radius - 0.2, high),
        (radius - 0.04, high - 0.03),
        (radius, low),
        (radius - 0.2, low),
    ]
    return painted(code, lathe(profile, 24))


@cache
def party_hat() -> list[Part]:
    u, v = swatch(256)
    stripes = blend(rgb("3cc0d8"), rgb("fff2b0"), smoothstep(0.46, 0.54, zigzag(2 * u + 3.5 * v)))
    cone = lathe(np.linspace((0.02, 2.5), (1.15, -0.3), 7), 20)
    puff = garments.pompom("ff7fa6")
    frill = (
        shapes.ball(5, 8)
        .moved(pose(scale=0.27))
        .scattered(shapes.revolved([(1.12, -0.15)], 15)[0, 1:])
    )
    trim = joined([puff.moved(pose((0, 2.55, 0), scale=0.4)), painted("ff7fa6", frill)])
    return _perched((cone, coated(pixels(stripes))), (trim, plain()), tilt=-14, back=2)


@cache
def straw_hat() -> list[Part]:
    u, v = swatch(256)
    weave = zigzag(26 * v) ** 2 + 0.6 * zigzag(40 * u + np.floor(26 * v) / 2) ** 2
    straw = blend(rgb("f7dc92"), rgb("c99a4c"), 0.45 * weave)
    crown = [(0, 1.0), (0.7, 0.95), (1.25, 0.75), (1.52, 0.35), (1.62, -0.2), (1.8, -0.3)]
    brim = [(2.4, -0.27), (2.9, -0.1), (3.0, -0.12), (2.94, -0.22), (2.3, -0.4), (1.2, -0.45)]
    flower = garments.daisy().moved(pose((1.2, 0.2, 1.3), yaw=40, pitch=-20, scale=0.6))
    trim = joined([_band("e2483d", 1.7, -0.28, 0.25), flower])
    return _perched((lathe(crown + brim, 28), coated(pixels(straw))), (trim, plain()), back=6)


@cache
def bobble_hat() -> list[Part]:
    hat = garments.bobble_hat().moved(pose((0, -0.55, 0), scale=(1.85, 1.65, 1.72)))
    bobble = garments.pompom("fff6e8").moved(pose((0, 1.6, 0), scale=0.6))
    return _perched((hat, coated(garments.knitted_hat("3f7fd6", "fff6e8"))), (bobble, plain()))


@cache
def keepers_cap() -> list[Part]:
    """Return the peaked cap of a lighthouse keeper."""
    top = lathe([(0, 0.95), (1.2, 0.9), (1.9, 0.7), (2.02, 0.52), (1.85, 0.33), (1.5, 0.1)], 24)
    peak = shapes.ball(6, 20).moved(pose((0, -0.4, 1.35), pitch=10, scale=(1.45, 0.12, 1.5)))
    cloth = joined([painted("e6e9f2", top), _band("27355e", 1.66, -0.65, 0.2)])
    cord = shapes.ring(1.66, 0.07, 24, 4).moved(pose((0, -0.25, 0)))
    star = garments.rosette(garments.leaf(0.42), 8).moved(pose((0, 0.25, 1.88), pitch=8))
    trim = joined([painted("27355e", peak), painted(GOLD, cord, star)])
    return _perched((cloth, plain()), (trim, shiny()), tilt=5, back=4)


@cache
def wizard_hat() -> list[Part]:
    u, v = swatch(256)
    row = np.floor(6 * v)
    x, y = zigzag(6 * u + row / 2) * (1.12 - v), zigzag(6 * v) * 0.6
    cloth = blend(rgb("4b45b0"), rgb(GOLD), smoothstep(0.72, 0.64, np.sqrt(x) + np.sqrt(y)))
    spine = shapes.curve([(1.5, 2.2, -0.7), (0.3, 3.2, -0.3), (0, 1.6, 0), (0, -0.3, 0)], 12)
    cone = shapes.tube(spine[::-1], 1.5 * np.linspace(1, 0.02, 12) ** 1.25, 18, (0, 0, 1))
    brim = lathe(
        [(1.3, -0.15), (2.1, -0.28), (2.7, -0.2), (2.76, -0.3), (2.1, -0.42), (1, -0.45)], 28
    )
    trim = joined([painted("3d389a", brim), _band(GOLD, 1.5, -0.2, 0.18)])
    return _perched((cone, coated(pixels(cloth))), (trim, plain()), back=6)


@cache
def crown() -> list[Part]:
    wall = shapes.revolved([(1.1, -0.4), (1.42, 0.5), (1.52, 0.5), (1.28, 0.1), (1.28, -0.4)], 24)
    wall[1:3] *= 1 + zigzag(np.arange(25) / 4)[:, None] * (0.08, 1.3, 0.08)
    tips = shapes.ball(5, 8).moved(pose(scale=0.17)).scattered(wall[2, :-1:4])
    rim = shapes.ring(1.3, 0.14, 24, 6).moved(pose((0, -0.28, 0)))
    jewels = [
        painted(code, egg((0, 0.2, 1.32), (0.21, 0.27, 0.12), pitch=12)).moved(pose(yaw=60 * n))
        for n, code in enumerate(("e8304a", "3c8cf0", "38c070") * 2)
    ]
    metal = joined([painted("f5b92e", shapes.surface(wall), rim), painted("fff6e8", tips), *jewels])
    velvet = painted("b02844", egg((0, 0, 0), (1.2, 0.65, 1.2)))
    return _perched((metal, shiny()), (velvet, plain()), tilt=9, back=3)


HATS: dict[str, Callable[[], list[Part]]] = {
    hat.__name__: hat for hat in (party_hat, straw_hat, bobble_hat, keepers_cap, wizard_hat, crown)
}
