"""What was built on the planet. Each is a list of parts as in plants.py, with its door to +z."""

from functools import cache
from itertools import pairwise, product

import numpy as np

from engine.core.baking import baked
from engine.planet.layout import COURT_SQUARES, PYRAMID_HALF_WIDTH
from engine.planet.view.modelling import SNOW, around, faceted, graded, hewn, two_sided
from engine.planet.view.palettes import Palette
from engine.planet.view.plants import Builder
from engine.planet.view.prop_grain import faced, grained, masonry, stony
from engine.planet.world import World
from engine.render import shapes
from engine.render.mesh import Mesh, both_sides, joined
from engine.render.painting import blend, rgb
from engine.render.shapes import block, egg, lathe, painted
from engine.render.space import Array, Vector, pose

LAMP_HEIGHTS = {"lantern": 1.42, "lighthouse": 11.5}
HUB = (0, 5.5, 2.05)  # Of the windmill's sails.
RED, CREAM, IRON, WOOD, GOLD = "e8503f", "fdf3e0", "34455e", "8a5a3a", "ffd04e"
STONE = ("8c8aa0", "d0cad0")


def _opening(width: float, height: float, code: str, frame: str, strip: str) -> Mesh:
    """Return an arched door or window in its frame, with its sill at the origin."""

    def arch(half: float, below: float, depth: float) -> Mesh:
        turns = np.linspace(0, np.pi, 12)
        top = np.stack([half * np.cos(turns), -height + width / 2 - half * np.sin(turns)], -1)
        outline = [*top, (-half, below), (half, below)]
        return shapes.prism(outline, outline, -0.4, depth).moved(pose(pitch=90))

    surround = painted(frame, grained("none", arch(width / 2 + 0.12, 0.1, 0.06)))
    return joined([surround, painted(code, faced(strip, arch(width / 2, 0, 0.09)))])


def _window(frame: str) -> Mesh:
    bars = block(0.05, 0.04, 0, 0.8), block(0.5, 0.04, 0.42, 0.47)
    cross = grained("none", painted(frame, *bars)).moved(pose((0, 0, 0.1)))
    return joined([_opening(0.5, 0.8, "5f8fc8", frame, "none"), cross])


def _door(code: str, frame: str) -> Mesh:
    hinges = [block(0.7, 0.04, y, y + 0.09).moved(pose((-0.25, 0, 0.1))) for y in (0.45, 1.4)]
    knob = painted(GOLD, shapes.ring(0.09, 0.025, 10, 4).moved(pose((0.36, 1, 0.12), pitch=90)))
    fittings = grained("none", joined([painted(IRON, *hinges), knob]))
    return joined([_opening(1.2, 2.1, code, frame, "planks"), fittings])


def _lighthouse(palette: Palette, detail: int) -> list[Mesh]:
    sides = (16, 24, 36)[detail]
    outline = np.stack([np.linspace(1.25, 2.0, 6), np.linspace(10, 0.4, 6)], -1)
    bands = [painted((RED, CREAM)[n % 2], lathe(outline[n : n + 2], sides)) for n in range(5)]
    plinth = graded(
        STONE, stony(hewn([(0, 0.45), (2.2, 0.45), (2.35, 0.2), (2.4, -0.7)], 14, 0.02)), -0.4, 0.5
    )
    window = _window(CREAM)
    windows = [
        window.moved(pose(yaw=yaw) @ pose((0, y, 2.02 - 0.078 * y), pitch=-4))
        for y, yaw in ((4.9, 0), (8.6, 0), (2.9, 110), (6.7, -110))
    ]
    door = _door("2f6f8f", CREAM).moved(pose((0, 0.45, 2.0), pitch=-3))
    gallery = faceted(lathe([(0, 10.45), (2.0, 10.45), (2.0, 10.25), (1.25, 9.6)], sides))
    balusters = around(block(0.05, 0.05, 10.4, 11.15).moved(pose((1.9, 0, 0))), 14)
    rail = shapes.ring(1.9, 0.05, sides, 4).moved(pose((0, 11.15, 0)))
    mullions = around(block(0.09, 0.09, 10.4, 12.4).moved(pose((1.05, 0, 0))), 6)
    dome = lathe([(0, 13.7), (0.5, 13.5), (1.0, 13.0), (1.2, 12.55), (1.5, 12.35)], sides)
    eaves = painted(
        IRON, lathe([(1.5, 12.35), (0, 12.3)], sides), lathe([(1.1, 10.8), (1.1, 10.4)], sides)
    )
    finial = painted(GOLD, egg((0, 13.85, 0), (0.2, 0.2, 0.2)), block(0.06, 0.06, 13.9, 14.6, 0))
    top = joined([painted(IRON, gallery, rail, *balusters, *mullions), eaves])
    tower = joined([grained("bricks", joined(bands)), *windows, door])
    roof = joined([painted(RED, dome), finial])
    return [plinth, tower, grained("none", top), grained("none", roof)]


