"""Trees, bushes and rocks. Each is a list of parts, with its foot at the origin.

`detail` is 0, 1 or 2. A part is roughly convex, since its shadow is drawn as its outline.
"""

from collections.abc import Callable
from itertools import pairwise

import numpy as np

from engine.planet.view.modelling import SNOW, around, blossom, graded, hewn, leaves, two_sided
from engine.planet.view.palettes import Palette, Ramp
from engine.render import shapes
from engine.render.mesh import COLOR, NORMAL, POSITION, Mesh, joined
from engine.render.shapes import egg, painted
from engine.render.space import Array, Vector, pose, unit

Builder = Callable[[Palette, int], list[Mesh]]
BARK = ("6b452f", "9a6a44")
STUMP_HEIGHT = 0.24  # Low enough to hide only the dog's paws.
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


def _crown(lumps: Array, ramp: Ramp, detail: int, leaf: float = 0.36) -> list[Mesh]:
    """Return lumps that are lit partly as one ball, with loose leaves to break their outline."""
    centres, radii, random = lumps[:, :3], lumps[:, 3], np.random.default_rng(1)
    low, high = (centres[:, 1] - radii).min(), (centres[:, 1] + radii).max()
    ball, parts = shapes.ball(*((6, 10), (8, 13), (12, 22))[detail]), []

    def is_buried(points: Array) -> Array:
        return np.linalg.norm(points[:, None] - centres, axis=-1) < 0.95 * radii

    for centre, radius in zip(centres, radii, strict=True):
        lump = ball.moved(pose(centre, scale=radius))
        is_hidden = is_buried(lump.vertices[:, POSITION])[lump.triangles].all(1).sum(1) > 0
        pieces = [lump.part(~is_hidden)]
        if detail:
            out = unit(random.normal(size=(int(8 + 14 * radius**2), 3)))
            out = out[~is_buried(centre + out * radius).any(1)]
            droop = unit(0.75 * out + 0.45 * random.normal(size=out.shape) - (0, 0.45, 0))
            roots, across = centre + out * radius, unit(shapes.cross(droop, out)) * 0.3 * leaf
            tips = roots + leaf * unit(droop + 0.3 * out)
            pieces.append(two_sided(leaves(roots, tips, across, unit(out + (0, 0.7, 0)))))
        part = graded(ramp, joined(pieces), low + 0.1 * radius, high + 0.3 * radius, facing=0.25)
        outward = unit(part.vertices[:, POSITION] - centres.mean(0))
        part.vertices[:, NORMAL] = unit(part.vertices[:, NORMAL] + 0.6 * outward)
        parts.append(part)
    return parts


def _trunk(height: float, girth: float, detail: int, bark: Ramp = BARK) -> list[Mesh]:
    """Return a trunk, and the stump that stays when the rest of the tree fades."""
    sides = (5, 8, 12)[detail]
    flare = [(girth, STUMP_HEIGHT), (1.35 * girth, 0.06), (2.1 * girth, -0.3)]
    stump = [graded(bark, shapes.lathe(flare, 12), -0.3, 1.6)]
    rings = pairwise((girth * share, STUMP_HEIGHT) for share in (0, 0.4, 0.52, 1))
    codes = "eccb98", "c99a62", "e6c08a"
    stump += [
        painted(code, shapes.lathe(ring, 12)) for code, ring in zip(codes, rings, strict=True)
    ]
    bole = shapes.lathe([(0.65 * girth, height), (0.82 * girth, 1.3), (girth, STUMP_HEIGHT)], sides)
    return [joined(stump), graded(bark, bole, -0.3, 1.6)]


def _broadleaf(kind: str) -> Builder:
    def build(palette: Palette, detail: int) -> list[Mesh]:
        limb = shapes.curve([(0, 1.5, 0), (0, 2, 0.3), (0, 2.2, 0.8), (0, 3, 0.95)], 3 + detail)
        bough = painted(BARK[1], shapes.tube(limb, np.linspace(0.17, 0.1, len(limb)), 4 + detail))
        crown = _crown(_BROAD, FOLIAGE.get(kind, palette.leaves), detail)
        return [*_trunk(3.2, 0.33, detail), *around(bough, 2, 100), *crown]

    return build


