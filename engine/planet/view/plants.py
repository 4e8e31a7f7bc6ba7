"""Trees, bushes and rocks. Each is a list of parts, with its foot at the origin.

`detail` is 0, 1 or 2. A part is roughly convex, since its shadow is drawn as its outline.
"""

from collections.abc import Callable
from functools import cache

import numpy as np

from engine.planet.view.modelling import (
    SNOW,
    around,
    blossom,
    exposed,
    graded,
    hewn,
    is_buried,
    leaves,
    two_sided,
)
from engine.planet.view.palettes import Palette, Ramp
from engine.planet.view.prop_grain import grained, stony
from engine.render import shapes
from engine.render.mesh import COLOR, NORMAL, POSITION, UV, Mesh, both_sides, joined
from engine.render.painting import rgb
from engine.render.shapes import egg, painted
from engine.render.space import Array, Vector, pose, unit

Builder = Callable[[Palette, int], list[Mesh]]
BARK = ("6b452f", "9a6a44")
STUMP_HEIGHT = 0.24  # Low enough to hide only the dog's paws.
FRONDS, _PALM_TOP = 8, (0.8, 4.7, 0)  # A palm's fronds are the last of its parts.
FOLIAGE = {
    "blossom": ("e06fa6", "ffdbe9"),
    "maple": ("a82c2c", "ff7a3c"),
    "birch": ("d1952a", "ffe666"),
}
# The middle and the radius of each lump of a crown.
_BROAD = np.array(
    [
        (0, 4.35, 0, 1.4),
        (1.2, 3.55, 0.3, 1.05),
        (-1.05, 3.4, 0.75, 1.0),
        (-0.6, 3.7, -1.1, 1.1),
        (0.25, 3.25, 1.15, 0.85),
        (0.75, 3.3, -0.9, 0.85),
    ]
)
_SLENDER = np.array(
    [
        (-0.2, 5.0, 0.1, 0.9),
        (0.55, 4.25, -0.3, 0.95),
        (-0.6, 3.9, 0.45, 0.95),
        (0.6, 3.2, 0.45, 0.8),
        (-0.3, 3.3, -0.6, 0.85),
    ]
)
_SHRUB = np.array([(0, 0.5, 0, 0.6), (0.45, 0.3, 0.15, 0.42), (-0.35, 0.3, 0.3, 0.44)])


def _crown(lumps: Array, ramp: Ramp, detail: int, leaf: float = 0.4) -> list[Mesh]:
    """Return lumps that are lit partly as one ball, with loose leaves to break their outline."""
    centres, radii, random = lumps[:, :3], lumps[:, 3], np.random.default_rng(1)
    low, high = (centres[:, 1] - radii).min(), (centres[:, 1] + radii).max()
    ball, parts = shapes.ball(*((7, 12), (8, 14), (12, 22))[detail]), []

    for centre, radius in zip(centres, radii, strict=True):
        lump = ball.moved(pose(centre, yaw=90 * centre[1], scale=radius))
        pieces = [grained("leaves", exposed(lump, lumps))]
        if detail:
            out = unit(random.normal(size=(int(10 + 24 * radius**2), 3)))
            out = out[~is_buried(centre + out * radius, lumps).any(1)][:: (5, 1)[detail - 1]]
            # They hang as the painted ones do, but lift their tips.
            across = unit(shapes.cross(out, np.array([0.0, 1, 0])))
            roots, downhill = centre + 0.97 * out * radius, shapes.cross(out, across)
            tips = roots + leaf * unit(downhill + 0.75 * out)
            loose = leaves(roots, tips, 0.32 * leaf * across, out, is_round=detail == 2)
            pieces.append(grained("none", two_sided(loose).tinted((0.95, 0.96, 0.96, 1))))
        part = graded(ramp, joined(pieces), low + 0.1 * radius, high + 0.3 * radius, facing=0.25)
        outward = unit(part.vertices[:, POSITION] - centres.mean(0))
        part.vertices[:, NORMAL] = unit(part.vertices[:, NORMAL] + 0.6 * outward)
        parts.append(part)
    return parts