def _course(half: float, low: float, high: float, random: "np.random.Generator") -> Mesh:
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
    return graded(("d8c8bc", "ffffff"), faceted(joined(sides)), low, high)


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
    panel = faced("glyphs", block(0.62, 0.06, 0.2, 2.6)).moved(pose((0, 0, 1.09)))
    jamb = joined([faced("blocks", block(0.8, 2.2, -0.3, 2.7)), panel]).moved(pose((1.25, 0, 0)))
    feathers = [
        egg((0.8 - 0.13 * n, 3.1 - 0.12 * n, 1.12), (0.66 - 0.14 * n, 0.075, 0.05), roll=3)
        for n in range(3)
    ]
    sun = painted(RED, egg((0, 2.98, 1.12), (0.22, 0.22, 0.1)))
    portal = [
        painted("ffe8b8", both_sides(jamb), faced("blocks", block(3.5, 2.3, 3.25, 3.6, 1.1))),
        painted("2ab5b8", faced("bricks", block(3.35, 2.24, 2.7, 3.25))),
        painted("6b452f", faced("planks", block(1.9, 2.0, -0.3, 2.7))),
        grained("none", joined([painted(GOLD, both_sides(joined(feathers))), sun])),
    ]
    door = joined(portal).moved(pose((0, sill, half - 1.03)))
    return [*courses, graded(("e8c890", "ffffff"), faced("bricks", cap), 8.7, 10), door]


def _windmill(palette: Palette, detail: int) -> list[Mesh]:
    plinth = graded(STONE, stony(hewn([(0, 0.5), (2.05, 0.5), (2.2, -0.6)], 12, 0.02)), -0.4, 0.5)
    storeys = pairwise(np.linspace((1.35, 5.2), (1.95, 0.5), 3))
    walls = joined(lathe(ends, (12, 18, 28)[detail]) for ends in storeys)
    tower = graded(("ead9bd", CREAM), grained("bricks", walls), 0.5, 3)
    beams = [shapes.ring(r, 0.08, 18, 4).moved(pose((0, y, 0))) for r, y in ((1.65, 2.9), (1.4, 5))]
    window = _window(WOOD)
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
    fittings = joined([door, *windows, grained("planks", painted(WOOD, *beams))])
    return [plinth, joined([tower, fittings]), joined(roof)]


@cache
@baked
def sails() -> Mesh:
    """Return the windmill's sails, which turn about the z axis."""
    slat = faced("planks", block(0.95, 0.05, 0, 0.06))
    slats = slat.scattered(np.array([(0.45, y, 0.03) for y in np.arange(0.9, 3.5, 0.5)]))
    y, x = np.mgrid[3.43:0.93:11j, 0.06:0.9:5j]
    slack = np.arange(11)[:, None] % 2  # The cloth bellies between the slats.
    points = np.dstack([x - 0.07 * slack * x**4, y, -0.13 * slack * np.sin(3 * x)])
    stripes = [(*rgb(code), 1) for code in (CREAM, "ffffff", "ffffff", CREAM, "ead9bd")]
    shades = np.array(stripes) * (1 - 0.1 * (1 - slack[..., None]) * (1, 1.2, 1.5, 0))
    cloth = grained(
        "planks", two_sided(shapes.surface(points, (0, 0, 1), color=shades * (1.17, 1.15, 1.1, 1)))
    )
    sail = joined([painted("a06c44", faced("planks", block(0.14, 0.14, 0, 3.6)), slats), cloth])
    return joined(sail.moved(pose(roll=90 * n)) for n in range(4))


def _hive(palette: Palette, detail: int) -> list[Mesh]:
    turns = np.linspace(-0.15, 1.35, 7)
    coils = zip(0.43 * np.cos(turns), 0.58 + 0.6 * np.sin(turns), strict=True)
    straw = [shapes.ring(r, 0.085, 16, 5).moved(pose((0, y, 0), yaw=200 * y)) for r, y in coils]
    top = grained("straw", joined([*straw, egg((0, 1.22, 0), (0.1, 0.09, 0.1))]))
    skep = graded(("d9a040", "ffe088"), top, 0.3, 1.1, 0.4)
    legs = around(faced("planks", block(0.1, 0.1, -0.2, 0.35)).moved(pose((0.4, 0, 0.4))), 4)
    bench = painted("b07c50", faced("planks", block(1.15, 1.15, 0.33, 0.42)), *legs)
    lip = painted("b87a34", shapes.ring(0.12, 0.03, 12, 4).moved(pose((0, 0.52, 0.53), pitch=90)))
    hole = painted("3b2a22", egg((0, 0.52, 0.5), (0.12, 0.12, 0.04)))
    return [joined([skep, bench, grained("none", joined([hole, lip]))])]


def _menhir(palette: Palette, detail: int) -> list[Mesh]:
    moss = palette.grass[1]
    foot = hewn([(0, 0.42), (0.72, 0.42), (0.8, -0.4)], 7)
    shaft = hewn([(0, 3.8), (0.54, 3.8), (0.62, 2.2), (0.68, 0.3)], 7)
    return [
        graded((moss, STONE[0]), stony(foot), -0.3, 0.4),
        graded(STONE, stony(shaft, is_carved=True), 0.4, 3.6),
    ]


