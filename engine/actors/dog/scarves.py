"""What the dog wears round its neck, in the space of its body, and how that blows about."""

import math
from collections.abc import Callable
from dataclasses import replace
from functools import cache

import numpy as np

from effects.easing import smoothstep
from engine.actors import garments
from engine.actors.dog import anatomy
from engine.actors.eyes import Part
from engine.actors.sculpting import bent, cast_rays, coated, draped, plain, shiny, zigzag
from engine.core.baking import baked
from engine.render import shapes
from engine.render.mesh import POSITION, UV, Material, Mesh, both_sides, joined
from engine.render.painting import blend, pixels, plane, rgb
from engine.render.shapes import egg, painted
from engine.render.space import Array, apply, pose

FLUTTERS = 8  # Shapes in one stride, each made once.
COLLAR = pose((0, 0.85, 1.65), pitch=33)  # Low at the front, so that the chin does not hide it.


def _neck(points: Array) -> Array:
    """Return the distances from the body, for points in the collar's space."""
    return anatomy.body(apply(COLLAR, points))


def _loop(thickness: float) -> Mesh:
    return garments.loop(anatomy.body, COLLAR, thickness)


@baked
def _bandana_shapes() -> tuple[Mesh, Array, Mesh]:
    """Return the bib, its pixels, and the band with its knot."""
    hem = -0.1 - 1.35 * np.maximum(1 - abs(np.linspace(-np.pi, np.pi, 25)) / 1.05, 0)
    bib = draped(_neck, 0, 0, hem, 0.12)
    bib.vertices[:, UV] = bib.vertices[:, POSITION][:, :2] / 4 + 0.5
    x, y = plane(128)
    dots = smoothstep(0.5, 0.38, np.hypot(zigzag(3 * (x + y)), zigzag(3 * (x - y))))
    cloth = pixels(blend(rgb("e2483d"), rgb("fff6e8"), dots))
    tie = both_sides(garments.leaf(1.0).moved(pose(pitch=-55, roll=-48)))
    knot = joined([tie, egg((0, 0, 0), (0.3, 0.26, 0.26))]).moved(pose((0, 1.85, 0.25)))
    return bib.moved(COLLAR), cloth, painted("e2483d", _loop(0.2), knot)


@cache
def _bandana() -> list[Part]:
    bib, cloth, band = _bandana_shapes()
    return [(bib, coated(cloth)), (band, plain())]


@cache
def _bow_tie() -> list[Part]:
    bow = garments.bow().moved(pose((0, -0.2, 3.15), pitch=22))
    return [(painted("7d4fd0", _loop(0.13), bow), plain())]


@cache
def _daisy_chain() -> list[Part]:
    rays = shapes.revolved([(1, 0)], 11)[0, :-1]
    flowers = []
    for n, place in enumerate(cast_rays(_neck, (0, -0.1, 0), rays, 8.0) + 0.24 * rays):
        facing = pose(
            place, yaw=math.degrees(math.atan2(rays[n, 0], rays[n, 2])), pitch=-15, scale=0.56
        )
        flowers.append(garments.daisy(("ffffff", "ffb0cc", "b8ccff")[n % 3]).moved(COLLAR @ facing))
    return [(joined([painted("4fa548", _loop(0.15)), *flowers]), plain())]


@cache
def _wool() -> Material:
    return coated(garments.knitted_stripes("2f9e6e", "ffd25a", 9))


@cache
def _knitted_scarf(wind: float, flutter: int) -> list[Part]:
    """Return a scarf with one end on the chest, and the other over the back, where it flies."""
    sway, end = wind * math.sin(math.tau * flutter / FLUTTERS), garments.scarf_end(0.46, 2.4)
    front = [(0.7, 0.3, 2.9), (0.8, -0.2, 3.35), (0.75, -0.8, 3.1), (0.7, -1.45, 2.6)]
    tip = (1.5 + 0.5 * wind, 0.9 + 1.3 * wind + 0.4 * sway, -1.7 - 0.7 * wind)
    back = [(0.7, 1.6, 0.7), (0.9, 1.9, 0), (1.2, 1.5 + 0.6 * wind - 0.5 * sway, -0.9), tip]
    ends = bent(end, front, (1, 0, -0.3)), bent(end, back, (1, -1.2, 0))
    return [(joined([_loop(0.38), *ends]), _wool())]


@cache
def _cape(wind: float, flutter: int) -> list[Part]:
    along = np.linspace(0, 1, 8)[:, None]
    angle = np.linspace(-1, 1, 13) * (1.15 + 0.2 * along)
    rays = np.stack([np.sin(angle), np.cos(angle), 0 * angle], -1)
    starts = np.stack([0 * angle, 0 * angle, 1.3 - 3.5 * along + 0 * angle], -1)
    ripple = np.sin(math.tau * flutter / FLUTTERS - 6 * along + angle)
    lift = 0.1 + along * (0.25 + wind * (1.1 * along + 0.25 * ripple))
    points = cast_rays(anatomy.body, starts, rays, 8.0) + lift[..., None] * rays
    cloth = painted("2f6fd8", shapes.surface(points[:, ::-1]))
    edges = (points[:, 0], (0, 1, 0)), (points[-1], (0, 0, 1)), (points[:, -1], (0, 1, 0))
    piping = (shapes.tube(edge, np.full(len(edge), 0.1), 4, across) for edge, across in edges)
    clasp = egg((0, -0.1, 3.05), (0.42, 0.42, 0.18), pitch=15)
    cord = joined([painted("2f6fd8", _loop(0.2)), painted("ffcf4a", clasp, *piping)])
    return [(cloth, replace(plain(), is_two_sided=True)), (cord, shiny())]


# Each takes the strength of the wind, and which of the FLUTTERS shapes it has reached.
SCARVES: dict[str, Callable[[float, int], list[Part]]] = {
    "bandana": lambda wind, flutter: _bandana(),
    "bow_tie": lambda wind, flutter: _bow_tie(),
    "daisy_chain": lambda wind, flutter: _daisy_chain(),
    "knitted_scarf": _knitted_scarf,
    "cape": _cape,
}