def _birch(palette: Palette, detail: int) -> list[Mesh]:
    scars = [
        egg((0, 0.7 + 0.32 * n, 0.11 - 0.006 * n), (0.12, 0.035, 0.09)).moved(pose(yaw=140 * n))
        for n in range(6 if detail else 0)
    ]
    stump, bole = _trunk(3.0, 0.2, detail, ("b9b0a6", "f7f2e6"))
    bole = joined([bole, *(painted("4a4040", scar) for scar in scars)])
    return [stump, bole, *_crown(_SLENDER, FOLIAGE["birch"], detail)]


def _bush(palette: Palette, detail: int) -> list[Mesh]:
    spots = _SHRUB[0, :3] + 0.6 * unit(np.random.default_rng(2).normal((0, 0.7, 0), 1, (7, 3)))
    berries = shapes.ball(2 + detail, 4 + 2 * detail).moved(pose(scale=0.075)).scattered(spots)
    crown = _crown(_SHRUB, palette.leaves, detail, leaf=0.22)
    return [joined([*crown, painted(palette.flowers[-1], berries)])]


def _pine(palette: Palette, detail: int) -> list[Mesh]:
    def skirt(y: float, radius: float, reach: float, furrow: Vector) -> Mesh:
        outline = np.array([(0, 1.9), (0.42, 0.95), (1, 0)])
        outline[2] = outline[1] + (outline[2] - outline[1]) * reach
        points = shapes.revolved(outline * (radius, 1) + (0, y), (12, 18, 18)[detail])
        points[2, ::2] += (points[1, ::2] - points[2, ::2]) * 0.26 / reach  # A ragged hem.
        normals = unit(points * (1, 0, 1) / radius + (0, 0.6, 0))
        shades = np.ones((*points.shape[:2], 4))
        shades[1:, ::2, :3] = furrow  # Between two boughs.
        return shapes.surface(points, normals, color=shades)

    tiers = []
    for y, radius in ((1.3, 1.8), (2.35, 1.5), (3.35, 1.15), (4.3, 0.8)):
        boughs = graded(
            palette.needles[::-1], skirt(y, radius, 1, (0.82, 0.86, 0.9)), y - 0.3, y + 1.5
        )
        under = shapes.lathe([(0.83 * radius, y + 0.27), (0, y + 0.5)], 9)
        pieces = [boughs, painted(palette.needles[0], under)]
        if palette.is_snowy:
            snow = skirt(y + 0.09, radius * 1.04, 0.72, (0.76, 0.83, 0.95))
            # The same shape, lower and in shade, shows under its hem as the snow's thickness.
            edge = skirt(y + 0.01, radius * 1.03, 0.8, (0.9, 0.93, 1))
            pieces += [
                graded(("ffffff", "b9c8ec"), snow, y + 0.5, y + 1.9),
                painted(
                    "a3b6e0", edge.part(np.arange(len(edge.triangles)) >= len(edge.triangles) // 2)
                ),
            ]
        tiers.append(joined(pieces))
    return [*_trunk(2.0, 0.3, detail), *tiers]


def _palm(palette: Palette, detail: int) -> list[Mesh]:
    stem = shapes.curve([(0, STUMP_HEIGHT, 0), (0, 2, 0), (0.2, 3.4, 0), (0.8, 4.7, 0)], 12)
    rings, is_top = stem, np.arange(12) % 2
    if detail:  # Each collar of bark flares, and ends sharply where the next begins.
        rings = np.stack([stem[:-1], stem[1:] - (0, 0.02, 0)], 1).reshape(-1, 3)
        is_top = np.arange(len(rings)) % 2
    girths = np.linspace(0.21, 0.13, len(rings)) + 0.04 * is_top
    trunk = shapes.tube(rings, girths, (5, 7, 10)[detail], (0, 0, 1))
    trunk.vertices[:, COLOR].reshape(len(rings), -1, 4)[::2, :, :3] = 0.76
    rib = shapes.curve(
        [(0, 0, 0), (0, 0.9, 0.7), (0, 0.8, 1.8), (0, -0.4, 2.4)], (5, 9, 13)[detail]
    )
    along = np.linspace(0, 1, len(rib))
    widths = 0.5 * np.sin(np.pi * along**0.7) * (1 - 0.3 * (np.arange(len(rib)) % 2) * bool(detail))
    blade = rib[:, None] + widths[:, None, None] * np.array(
        [(-1, -0.5, 0), (0, 0, 0), (1, -0.5, 0)]
    )
    frond = two_sided(graded(("2c9450", "8fdc5a"), shapes.surface(blade), -0.5, 0.7))
    fronds = [frond.moved(pose(stem[-1], yaw=137 * n, pitch=22 - 6 * n)) for n in range(8)]
    nut = painted("6b452f", egg((0, -0.2, 0.2), (0.17, 0.19, 0.17)))
    nuts = joined(around(nut, 3)).moved(pose(stem[-1]))
    stump = _trunk(1.4, 0.22, detail, ("96693f", "c99a62"))[0]
    return [stump, painted("c99a62", trunk), nuts, *fronds]


def _cactus(palette: Palette, detail: int) -> list[Mesh]:
    def limb(path: Array, girth: float) -> Mesh:
        tip = path[-1] + np.outer([0.45, 0.75, 0.93, 1], (0, girth, 0))
        radii = girth * np.append(np.ones(len(path)), [0.89, 0.66, 0.36, 0])
        mesh = shapes.tube(np.vstack([path, tip]), radii, sides := (8, 14, 14)[detail])
        mesh.vertices[:, COLOR].reshape(-1, sides + 1, 4)[:, ::2, :3] = 0.78  # Its ribs.
        return graded(("3f9460", "8ad07a"), mesh, -0.5, 3)

    elbow = shapes.curve([(0, 0, 0.1), (0, 0, 0.9), (0, 0.1, 0.95), (0, 1.0, 0.95)], 4 + detail)
    arms = [limb(elbow + (0, y, 0), 0.24).moved(pose(yaw=yaw)) for y, yaw in ((1.1, 0), (1.6, 170))]
    bloom = painted("ff6fa5", egg((0.1, 3.3, 0), (0.17, 0.12, 0.17)))
    foot = limb(np.array([(0, -0.3, 0), (0, 0.1, 0)]), 0.36)
    return [foot, limb(np.array([(0, 0, 0), (0, 2.9, 0.0)]), 0.38), *arms, bloom]


def _rock(palette: Palette, detail: int) -> list[Mesh]:
    outline = [(0, 0.78), (0.55, 0.72), (0.82, 0.42), (0.9, 0.05), (0.8, -0.4)]
    stone = graded(palette.rock, hewn(outline, 8), -0.1, 0.8, facing=0.15)
    cap = graded(
        SNOW, shapes.lathe([(0, 0.84), (0.5, 0.81), (0.68, 0.7), (0.66, 0.55)], 16), 0.5, 0.8
    )
    return [joined([stone, cap]) if palette.is_snowy else stone]


def _sunflowers(palette: Palette, detail: int) -> list[Mesh]:
    petals = blossom("ffd43b", 9, 0.36)
    petals = two_sided(
        joined([petals, blossom("ffbe2e", 9, 0.37).moved(pose((0, -0.02, 0), yaw=20))])
    )
    disc = graded(
        ("5a361e", "9a6230"), shapes.lathe([(0, 0.09), (0.11, 0.08), (0.16, 0.03)], 12), 0.1, 0.02
    )
    head = joined([petals, disc]).moved(pose((0, 1.5, 0.12), pitch=58))
    arc = shapes.curve([(0, -0.2, 0), (0, 0.8, 0), (0, 1.3, -0.1), (0, 1.48, 0.08)], 4)
    roots, reach = (
        np.array([(0, 0.5, 0), (0, 0.8, 0)]),
        np.array([(0.5, 0.2, 0.1), (-0.5, 0.2, 0.1)]),
    )
    blades = two_sided(leaves(roots, roots + reach, np.array([0, -0.08, 0.12])))
    plant = joined([head, painted("4f9e44", shapes.tube(arc, np.full(4, 0.035), 4), blades)])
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