def _lintel(palette: Palette, detail: int) -> list[Mesh]:
    outline = [(0, 2.2), (0.5, 2.15), (0.6, 0.8), (0.58, -0.8), (0.5, -2.15), (0, -2.2)]
    beam = stony(hewn(outline, 6)).moved(pose((0, 3.95, 0), roll=90, scale=(0.8, 1, 1.1)))
    return [graded(STONE, beam, 3.2, 4.3)]


def _cairn(palette: Palette, detail: int) -> list[Mesh]:
    stone = stony(hewn([(0, 0.32), (0.85, 0.26), (1, -0.22), (0, -0.4)], 7))
    heap = ((0.15, 0.95), (0.65, 0.75), (1.05, 0.56), (1.35, 0.38))
    stones = [stone.moved(pose((0, y, 0), yaw=90 * y, scale=(r, 0.5 + r / 2, r))) for y, r in heap]
    along = np.linspace(0, 1, 15)[:, None]
    flag = np.stack(
        np.broadcast_arrays(
            1.7 * along, 3.5 + (1 - along) * (-0.45, 0.45), 0.12 * np.sin(11 * along)
        ),
        -1,
    )
    folds = (0.87 + 0.13 * np.cos(11 * along))[..., None] ** (1, 1, 1, 0)
    pole = joined(
        [
            painted(WOOD, lathe([(0.04, 4), (0.06, 1)], 6)),
            painted(GOLD, egg((0, 4.05, 0), (0.1, 0.1, 0.1))),
        ]
    )
    return [
        graded(STONE, joined(stones), -0.3, 1.5, 0.35),
        grained("none", pole),
        grained("none", painted(RED, two_sided(shapes.surface(flag, (0, 1, 0), color=folds)))),
    ]


def _snowman(palette: Palette, detail: int) -> list[Mesh]:
    """Return a snow cat."""
    ball = shapes.ball(12, 22)
    balls = [ball.moved(pose((0, 0.45, 0), scale=0.68))]
    balls.append(ball.moved(pose((0, 1.4, 0), scale=(0.54, 0.46, 0.48))))
    ear = lathe([(0, 0.38), (0.06, 0.34), (0.16, 0.16), (0.21, -0.05)], 10)
    ear = ear.moved(pose((0.28, 1.68, 0), roll=-22, scale=(1, 1, 0.7)))
    limbs = both_sides(joined([ear, egg((0.26, 0.08, 0.58), (0.19, 0.15, 0.22))]))
    curl = shapes.curve([(0.3, 0.1, -0.4), (1.1, 0, -0.3), (1, 0.4, 0), (0.9, 0.8, 0)], 8)
    tail = shapes.tube(curl, np.full(8, 0.12), 8, (0, 0, 1)), egg(curl[-1], (0.13, 0.13, 0.13))
    snow = graded(SNOW, grained("frost", joined([*balls, limbs, *tail])), -0.6, 1.5, 0.45)
    spots = (-0.2, 1.5, 0.43), (0.2, 1.5, 0.43), (0, 0.7, 0.63), (0, 0.42, 0.68)
    coal = painted("2b2630", *(shapes.ball(6, 10).moved(pose(at, scale=0.065)) for at in spots))
    twig = lathe([(0.006, 0.42), (0.014, 0)], 4)
    twigs = joined(twig.moved(pose((0.2, 1.33, 0.45), roll=roll)) for roll in (-75, -92, -109))
    carrot = lathe([(0, 0.3), (0.05, 0.15), (0.07, 0)], 8).moved(pose((0, 1.36, 0.45), pitch=90))
    face = joined([coal, painted(WOOD, both_sides(twigs)), painted("ff8a2e", carrot)])
    scarf = shapes.ring(0.39, 0.11, 20, 6).moved(pose((0, 1.04, 0)))
    scarf = painted(RED, scarf, egg((0.28, 0.8, 0.54), (0.11, 0.28, 0.06), pitch=-30))
    return [joined([snow, grained("none", face), grained("straw", scarf)])]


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
    shaft = [(0.08, 1.14), (0.04, 1.05), (0.05, 0.5), (0.085, 0.45), (0.06, 0.36), (0.15, 0.2)]
    tray = lathe([(0, 1.25), (0.23, 1.24), (0.23, 1.2), (0.04, 1.12)], 4)
    roof = lathe([(0.04, 1.82), (0.14, 1.69), (0.33, 1.62), (0.31, 1.58), (0, 1.59)], 4)
    bars = around(lathe([(0.02, 1.6), (0.02, 1.23)], 4).moved(pose((0, 0, 0.2))), 4)
    cage = graded(("3d281f", "8a5c3c"), faceted(joined([tray, roof, *bars])), 1.3, 2.4, 0.4)
    knob = painted("e0a840", egg((0, 1.85, 0), (0.055, 0.055, 0.055)))
    return [graded(("3d281f", "8a5c3c"), lathe(shaft, 8), -1, 3, 0.8), joined([cage, knob])]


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
    return faceted(masonry(shapes.quads(np.array(squares), colors)))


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