def _trunk(height: float, girth: float, detail: int, bark: Ramp = BARK) -> list[Mesh]:
    """Return a trunk, and the stump that stays when the rest of the tree fades."""
    sides = (6, 10, 10)[detail]
    flare = [(girth, STUMP_HEIGHT), (1.35 * girth, 0.06), (2.1 * girth, -0.3)]
    roots = shapes.lathe(flare, 10)
    roots.vertices[:, UV] *= 1, 0.12  # Or a whole trunk's bark would be squeezed onto them.
    stump = [graded(bark, grained("bark", roots), -0.3, 1.6)]
    cut = shapes.revolved([(girth * share, STUMP_HEIGHT) for share in (0, 0.76, 0.84, 1)], 10)
    rings = np.array([(*rgb(code), 1) for code in ("d4a56c", "f2d6a6", *2 * bark[:1])])[:, None]
    stump.append(grained("none", shapes.surface(cut, (0, 1, 0), color=rings)))
    bole = shapes.lathe(
        [(0.65 * girth, height), (0.8 * girth, height / 2), (girth, STUMP_HEIGHT)], sides
    )
    return [joined(stump), graded(bark, grained("bark", bole), -0.3, 1.6)]


def _broadleaf(kind: str) -> Builder:
    def build(palette: Palette, detail: int) -> list[Mesh]:
        limb = shapes.curve([(0, 1.5, 0), (0, 2, 0.3), (0, 2.2, 0.8), (0, 3, 0.95)], 3 + detail)
        bough = painted(BARK[1], shapes.tube(limb, np.linspace(0.17, 0.1, len(limb)), 4 + detail))
        crown = _crown(_BROAD, FOLIAGE.get(kind, palette.leaves), detail)
        return [*_trunk(3.2, 0.33, detail), *around(grained("bark", bough), 2, 100), *crown]

    return build


def _birch(palette: Palette, detail: int) -> list[Mesh]:
    scars = [
        egg((0, 0.7 + 0.32 * n, 0.11 - 0.006 * n), (0.12, 0.035, 0.09)).moved(pose(yaw=140 * n))
        for n in range(6 if detail else 0)
    ]
    stump, bole = _trunk(3.0, 0.2, detail, ("b9b0a6", "f7f2e6"))
    bole = grained("none", joined([bole, *(painted("4a4040", scar) for scar in scars)]))
    return [stump, bole, *_crown(_SLENDER, FOLIAGE["birch"], detail)]


def _bush(palette: Palette, detail: int) -> list[Mesh]:
    spots = _SHRUB[0, :3] + 0.6 * unit(np.random.default_rng(2).normal((0, 0.7, 0), 1, (7, 3)))
    berries = shapes.ball(2 + detail, 4 + 2 * detail).moved(pose(scale=0.075)).scattered(spots)
    crown = _crown(_SHRUB, palette.needles if palette.is_snowy else palette.leaves, detail, 0.22)
    if palette.is_snowy:
        caps = (egg((x, y + 0.55 * r, z), (0.82 * r, 0.55 * r, 0.82 * r)) for x, y, z, r in _SHRUB)
        return [joined([*crown, grained("none", graded(SNOW, joined(caps), 0.3, 1.0, 0.4))])]
    return [joined([*crown, painted(palette.flowers[-1], grained("none", berries))])]


def _pine(palette: Palette, detail: int) -> list[Mesh]:
    def skirt(y: float, radius: float, reach: float, furrow: Vector, steps: int = 2) -> Mesh:
        """Return a ring of boughs, each so many steps wide. With more than two, it is round."""
        outline = np.array([(0, 1.9), (0.42, 0.95), (1, 0)])
        outline[2] = outline[1] + (outline[2] - outline[1]) * reach
        sides = 9 * steps
        points = shapes.revolved(outline * (radius, 1) + (0, y), sides)
        notch = 1 - abs(np.sin(np.pi * np.arange(sides + 1) / steps))[:, None]
        points[2] += (points[1] - points[2]) * notch * 0.26 / reach
        normals = unit(points * (1, 0, 1) / radius + (0, 0.6, 0))
        shades = np.ones((*points.shape[:2], 4))
        shades[1:, :, :3] += notch * np.subtract(furrow, 1)
        return shapes.surface(points, normals, color=shades)

    tiers = []
    for y, radius in ((1.3, 1.8), (2.35, 1.5), (3.35, 1.15), (4.3, 0.8)):
        boughs = graded(
            palette.needles[::-1], skirt(y, radius, 1, (0.82, 0.86, 0.9)), y - 0.3, y + 1.5
        )
        rim = boughs.vertices[:, POSITION].reshape(3, -1, 3)[2]
        under = shapes.surface(np.stack([rim, 0 * rim + (0, y + 0.5, 0)]), (0, -1, 0))
        under.vertices[:, UV][:, 1] = 1 - under.vertices[:, UV][:, 1]
        parts = [grained("needles", joined([boughs, painted(palette.needles[0], under)]))]
        if palette.is_snowy:
            snow = skirt(y + 0.08, radius * 1.05, 0.66, (0.84, 0.89, 1), steps=(3, 4, 8)[detail])
            parts.append(grained("none", graded(("ffffff", "c3d3f8"), snow, y + 0.7, y + 1.7)))
        tiers.append(joined(parts))
    return [*_trunk(2.0, 0.3, detail), *tiers]


