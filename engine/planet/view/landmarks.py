"""What was built on the planet. Each is a list of parts as in plants.py, with its door to +z."""

from functools import cache
from itertools import pairwise, product

import numpy as np

from engine.planet.layout import COURT_SQUARES, PYRAMID_HALF_WIDTH
from engine.planet.view.modelling import SNOW, around, faceted, graded, hewn, two_sided
from engine.planet.view.palettes import Palette
from engine.planet.view.plants import Builder
from engine.planet.view.prop_grain import grained, masonry, stony
from engine.planet.world import World
from engine.render import shapes
from engine.render.mesh import Mesh, joined
from engine.render.painting import blend, rgb
from engine.render.shapes import block, egg, lathe, painted
from engine.render.space import Array, Vector, pose

LAMP_HEIGHTS = {"lantern": 1.42, "lighthouse": 11.5}
HUB = (0, 5.5, 2.05)  # Of the windmill's sails.
RED, CREAM, IRON, WOOD, GOLD = "e8503f", "fdf3e0", "34455e", "8a5a3a", "ffd04e"
STONE = ("8c8aa0", "d0cad0")


def _opening(width: float, height: float, code: str, frame: str) -> Mesh:
    """Return an arched door or window in its frame, with its sill at the origin."""

    def arch(half: float, below: float, depth: float) -> Mesh:
        turns = np.linspace(0, np.pi, 8)
        top = np.stack([half * np.cos(turns), -height + width / 2 - half * np.sin(turns)], -1)
        outline = [*top, (-half, below), (half, below)]
        return shapes.prism(outline, outline, -0.4, depth).moved(pose(pitch=90))

    return joined(
        [painted(frame, arch(width / 2 + 0.12, 0.1, 0.06)), painted(code, arch(width / 2, 0, 0.09))]
    )


def _door(code: str, frame: str) -> Mesh:
    seams = [block(0.03, 0.03, 0, 1.9).moved(pose((x, 0, 0.09))) for x in (-0.2, 0.2)]
    knob = painted(GOLD, egg((0.4, 1, 0.13), (0.07, 0.07, 0.07)))
    return joined(
        [_opening(1.2, 2.1, code, frame), painted(code, *seams).tinted((0.7, 0.7, 0.7, 1)), knob]
    )


def _lighthouse(palette: Palette, detail: int) -> list[Mesh]:
    sides = (16, 24, 36)[detail]
    outline = np.stack([np.linspace(1.25, 2.0, 6), np.linspace(10, 0.4, 6)], -1)
    bands = [painted((RED, CREAM)[n % 2], lathe(outline[n : n + 2], sides)) for n in range(5)]
    plinth = graded(
        STONE, stony(hewn([(0, 0.45), (2.2, 0.45), (2.35, 0.2), (2.4, -0.7)], 14, 0.02)), -0.4, 0.5
    )
    window = _opening(0.45, 0.8, "3d5c8c", IRON)
    windows = [
        window.moved(pose(yaw=yaw) @ pose((0, y, 2.02 - 0.078 * y), pitch=-4))
        for y, yaw in ((4.9, 0), (8.6, 0), (2.9, 110), (6.7, -110))
    ]
    door = _door("2f6f8f", CREAM).moved(pose((0, 0.45, 2.0), pitch=-3))
    gallery = faceted(lathe([(0, 10.45), (2.0, 10.45), (2.0, 10.25), (1.25, 9.6)], sides), 0)
    balusters = around(block(0.05, 0.05, 10.4, 11.15).moved(pose((1.9, 0, 0))), 14)
    rail = shapes.ring(1.9, 0.05, sides, 4).moved(pose((0, 11.15, 0)))
    mullions = around(block(0.09, 0.09, 10.4, 12.4).moved(pose((1.05, 0, 0))), 6)
    dome = lathe([(0, 13.7), (0.5, 13.5), (1.0, 13.0), (1.2, 12.55), (1.5, 12.35)], sides)
    eaves = painted(
        IRON, lathe([(1.5, 12.35), (0, 12.3)], sides), lathe([(1.1, 10.8), (1.1, 10.4)], sides)
    )
    finial = painted(GOLD, egg((0, 13.85, 0), (0.2, 0.2, 0.2)), block(0.06, 0.06, 13.9, 14.6, 0))
    top = joined([painted(IRON, gallery, rail, *balusters, *mullions), eaves])
    tower = joined([grained("bricks", joined(bands)), grained("none", joined([*windows, door]))])
    roof = joined([painted(RED, dome), finial])
    return [plinth, tower, grained("none", top), grained("none", roof)]


