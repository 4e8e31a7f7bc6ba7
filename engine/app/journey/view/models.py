"""The journey's own things, as toys. Each has its foot at the origin, and north is toward -z."""

from functools import cache
from itertools import pairwise

import numpy as np

from effects.easing import smoothstep
from engine.planet.view import prop_grain
from engine.planet.view.modelling import around, faceted, graded
from engine.render import painting, shapes
from engine.render.mesh import Item, Material, Mesh, Texture, both_sides, joined
from engine.render.painting import blend, rgb
from engine.render.shapes import block, egg, painted, prism
from engine.render.space import Array, pose

BEAM_HEIGHT, TOP = 0.66, 0.98  # The second is of a mirror.
GOLD, LAPIS, STONE = "f7c548", "2f5fb8", "d8703e"
_FOOT = "988890", "ffffff"  # Shades a piece from the ground up.
Parts = list[tuple[Mesh, Material]]
_NORTH_EAST = pose(yaw=135)  # Turns what faces +z that way.


def glossy() -> Material:
    return Material(light=painting.light(ambient=0.66, gloss=0.4))


def _plinth(code: str, width: float, height: float) -> Mesh:
    """Return a square base with a rounded rim, which darkens toward the ground."""
    solid = joined(
        [shapes.slab(width, width, height + 0.1, 0.08), shapes.decals((0, 0, 0), width - 0.16)]
    )
    return painted(code, graded(_FOOT, solid.moved(pose((0, height, 0))), 0, height))


def _glass() -> Mesh:
    """Return a sheet that faces +z. It leans back and folds over the top, to show from behind."""
    edge = np.array([(0, TOP + 0.02, 0), (0, TOP + 0.02, 0.17), (0, 0.26, 0.47)])
    uv = [[(0, v), (1, v)] for v in (0, 0.18, 1)]
    return shapes.surface(edge[:, None] + [(-0.68, 0, 0), (0.68, 0, 0)], uv=np.array(uv))


@cache
def _reflection() -> Material:
    """Return the sky and the dunes as a mirror shows them, with a bevel and two glints."""
    x, y = painting.plane(96)
    color = blend(rgb("1fa8f0"), rgb("7ceaff"), smoothstep(-1, 0.7, y))
    for code, skyline in (("c8f8ff", 0.5 + 0.1 * np.sin(3 * x)), ("58c8ec", 0.74 + 0.12 * x**3)):
        color = blend(color, rgb(code), 0.8 * smoothstep(-0.02, 0.02, y - skyline))
    slant = x + 0.45 * y
    glints = smoothstep(0.02, -0.02, np.minimum(abs(slant + 0.3) - 0.14, abs(slant) - 0.04))
    bevel = smoothstep(0.82, 0.85, np.maximum(abs(x), abs(y - 0.16) / 0.84))
    return Material(Texture(painting.pixels(blend(color, (1, 1, 1), 0.55 * glints + 0.25 * bevel))))


def _frame() -> Mesh:
    bottom, top = ([(-0.74, 0), (-0.74, out), (0.74, out), (0.74, 0)] for out in (0.45, 0.14))
    edge = np.array([(0.7, TOP, 0), (0.7, TOP, 0.17), (0.7, 0.25, 0.47), (0, 0.25, 0.47)])
    rim = joined(
        shapes.tube(np.array(ends), np.full(2, 0.045), 6, (1, 1, 1)) for ends in pairwise(edge)
    )
    studs = painted(GOLD, egg((0, 0, 0), (0.075, 0.075, 0.075)).scattered(edge[:3]))
    back = graded(("1d3560", "3f6cb8"), prism(bottom, top, 0.22, TOP), 0.22, TOP)
    return joined([back, both_sides(joined([painted("eef3fa", rim), studs]))])


@cache
def mirror(*, is_two_sided: bool) -> Parts:
    """Return a mirror that faces north-east. One with a single face has a wedge of stone behind."""
    places = [_NORTH_EAST @ pose(yaw=yaw) for yaw in (0, 180)[: 1 + is_two_sided]]
    solids = [_frame().moved(place) for place in places]
    if not is_two_sided:
        wedge = np.array([(0.74, 0), (0, -0.74), (-0.74, 0)])
        courses = [
            prism(wedge * (1, depth), wedge * (0.96, depth - 0.07), low, low + 0.22)
            for low, depth in ((0.22, 1), (0.44, 0.84), (0.66, 0.68))
        ]
        steps = joined(graded(_FOOT, each, *each.corners[[0, -1], 1]) for each in courses)
        solids.append(painted(STONE, steps).moved(_NORTH_EAST))
    glass = joined(_glass().moved(place) for place in places)
    return [(joined(solids), glossy()), (glass, _reflection())]


