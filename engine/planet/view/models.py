"""What stands on the planet, as toys. Each has its foot at the origin."""

from functools import cache

import numpy as np

from engine.render import shapes
from engine.render.mesh import COLOR, POSITION, Mesh, joined
from engine.render.painting import rgb
from engine.render.shapes import block, egg, painted
from engine.render.space import pose

TALL_PROPS = {  # The height and the girth of each that could block a view.
    "oak": (4.2, 1.7),
    "blossom": (4.0, 1.7),
    "pine": (4.6, 1.4),
    "palm": (4.0, 1.5),
    "lighthouse": (9.0, 1.5),
    "pyramid": (3.6, 2.6),
    "menhir": (2.6, 0.7),
}
LAMP_HEIGHTS = {"lantern": 1.42, "lighthouse": 7.45}
FLOWERS = ("ffffff", "ffd84a", "ff8fb0", "b79cff", "ff6b57")


def _shaded(mesh: Mesh, low: float, high: float, darkest: float = 0.74) -> Mesh:
    """Return the mesh, darkened toward the bottom, where less of the sky reaches."""
    share = ((mesh.vertices[:, POSITION][:, 1:2] - low) / (high - low)).clip(0, 1)
    mesh.vertices[:, COLOR][:, :3] *= darkest + (1 - darkest) * share * (1, 1, 0.9)
    return mesh


def _trunk(height: float) -> Mesh:
    return painted("8a5a3a", shapes.lathe([(0.18, height), (0.24, 0.5), (0.44, -0.35)], 7))


def _round_tree(code: str) -> Mesh:
    def crown(rings: int, sides: int) -> Mesh:
        balls = [shapes.ball(rings, sides).moved(pose((0, 3.0, 0), scale=1.25))]
        lesser = {(0.85, 2.35, 0.25): 0.85, (-0.7, 2.3, 0.5): 0.8, (-0.15, 2.4, -0.85): 0.85}
        bough = shapes.ball(rings - 1, sides - 2)
        balls += [bough.moved(pose(at, scale=radius)) for at, radius in lesser.items()]
        return joined([_shaded(painted(code, *balls), 1.5, 4.0), _trunk(2.2)])

    return crown(9, 14).with_draft(crown(6, 9))


def _pine() -> Mesh:
    tiers = []
    for y, r in ((0.9, 1.35), (1.85, 1.05), (2.7, 0.75)):
        outline = [(0, y + 1.9), (r * 0.5, y + 0.85), (r, y + 0.12), (r * 0.8, y), (0, y + 0.2)]
        tiers.append(shapes.lathe(outline, 9))
    return joined([_shaded(painted("48ad78", *tiers), 0.6, 4.2), _trunk(1.2)])


def _palm() -> Mesh:
    stem = shapes.curve([(0, -0.3, 0), (0, 1.5, 0), (0.2, 2.6, 0), (0.6, 3.4, 0)], 5)
    arc = shapes.curve([(0, 0, 0), (0, 0.7, 0.6), (0, 0.6, 1.4), (0, -0.35, 1.8)], 6)
    widths = np.array([0.05, 0.25, 0.36, 0.34, 0.22, 0.02])
    leaf = shapes.tube(arc, widths, 4).moved(pose(scale=(1.2, 0.75, 1)))
    leaves = [leaf.moved(pose(stem[-1], yaw=60 * n, pitch=12 * (n % 2))) for n in range(6)]
    trunk = shapes.tube(stem, np.linspace(0.28, 0.15, 5), 6, (0, 0, 1))
    return joined([painted("b98a58", trunk), painted("58b85a", *leaves)])


def _boulder(radii: tuple[float, float, float], lift: float, code: str) -> Mesh:
    points = shapes.directions(6, 9)
    bumps = 1 + 0.1 * np.sin(5 * points[..., :1] + 3 * points[..., 2:])
    skin = shapes.surface(np.sign(points) * abs(points) ** 0.75 * bumps * radii + (0, lift, 0))
    return _shaded(painted(code, skin), 0, 2 * lift + 0.3, 0.7)


def _lighthouse() -> Mesh:
    heights, radii = np.linspace(6.6, -0.6, 7), np.linspace(0.75, 1.3, 7)
    outline, codes = np.stack([radii, heights], -1), ("e8483e", "fdf6ea")
    bands = [painted(codes[n % 2], shapes.lathe(outline[n : n + 2], 18)) for n in range(6)]
    gallery = shapes.lathe([(0, 6.85), (1.15, 6.85), (1.18, 6.7), (0.75, 6.4)], 18)
    roof = shapes.lathe([(0, 9.0), (0.5, 8.45), (0.95, 8.05), (0, 8.05)], 18)
    post = block(0.08, 0.08, 6.8, 8.1)
    posts = [post.moved(pose(yaw=60 * n) @ pose((0.62, 0, 0))) for n in range(6)]
    rail = shapes.ring(1.1, 0.04, 18, 4).moved(pose((0, 7.25, 0)))
    door_and_windows = ((0.5, 1.16, 2), (3.6, 0.92, 1), (5.9, 0.75, 1))
    openings = [egg((0, y, z), (0.2 * s, 0.32 * s, 0.12)) for y, z, s in door_and_windows]
    trim = painted("34455e", gallery, rail, *posts, *openings)
    return joined([*bands, trim, painted("e8483e", roof)])


def _pyramid() -> Mesh:
    steps = []
    for n, code in enumerate(("eccb8b", "e2bd79") * 3):
        width, bottom = 4.7 - 0.6 * n, 0.45 * n if n else -0.6
        steps.append(painted(code, block(width, width, bottom, 0.45 * n + 0.45, 0.94)))
    door = painted("4a3320", block(0.7, 0.9, 0, 0.95, 0.8).moved(pose((0, 0, 1.95))))
    return joined([*steps, door, painted("ffd04e", block(1.2, 1.2, 2.7, 3.6, 0))])