def _course(half: float, low: float, high: float, random: np.random.Generator) -> Mesh:
    """Return a square layer of sandstone blocks."""
    count, back = max(round(half * 1.3), 1), max(half - 0.7, 0)
    faces = []
    for a, b in pairwise(np.linspace(-half, half, count + 1).tolist()):
        c, d = (min(max(x, -back), back) for x in (a, b))
        faces.append([(a, high, half), (a, low, half), (b, low, half), (b, high, half)])
        faces.append([(c, high, back), (a, high, half), (b, high, half), (d, high, back)])
    sides = []
    for yaw in range(0, 360, 90):
        colors = blend(rgb("edc07a"), rgb("ffe8ae"), random.random(count))
        blocks = shapes.quads(np.array(faces), np.c_[colors, np.ones(len(colors))].repeat(2, 0))
        sides.append(masonry(blocks).moved(pose(yaw=yaw)))
    return graded(("d8c8bc", "ffffff"), faceted(joined(sides), 0), low, high)


def _pyramid(palette: Palette, detail: int) -> list[Mesh]:
    random, half, sill = (
        np.random.default_rng(3),
        PYRAMID_HALF_WIDTH,
        -0.55,
    )  # The globe falls away.
    levels = [-1.4, *np.arange(0.1, 9, 0.95)]
    courses = [
        _course(half - 0.1 - 0.5 * n, *span, random) for n, span in enumerate(pairwise(levels))
    ]
    cap = painted(GOLD, block(2.1, 2.1, levels[-1], levels[-1] + 2, 0))
    jambs = [block(0.8, 2.2, -0.3, 2.7, 0.9).moved(pose((x, 0, 0))) for x in (-1.25, 1.25)]
    wings = [egg((x, 2.98, 1.12), (0.55, 0.11, 0.05), roll=12 * x) for x in (-0.75, 0.75)]
    portal = [
        painted("f6dfae", *jambs, block(3.5, 2.2, 3.25, 3.55, 1.1)),
        painted("2aa5a8", block(3.25, 2.2, 2.7, 3.25)),
        painted(GOLD, egg((0, 2.98, 1.12), (0.22, 0.22, 0.08)), *wings),
        painted("3b2a22", block(1.9, 2.0, -0.3, 2.7)),
    ]
    door = joined(portal).moved(pose((0, sill, half - 1.03)))
    return [*courses, grained("none", cap), grained("none", door)]


def _windmill(palette: Palette, detail: int) -> list[Mesh]:
    plinth = graded(STONE, stony(hewn([(0, 0.5), (2.05, 0.5), (2.2, -0.6)], 12, 0.02)), -0.4, 0.5)
    storeys = pairwise(np.linspace((1.35, 5.2), (1.95, 0.5), 3))
    walls = joined(lathe(ends, (12, 18, 28)[detail]) for ends in storeys)
    tower = graded(("ead9bd", CREAM), grained("bricks", walls), 0.5, 3)
    beams = [shapes.ring(r, 0.08, 18, 4).moved(pose((0, y, 0))) for r, y in ((1.65, 2.9), (1.4, 5))]
    window = _opening(0.5, 0.8, "3d5c8c", WOOD)
    windows = around(window.moved(pose((0, 3.4, 1.56), pitch=-7)), 3)
    door = _door("4f9a78", WOOD).moved(pose((0, 0.3, 1.98), pitch=-6))
    tiers = ((0, 7.3, 0.95, 6.4), (0.8, 6.55, 1.45, 5.7), (1.3, 5.85, 1.8, 5.0))
    tiles = [
        graded(("e8664a", "b8402f"), lathe([(a, top), (b, low)], 18), low, top)
        for a, top, b, low in tiers
    ]
    eaves = lathe([(1.8, 5.0), (0, 5.0)], 18)
    axle = lathe([(0, 0.2), (0.25, 0.1), (0.2, -1)], 8).moved(pose(HUB, pitch=90))
    roof = grained("needles", joined(tiles)), grained("none", painted(WOOD, eaves, axle))
    fittings = grained("none", joined([door, *windows, painted(WOOD, *beams)]))
    return [plinth, joined([tower, fittings]), joined(roof)]