def _leaflets(count: int) -> tuple[Array, Array, Array]:
    """Return the roots, the tips and the half-widths of those on the right of a palm's frond."""
    rib = shapes.curve([(0, 0, 0), (0, 0.9, 0.7), (0, 0.85, 1.7), (0, -0.1, 2.2)], count + 1)
    ahead, along = unit(np.diff(rib, axis=0)), np.linspace(0.2, 0.97, count)[:, None]
    outward = np.sin(np.pi * along) ** 0.7 * (0.62, -0.3, 0)
    across = unit(ahead - 0.6 * along * outward) * 1.9 / count
    return rib[:-1] - 0.1 * outward, rib[1:] + outward + 0.3 * ahead, across


@cache
def frond_outlines() -> Array:
    """Return a toothed outline of sixteen points for each half of each of a palm's fronds."""
    roots, tips, _ = _leaflets(8)
    notches = np.vstack([roots[1:], tips[-1]]) * (0, 1, 1) + (0.06, 0, 0)
    right = np.stack([notches, tips], 1).reshape(2, 8, 3)
    halves = np.hstack([right, right[:, ::-1] * (-1, 1, 1)])
    return np.vstack([halves @ place[:3, :3].T + place[:3, 3] for place in _frond_places()])


def _frond_places() -> list[Array]:
    return [pose(_PALM_TOP, yaw=137 * n, pitch=22 - 6 * n) for n in range(FRONDS)]


def _palm(palette: Palette, detail: int) -> list[Mesh]:
    stem = shapes.curve([(0, STUMP_HEIGHT, 0), (0, 2, 0), (0.2, 3.4, 0), _PALM_TOP], 12)
    rings, is_top = stem, np.arange(12) % 2
    if detail:  # Each collar of bark flares, and ends sharply where the next begins.
        rings = np.stack([stem[:-1], stem[1:] - (0, 0.02, 0)], 1).reshape(-1, 3)
        is_top = np.arange(len(rings)) % 2
    girths = np.linspace(0.21, 0.13, len(rings)) + 0.04 * is_top
    trunk = shapes.tube(rings, girths, (5, 7, 10)[detail], (0, 0, 1))
    trunk.vertices[:, COLOR].reshape(len(rings), -1, 4)[::2, :, :3] = 0.76
    count = (6, 10, 16)[detail]
    right = leaves(*_leaflets(count), (0.4, 0.9, 0))
    shades = np.array([0.8, 0.86, 1, 1])[:, None]  # Each leaflet lies under the one before it.
    right.vertices.reshape(count, 4, -1)[..., COLOR][..., :3] *= shades
    frond = grained("none", two_sided(graded(("2c9450", "9ce660"), both_sides(right), -0.5, 0.7)))
    nut = painted("8a5a36", egg((0, -0.2, 0.2), (0.17, 0.19, 0.17)))
    nuts = grained("bark", joined(around(nut, 3))).moved(pose(stem[-1]))
    stump = _trunk(1.4, 0.22, detail, ("96693f", "c99a62"))[0]
    return [
        stump,
        painted("d9aa70", grained("bark", trunk)),
        nuts,
        *map(frond.moved, _frond_places()),
    ]