def _lantern() -> Mesh:
    post = shapes.lathe([(0.04, 1.2), (0.05, 0.35), (0.14, 0.2)], 8)
    tray = shapes.lathe([(0, 1.25), (0.21, 1.24), (0.21, 1.2), (0.04, 1.12)], 4)
    roof = shapes.lathe([(0, 1.84), (0.05, 1.74), (0.32, 1.62), (0.3, 1.59), (0, 1.59)], 4)
    bar = shapes.lathe([(0.02, 1.6), (0.02, 1.23)], 4)
    bars = [bar.moved(pose(yaw=90 * n) @ pose((0, 0, 0.2))) for n in range(4)]
    return painted("4b3226", post, tray, roof, *bars)


@cache
def prop(kind: str) -> Mesh:
    return {
        "oak": lambda: _round_tree("7cc84e"),
        "blossom": lambda: _round_tree("ffb0d4"),
        "pine": _pine,
        "palm": _palm,
        "rock": lambda: _boulder((0.62, 0.5, 0.52), 0.2, "b4b2bd"),
        "menhir": lambda: _boulder((0.46, 1.25, 0.32), 0.95, "aeb0c0"),
        "lighthouse": _lighthouse,
        "pyramid": _pyramid,
        "lantern": _lantern,
    }[kind]()


@cache
def lamp(kind: str) -> Mesh:
    """Return the part of a lantern or a lighthouse that shines."""
    middle = LAMP_HEIGHTS[kind]
    if kind == "lighthouse":
        return painted("ffe2a0", egg((0, middle, 0), (0.5, 0.58, 0.5)))
    heights = middle + np.array([0.18, -0.04, -0.18])
    glow = np.array([(*rgb(code), 1) for code in ("ffb347", "fff3c4", "ffc65c")])[:, None]
    return shapes.surface(shapes.revolved([(0.19, y) for y in heights], 4), color=glow)


@cache
def tuft(variety: int) -> Mesh:
    """Return blades of grass, with a flower among them in the first few varieties."""
    blade = np.array([(-0.05, 0, 0), (0.05, 0, 0), (0, 0.3, 0.12)])
    greens = [(*rgb(code), 1) for code in ("4c9a42", "4c9a42", "8fcb5c")]
    blades = Mesh.of(blade, np.array([(0, 1, 2), (2, 1, 0)]), color=greens)
    parts = [blades.moved(pose(yaw=120 * n + 20) @ pose((0, 0, 0.04))) for n in range(3)]
    if variety < len(FLOWERS):
        turn = np.linspace(0, 2 * np.pi, 10, endpoint=False)
        reach = 0.15 - 0.06 * (np.arange(10) % 2)
        rim = np.stack([reach * np.sin(turn), 0.3 + 0 * turn, reach * np.cos(turn)], -1)
        fan = np.array([(10, n, (n + 1) % 10) for n in range(10)])
        colors = [(*rgb(FLOWERS[variety]), 1)] * 10 + [(*rgb("ffb62e"), 1)]
        parts.append(Mesh.of(np.vstack([rim, (0, 0.28, 0)]), fan, color=colors))
    return joined(parts)


@cache
def cloud() -> Mesh:
    centres = (0, 0, 0), (1.4, -0.25, 0.2), (-1.35, -0.2, -0.1), (0.3, -0.3, 0.9)
    puffs = zip(centres, (1.25, 0.9, 0.95, 0.8), strict=True)
    return joined(egg(at, (r, 0.72 * r, r)) for at, r in puffs)


@cache
def bone() -> Mesh:
    knobs = [egg((x, y, 0), (0.13, 0.13, 0.13)) for x in (-0.33, 0.33) for y in (-0.09, 0.09)]
    return painted("fff6e0", egg((0, 0, 0), (0.42, 0.09, 0.09)), *knobs)


@cache
def hole() -> Mesh:
    rim = shapes.lathe([(0.25, 0.05), (0.4, 0.17), (0.55, 0.1), (0.7, -0.2)], 10)
    bottom = shapes.lathe([(0, 0.06), (0.27, 0.06)], 10)
    return joined([painted("8a5f3a", rim), painted("3d2818", bottom)])


@cache
def ball() -> Mesh:
    whole = shapes.directions(10, 18)
    gores = [whole[:, 3 * n : 3 * n + 4] for n in range(6)]
    codes = ("ff5548", "ffffff", "3d8bff", "ffffff", "ffd23d", "ffffff")
    return joined(painted(code, shapes.surface(g, g)) for code, g in zip(codes, gores, strict=True))


@cache
def trophy(level: int) -> Mesh:
    """Return a cup of bronze, silver or gold, which is taller for each level."""
    cup = [(0, 1.3), (0.5, 1.75), (0.58, 1.78), (0.52, 1.25), (0.12, 0.85), (0.1, 0.5), (0.36, 0.3)]
    ring = shapes.ring(0.26, 0.06, 10, 4)
    handles = [ring.moved(pose((x, 1.38, 0), pitch=90)) for x in (-0.62, 0.62)]
    metal = "d9905a" if level < 4 else "dde4ee" if level < 8 else "ffcf45"
    base = painted("4b3226", block(0.95, 0.95, 0, 0.3))
    whole = joined([painted(metal, shapes.lathe(cup, 14), *handles), base])
    return whole.moved(pose(scale=1.05 + 0.07 * level))