@cache
def sails() -> Mesh:
    """Return the windmill's sails, which turn about the z axis."""
    slats = [
        block(0.95, 0.05, y, y + 0.06).moved(pose((0.45, 0, 0.03)))
        for y in np.arange(0.9, 3.5, 0.5)
    ]
    cloth = painted("fffaf0", block(0.8, 0.03, 0.9, 3.45).moved(pose((0.48, 0, 0))))
    sail = joined([painted(WOOD, block(0.13, 0.13, 0, 3.6), *slats), cloth])
    return joined(sail.moved(pose(roll=90 * n)) for n in range(4))


def _hive(palette: Palette, detail: int) -> list[Mesh]:
    coils = ((0.4, 0.52), (0.4, 0.69), (0.36, 0.86), (0.28, 1.01), (0.14, 1.13))
    straw = [shapes.ring(r, 0.11, 12, 5).moved(pose((0, y, 0))) for r, y in coils]
    skep = graded(
        ("d19a3a", "ffd873"), joined([*straw, egg((0, 1.17, 0), (0.12, 0.1, 0.12))]), 0.3, 1.1, 0.3
    )
    legs = around(block(0.1, 0.1, -0.2, 0.35).moved(pose((0.35, 0, 0.35))), 4)
    hole = painted("3b2a22", egg((0, 0.56, 0.47), (0.11, 0.1, 0.06)))
    return [joined([skep, hole, painted(WOOD, block(1, 1, 0.33, 0.42), *legs)])]


def _menhir(palette: Palette, detail: int) -> list[Mesh]:
    moss = palette.grass[1]
    foot = hewn([(0, 0.4), (0.68, 0.4), (0.74, -0.4)], 7)
    shaft = hewn([(0, 3.75), (0.5, 3.7), (0.6, 2.7), (0.66, 1.5), (0.68, 0.4)], 7)
    return [
        graded((moss, STONE[0]), stony(foot), -0.3, 0.4),
        graded(STONE, stony(shaft, is_carved=True), 0.4, 3.6),
    ]


def _lintel(palette: Palette, detail: int) -> list[Mesh]:
    outline = [(0, 2.2), (0.5, 2.15), (0.6, 1.1), (0.56, 0), (0.6, -1.1), (0.5, -2.15), (0, -2.2)]
    beam = stony(hewn(outline, 6)).moved(pose((0, 3.95, 0), roll=90, scale=(0.8, 1, 1.1)))
    return [graded(STONE, beam, 3.2, 4.3)]


def _cairn(palette: Palette, detail: int) -> list[Mesh]:
    stone = stony(hewn([(0, 0.3), (0.7, 0.26), (1, 0), (0.75, -0.3), (0, -0.3)], 7))
    heap = ((0.15, 0.95), (0.65, 0.75), (1.05, 0.56), (1.35, 0.38))
    stones = [stone.moved(pose((0, y, 0), yaw=90 * y, scale=(r, 0.5 + r / 2, r))) for y, r in heap]
    along = np.linspace(0, 1, 9)[:, None]
    flag = np.stack(
        np.broadcast_arrays(
            1.7 * along, 3.5 + (1 - along) * (-0.45, 0.45), 0.14 * np.sin(7 * along)
        ),
        -1,
    )
    pole = joined(
        [
            painted(WOOD, lathe([(0.04, 4), (0.06, 1)], 6)),
            painted(GOLD, egg((0, 4.05, 0), (0.1, 0.1, 0.1))),
        ]
    )
    return [
        graded(STONE, joined(stones), -0.3, 1.5, 0.2),
        grained("none", pole),
        grained("none", painted(RED, two_sided(shapes.surface(flag, (0, 1, 0))))),
    ]


def _snowman(palette: Palette, detail: int) -> list[Mesh]:
    """Return a snow cat."""
    balls = [
        shapes.ball(10, 18).moved(pose((0, y, 0), scale=r)) for y, r in ((0.45, 0.68), (1.4, 0.48))
    ]
    ears = [
        lathe([(0, 0.4), (0.2, 0)], 8).moved(pose((x, 1.7, 0), roll=-80 * x)) for x in (-0.27, 0.27)
    ]
    spots = (-0.18, 1.5, 0.43), (0.18, 1.5, 0.43), (0, 0.7, 0.63), (0, 0.42, 0.68)
    coal = painted("2b2630", *(egg(at, (0.06, 0.07, 0.05)) for at in spots))
    carrot = painted(
        "ff8a2e", lathe([(0, 0.35), (0.07, 0)], 6).moved(pose((0, 1.36, 0.45), pitch=90))
    )
    scarf = shapes.ring(0.38, 0.11, 14, 6).moved(pose((0, 1.04, 0)))
    scarf = painted(RED, scarf, egg((0.28, 0.8, 0.52), (0.11, 0.28, 0.06), pitch=-30))
    return [joined([graded(SNOW, joined([*balls, *ears]), -1, 1.5, 0.4), coal, carrot, scarf])]