def _cactus(palette: Palette, detail: int) -> list[Mesh]:
    def limb(path: Array, girth: float) -> Mesh:
        tip = path[-1] + np.outer([0.45, 0.75, 0.93, 1], (0, girth, 0))
        radii = girth * np.append(np.ones(len(path)), [0.89, 0.66, 0.36, 0])
        mesh = shapes.tube(spine := np.vstack([path, tip]), radii, (8, 12, 18)[detail])
        steps = np.linalg.norm(np.diff(np.c_[spine, radii], axis=0, prepend=0), axis=1)
        lengths = steps[1:].sum() - steps.cumsum() + steps[0]  # From the tip.
        mesh.vertices[:, UV].reshape(len(spine), -1, 2)[..., 1] = lengths[:, None] / 3.6
        return graded(("a8c8b0", "fffbd8"), grained("ribs", mesh), -0.5, 2.6)

    elbow = shapes.curve([(0, 0, 0.1), (0, 0, 0.9), (0, 0.1, 0.95), (0, 1.0, 0.95)], 5 + 2 * detail)
    arms = [limb(elbow + (0, y, 0), 0.24).moved(pose(yaw=yaw)) for y, yaw in ((1.1, 0), (1.6, 170))]
    bloom = grained("none", two_sided(blossom("ff8fbc", 7, 0.3))).moved(
        pose((0.1, 3.27, 0), roll=-25, scale=(1, 3, 1))
    )
    foot = limb(np.array([(0, -0.3, 0), (0, 0.1, 0)]), 0.36)
    return [foot, limb(np.array([(0, 0, 0), (0, 2.9, 0.0)]), 0.38), *arms, bloom]


def _rock(palette: Palette, detail: int) -> list[Mesh]:
    shape = hewn([(0, 0.8), (0.58, 0.72), (0.93, 0.22), (0.8, -0.4)], 7, 0.17)
    stone = graded(palette.rock, stony(shape), -0.1, 0.8, facing=0.2)
    if not palette.is_snowy:
        return [stone]
    cap = shapes.revolved([(0, 0.88), (0.42, 0.85), (0.68, 0.72), (0.74, 0.5)], 16)
    cap[2:, :, 1] += 0.04 * np.sin(9 * cap[2:, :, 0] + 5 * cap[2:, :, 2])
    return [joined([stone, grained("none", graded(SNOW, shapes.surface(cap), 0.5, 0.8))])]


def _sunflowers(palette: Palette, detail: int) -> list[Mesh]:
    petals = blossom("ffd43b", 9, 0.36)
    petals = two_sided(
        joined([petals, blossom("ffbe2e", 9, 0.37).moved(pose((0, -0.02, 0), yaw=20))])
    )
    seeds = shapes.lathe([(0, 0.09), (0.09, 0.085), (0.17, 0.03)], 14)
    seeds.vertices[:, UV] *= 1, 0.4
    disc = graded(("6a3c1c", "c8883a"), grained("leaves", seeds), 0.1, 0.02)
    head = joined([grained("none", petals), disc]).moved(pose((0, 1.5, 0.12), pitch=58))
    arc = shapes.curve([(0, -0.2, 0), (0, 0.8, 0), (0, 1.3, -0.1), (0, 1.48, 0.08)], 4)
    rib = shapes.curve([(0, 0, 0), (0, 0.2, 0.1), (0, 0.22, 0.4), (0, -0.02, 0.56)], 6)
    widths = np.array([0.01, 0.1, 0.16, 0.15, 0.09, 0])[:, None, None]
    blade = rib[:, None] + widths * np.array([(-1, -0.6, 0), (0, 0, 0), (1, -0.6, 0)])
    shades = [(*rgb(code), 1) for code in ("3f9442", "86d05a", "3f9442")]
    leaf = two_sided(shapes.surface(blade, color=shades))
    blades = [leaf.moved(pose((0, y, 0), yaw=yaw)) for y, yaw in ((0.45, 65), (0.8, -70))]
    stalk = painted("4f9e44", shapes.tube(arc, np.full(4, 0.035), 4))
    plant = joined([head, grained("none", joined([stalk, *blades]))])
    places = ((-0.55, 0.1, 0.85, -20), (0, -0.3, 1.15, 5), (0.55, 0.15, 1.0, 25))
    return [plant.moved(pose((x, 0, z), yaw=yaw, scale=size)) for x, z, size, yaw in places]


BUILDERS: dict[str, Builder] = {
    **{kind: _broadleaf(kind) for kind in ("oak", "blossom", "maple")},
    "birch": _birch,
    "bush": _bush,
    "pine": _pine,
    "palm": _palm,
    "cactus": _cactus,
    "rock": _rock,
    "sunflowers": _sunflowers,
}