@cache
def turntable() -> Parts:
    wheel = shapes.lathe([(0, 0.22), (0.7, 0.22), (0.74, 0.22), (0.78, 0.18), (0.78, -0.1)], 24)
    outline = np.array([(-0.13, 0.7), (-0.08, 0.92), (0.08, 0.92), (0.13, 0.7)])
    cogs = around(prism(outline, outline * (0.85, 0.98), -0.1, 0.19), 12)
    inlay = painted("2aa6a0", shapes.lathe([(0.58, 0.226), (0.66, 0.226)], 24))
    gold = graded(("a8641c", GOLD), joined([wheel, *cogs]), -0.05, 0.2)
    return [(joined([gold, inlay]), glossy())]


@cache
def sledge() -> Parts:
    arrow = [(-0.26, 0.58), (0, 0.78), (0.26, 0.58)]
    arrows = [prism(arrow, arrow, 0.2, 0.235).moved(pose(yaw=90 * way)) for way in range(4)]
    return [
        (
            joined([_plinth(LAPIS, 1.6, 0.22), painted("ffffff", *arrows)]),
            glossy(),
        )
    ]


@cache
def pillar() -> Parts:
    """Return a fluted column, low enough to hide nothing behind it."""
    shaft = shapes.revolved([(0.5, 0.86), (0.55, 0.3)], 28)
    shaft[:, ::2] *= 0.9, 1, 0.9
    flutes = np.resize([(0.76, 0.74, 0.8, 1), (1, 1, 1, 1)], (29, 4))
    drums = [shapes.ring(0.53, 0.09, 20, 5).moved(pose((0, y, 0))) for y in (0.3, 0.86)]
    top = shapes.lathe([(0, 1.0), (0.5, 1.0), (0.56, 0.97), (0.56, 0.86)], 20)
    kite = [(0, 0.1), (-0.1, 0.32), (0, 0.47), (0.1, 0.32)]
    petal = prism(kite, kite, 1.0, 1.015)
    lotus = painted("2aa6a0", *(petal.moved(pose(yaw=45 * number)) for number in range(8)))
    stone = painted("b9b4c8", shapes.surface(shaft, color=flutes), top, *drums)
    foot = _plinth("a39eb6", 1.4, 0.24)
    return [(joined([stone, lotus, foot]), glossy())]


@cache
def lamp() -> Parts:
    """Return Khet's own sphinx, which shines north."""
    from engine.khet.pieces import Color  # Here, to keep them out of the start-up.
    from engine.khet.table import figures, layout, statues

    place = pose(yaw=180, scale=1.1)
    place[1, 3] = BEAM_HEIGHT - 1.1 * layout.BEAM_HEIGHT
    items = figures.placed(statues.sphinx(Color.RED), place, is_standing=False)
    plinth = _plinth("a39eb6", 1.6, place[1, 3]), glossy()
    return [plinth, *((item.mesh.moved(place), item.material) for item in items)]


@cache
def lock(opened: int, total: int) -> Parts:
    """Return the sun that the beam must reach, and the door with a gem for each lock.

    It faces south. With every lock open, the door is gone.
    """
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
    if opened == total:
        return [(joined([sun, eye]), glossy())]
    width = 0.62 * total + 0.2
    course = prop_grain.faced("blocks", block(width, 0.3, 0, 0.72))
    tiles = painted(
        "4a86f0", course.scattered(np.array([(0, y, -0.5) for y in (-0.1, 0.62, 1.34)]))
    )
    trim = painted(GOLD, *(block(width + 0.08, 0.38, y, y + 0.08) for y in (1.33, 2.02)))
    socket = painted(GOLD, shapes.ring(0.22, 0.04, 14, 4).moved(pose((0, 1.72, 0.18), pitch=90)))
    across = 0.58 * (np.arange(total) - (total - 1) / 2)
    sockets = socket.scattered(np.outer(across, (1, 0, 0)))
    bar = joined([trim, sockets]).moved(pose((0, 0, -0.5)))
    cut = faceted(shapes.lathe([(0, 0.13), (0.11, 0.13), (0.21, 0.02)], 8))
    gems = [cut.moved(pose((x, 1.72, -0.33), pitch=90)) for x in across.tolist()]
    parts = [
        (joined([sun, eye, bar, *(painted("a04a8c", gem) for gem in gems[opened:])]), glossy()),
        (tiles, prop_grain.material()),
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
