"""The journey's own things, as toys. Each has its foot at the origin, and north is toward -z."""

from functools import cache

import numpy as np

from engine.render import painting, shapes
from engine.render.mesh import Item, Material, Mesh, joined
from engine.render.shapes import block, egg, painted, prism
from engine.render.space import Array, pose

BEAM_HEIGHT = 0.72
GOLD, LAPIS, STONE, DARK_STONE = "f7c548", "2f5fb8", "b5713f", "7d4a2b"
_SUNLIT = Material(is_sunlit=True)
_NORTH_EAST = pose(yaw=135)  # Turns what faces +z that way.


def glossy() -> Material:
    return Material(light=painting.light(ambient=0.66, gloss=0.4))


@cache
def _glass() -> Mesh:
    """Return a sheet that leans back, so that it shows from above. It faces +z."""
    across, up = np.meshgrid(np.linspace(-0.62, 0.62, 15), np.linspace(1.16, 0.3, 5))
    points = np.stack([across, up, 0.075 + 0.3 * (1.16 - up)], -1)
    streaks = np.maximum(np.sin(7.5 * across + 3.4 * up - 0.6), 0) ** 4
    color = painting.blend(
        painting.rgb("4fd2f2"), painting.rgb("f2ffff"), 0.25 * up + 0.65 * streaks
    )
    return shapes.surface(points, color=np.concatenate([color, np.ones((5, 15, 1))], -1))


def _frame() -> Mesh:
    bottom, top = (
        [(-0.7, 0), (-0.7, 0.34), (0.7, 0.34), (0.7, 0)],
        [(-0.7, 0), (-0.7, 0.04), (0.7, 0.04), (0.7, 0)],
    )
    return painted(GOLD, prism(bottom, top, 0.22, 1.24))


@cache
def mirror(*, is_two_sided: bool) -> list[tuple[Mesh, Material]]:
    """Return a mirror that faces north-east. One with a single face has a wedge of stone behind."""
    places = [_NORTH_EAST @ pose(yaw=yaw) for yaw in (0, 180)[: 1 + is_two_sided]]
    solids = [_frame().moved(place) for place in places]
    if not is_two_sided:
        wedge = np.array([(0.7, 0), (0, -0.72), (-0.7, 0)])
        steps = [
            prism(wedge * size, wedge * size, 0.22, top)
            for size, top in ((1, 0.56), (0.72, 0.86), (0.44, 1.14))
        ]
        solids.append(painted(STONE, *steps).moved(_NORTH_EAST))
    glass = joined(_glass().moved(place) for place in places)
    return [(joined(solids), glossy()), (glass, Material())]


@cache
def turntable() -> list[tuple[Mesh, Material]]:
    disc = shapes.lathe([(0, 0.22), (0.7, 0.22), (0.76, 0.17), (0.78, -0.1)], 24)
    cog = block(0.16, 0.14, -0.1, 0.16).moved(pose((0, 0, 0.79)))
    cogs = [cog.moved(pose(yaw=30 * number)) for number in range(12)]
    return [(joined([painted("e0a030", disc), painted(GOLD, *cogs)]), glossy())]


@cache
def sledge() -> list[tuple[Mesh, Material]]:
    arrow = [(-0.26, 0.58), (0, 0.78), (0.26, 0.58)]
    arrows = [prism(arrow, arrow, 0.2, 0.235).moved(pose(yaw=90 * way)) for way in range(4)]
    return [
        (
            joined([painted(LAPIS, block(1.6, 1.6, -0.1, 0.22, 0.98)), painted("ffffff", *arrows)]),
            glossy(),
        )
    ]


@cache
def pillar() -> list[tuple[Mesh, Material]]:
    """Return a broken column, low enough to hide nothing behind it."""
    shaft = shapes.lathe([(0, 1.02), (0.46, 1.05), (0.52, 0.98), (0.56, 0.3), (0.64, 0.24)], 14)
    band = shapes.ring(0.55, 0.05, 14, 4).moved(pose((0, 0.72, 0)))
    foot = block(1.4, 1.4, -0.1, 0.24, 0.94)
    return [(joined([painted("d9c6a4", shaft, foot), painted("2aa6a0", band)]), _SUNLIT)]


@cache
def lamp() -> list[tuple[Mesh, Material]]:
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
def lock(opened: int, total: int) -> list[tuple[Mesh, Material]]:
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
def lens(color: str) -> list[tuple[Mesh, Material]]:
    """Return a lens in its brass rim. It faces +z, with its middle at the origin."""
    rim = painted(GOLD, shapes.ring(1, 0.11, 28, 6)).moved(pose(pitch=90))
    glass = painted(color, shapes.ball(14, 24)).moved(pose(scale=(0.98, 0.98, 0.3)))
    return [
        (
            joined([rim, glass]),
            Material(light=painting.light(ambient=0.85, gloss=0.9, sharpness=14)),
        )
    ]


def placed(parts: list[tuple[Mesh, Material]], place: Array) -> list[Item]:
    return [Item(mesh, material, place) for mesh, material in parts]