def _goal(palette: Palette, detail: int) -> list[Mesh]:
    """Return striped posts and a bar, and a net that sags from them to the ground behind."""
    half, height, mouth = 1.42, 1.75, 0.65

    def cord(path: Array, girth: float, sides: int, across: Vector = (1, 0, 0)) -> Mesh:
        return shapes.tube(np.asarray(path, float), np.full(len(path), girth), sides, across)

    corners = [
        (-half, -0.4, mouth),
        (-half, height, mouth),
        (half, height, mouth),
        (half, -0.4, mouth),
    ]
    posts = []
    for start, end in pairwise(corners):
        stripes = pairwise(np.linspace(start, end, 8))
        bar = (
            painted((RED, CREAM)[n % 2], cord(np.array(ends), 0.085, 10, (0, 0, 1)))
            for n, ends in enumerate(stripes)
        )
        knob = painted(RED, egg(end, (0.12, 0.12, 0.12)))
        posts.append(joined([*bar, knob]))
    drape = shapes.curve(
        [(0, height, mouth), (0, height, -0.5), (0, 0.9, -0.35), (0, -0.2, -0.8)], 9
    )
    cords = [cord(drape + (x, 0, 0), 0.018, 3) for x in np.linspace(-half, half, 11)]
    for _, y, z in drape[1:].tolist():
        way = [(-half, y, mouth), (-half, y, z), (half, y, z), (half, y, mouth)]
        cords += [cord(np.array(ends), 0.018, 3, (0, 1, 0)) for ends in pairwise(way)]
    for x, (_, y, z) in product((-half, half), drape[1:6].tolist()):
        cords.append(cord(np.array([(x, y, z), (x, -0.2, z)]), 0.018, 3))
    return [*posts, *(painted("fffaf0", each) for each in cords)]


def _lantern(palette: Palette, detail: int) -> list[Mesh]:
    post = lathe([(0.04, 1.2), (0.05, 0.35), (0.14, 0.2)], 8)
    tray = lathe([(0, 1.25), (0.21, 1.24), (0.21, 1.2), (0.04, 1.12)], 4)
    roof = lathe([(0, 1.84), (0.05, 1.74), (0.32, 1.62), (0.3, 1.59), (0, 1.59)], 4)
    bars = around(lathe([(0.02, 1.6), (0.02, 1.23)], 4).moved(pose((0, 0, 0.2))), 4)
    return [painted("4b3226", post), painted("4b3226", tray, roof, *bars)]


@cache
def lamp(kind: str, *, is_lit: bool = True) -> Mesh:
    """Return the glass of a lantern or of the lighthouse, about its own middle."""
    radius, half, sides = (1.0, 0.85, 12) if kind == "lighthouse" else (0.19, 0.18, 4)
    heights = half * np.array([1, -0.2, -1])
    codes = ("ffb347", "fff3c4", "ffc65c") if is_lit else ("1d2740", "46608a", "27345a")
    glow = np.array([(*rgb(code), 1) for code in codes])[:, None]
    return shapes.surface(shapes.revolved([(radius, y) for y in heights], sides), color=glow)


def court(world: World) -> Mesh:
    """Return the paving before the pyramid, in place: a chequer, within a plain walk."""
    random, edge = np.random.default_rng(4), COURT_SQUARES // 2
    corners = np.array([(-1, 1), (-1, -1), (1, -1), (1, 1)])
    level = world.terrain.surface(world.marks["court"].place)
    squares, colors = [], []
    for square in product(range(-edge, edge + 1), repeat=2):
        code = "f4dba8" if edge in map(abs, square) else ("fff5d8", "e2b070")[sum(square) % 2]
        places = [world.court_place(*at) for at in square + corners / 2]
        squares.append(np.array(places) * (level + 0.03))
        colors.append((*rgb(code) * random.uniform(0.96, 1), 1))
    return faceted(masonry(shapes.quads(np.array(squares), colors)), 0)


BUILDERS: dict[str, Builder] = {
    "lighthouse": _lighthouse,
    "pyramid": _pyramid,
    "windmill": _windmill,
    "goal": _goal,
    "hive": _hive,
    "menhir": _menhir,
    "lintel": _lintel,
    "cairn": _cairn,
    "snowman": _snowman,
    "lantern": _lantern,
}
