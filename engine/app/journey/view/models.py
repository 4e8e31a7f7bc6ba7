"""The journey's own things, as toys. Each has its foot at the origin, and north is toward -z."""

from functools import cache

import numpy as np

from engine.render import painting, shapes
from engine.render.mesh import Item, Material, Mesh, joined
from engine.render.shapes import block, egg, painted, prism
from engine.render.space import Array, pose

BEAM_HEIGHT, TOP = 0.66, 0.98  # The second is of a mirror.
GOLD, LAPIS, STONE, DARK_STONE = "f7c548", "2f5fb8", "9c4326", "7d4a2b"
Parts = list[tuple[Mesh, Material]]
_NORTH_EAST = pose(yaw=135)  # Turns what faces +z that way.


def glossy() -> Material:
    return Material(light=painting.light(ambient=0.66, gloss=0.4))


@cache
def _glass() -> Mesh:
    """Return a sheet that faces +z. It leans back and folds over the top, to show from behind."""
    across = np.linspace(-0.68, 0.68, 15)
    up, out = np.array(
        [(TOP + 0.02, 0), (TOP + 0.02, 0.17), (0.75, 0.28), (0.5, 0.38), (0.26, 0.47)]
    ).T
    points = np.stack(np.broadcast_arrays(across, up[:, None], out[:, None]), -1)
    streaks = np.maximum(np.sin(7.5 * across + 3.4 * up[:, None] - 0.6), 0) ** 4
    streaks[:2] = 0
    color = painting.blend(painting.rgb("27cdf5"), painting.rgb("f2ffff"), 0.1 + 0.75 * streaks)
    return shapes.surface(points, color=np.concatenate([color, np.ones((5, 15, 1))], -1))


def _frame() -> Mesh:
    bottom, top = ([(-0.74, 0), (-0.74, out), (0.74, out), (0.74, 0)] for out in (0.45, 0.14))
    return painted("1d3050", prism(bottom, top, 0.22, TOP))


@cache
def mirror(*, is_two_sided: bool) -> Parts:
    """Return a mirror that faces north-east. One with a single face has a wedge of stone behind."""
    places = [_NORTH_EAST @ pose(yaw=yaw) for yaw in (0, 180)[: 1 + is_two_sided]]
    solids = [_frame().moved(place) for place in places]
    if not is_two_sided:
        wedge = np.array([(0.74, 0), (0, -0.74), (-0.74, 0)])
        solids.append(
            painted(STONE, prism(wedge, wedge * (0.96, 0.8), 0.22, TOP - 0.1)).moved(_NORTH_EAST)
        )
    glass = joined(_glass().moved(place) for place in places)
    return [(joined(solids), glossy()), (glass, Material())]


@cache
def turntable() -> Parts:
    disc = shapes.lathe([(0, 0.22), (0.7, 0.22), (0.76, 0.17), (0.78, -0.1)], 24)
    cog = block(0.16, 0.14, -0.1, 0.16).moved(pose((0, 0, 0.79)))
    cogs = [cog.moved(pose(yaw=30 * number)) for number in range(12)]
    return [(joined([painted("e0a030", disc), painted(GOLD, *cogs)]), glossy())]


@cache
def sledge() -> Parts:
    arrow = [(-0.26, 0.58), (0, 0.78), (0.26, 0.58)]
    arrows = [prism(arrow, arrow, 0.2, 0.235).moved(pose(yaw=90 * way)) for way in range(4)]
    return [
        (
            joined([painted(LAPIS, block(1.6, 1.6, -0.1, 0.22, 0.98)), painted("ffffff", *arrows)]),
            glossy(),
        )
    ]


@cache
def pillar() -> Parts:
    """Return a broken column, low enough to hide nothing behind it."""
    shaft = shapes.lathe([(0, 1.02), (0.46, 1.05), (0.52, 0.98), (0.56, 0.3), (0.64, 0.24)], 14)
    band = shapes.ring(0.55, 0.05, 14, 4).moved(pose((0, 0.72, 0)))
    foot = block(1.4, 1.4, -0.1, 0.24, 0.94)
    return [
        (
            joined([painted("8b8794", shaft, foot), painted("2aa6a0", band)]),
            Material(is_sunlit=True),
        )
    ]


@cache
def lamp() -> Parts:
    """Return a little sphinx with large ears, which shines north."""
    body = [egg((0, 0.42, 0.2), (0.36, 0.3, 0.52)), egg((0, 0.82, -0.2), (0.34, 0.3, 0.3))]
    body += [egg((x, 0.28, -0.36), (0.12, 0.1, 0.32)) for x in (-0.22, 0.22)]
    body += [
        egg((0.27 * side, 1.22, -0.14), (0.16, 0.34, 0.06), roll=-24 * side) for side in (-1, 1)
    ]
    plinth = painted(DARK_STONE, block(1.2, 1.5, -0.1, 0.2, 0.94))
    eye = painted("ff3b30", egg((0, BEAM_HEIGHT, -0.5), (0.13, 0.13, 0.13)))
    return [(joined([painted(GOLD, *body), plinth, eye]), glossy())]


@cache
def lock(opened: int, total: int) -> Parts:
    """Return the sun that the beam must reach, with a gem for each lock. It faces south."""
    upright = pose((0, BEAM_HEIGHT, 0), pitch=65)
    ray = prism(
        [(-0.13, 0.42), (0, 0.78), (0.13, 0.42)],
        [(-0.13, 0.42), (0, 0.78), (0.13, 0.42)],
        -0.04,
        0.04,
    )
    rays = [ray.moved(pose(yaw=30 * number)) for number in range(12)]
    sun = painted(GOLD, shapes.ring(0.42, 0.09, 20, 6), *rays).moved(upright)
    eye = painted("8f1f1a", egg((0, 0, 0), (0.4, 0.08, 0.4))).moved(upright)
    bar = painted(
        DARK_STONE, block(0.62 * total + 0.2, 0.3, -0.1, 1.95, 0.9).moved(pose((0, 0, -0.5)))
    )
    gems = [
        egg((0.58 * (n - (total - 1) / 2), 1.72, -0.33), (0.21, 0.21, 0.21)) for n in range(total)
    ]
    parts = [
        (joined([sun, eye, bar, *(painted("3a2a22", gem) for gem in gems[opened:])]), glossy())
    ]
    return parts + ([(painted("ffe97a", *gems[:opened]), Material())] if opened else [])


@cache
def lens(color: str) -> Parts:
    """Return a lens in its brass rim. It faces +z, with its middle at the origin."""
    rim = painted(GOLD, shapes.ring(1, 0.11, 28, 6)).moved(pose(pitch=90))
    glass = painted(color, shapes.ball(14, 24)).moved(pose(scale=(0.98, 0.98, 0.3)))
    return [
        (
            joined([rim, glass]),
            Material(light=painting.light(ambient=0.85, gloss=0.9, sharpness=14)),
        )
    ]


def placed(parts: Parts, place: Array) -> list[Item]:
    return [Item(mesh, material, place) for mesh, material in parts]
