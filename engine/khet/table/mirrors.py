"""The pieces with mirrors: the pyramid, the djed, the scarab and the Eye of Horus.

Each is read by its outline alone, as in a diagram: a triangle or a bar. The glass has a level top,
which is a straight diagonal from every seat, and it casts a wedge of light the way that it faces.
"""

import numpy as np

from engine.khet.pieces import Color
from engine.khet.table.carving import (
    BODY,
    INK,
    LAPIS,
    PLINTH,
    SHADE,
    Model,
    grounded,
    inset,
    mirrored,
    plinth,
    shadow,
)
from engine.render import shapes
from engine.render.mesh import COLOR, POSITION, UV, Mesh, both_sides, joined
from engine.render.painting import blend, rgb
from engine.render.shapes import egg, painted, prism
from engine.render.space import pose

# The foot and the top of the glass. The Eye's is of another colour, as it lets light through.
MIRROR, HALF_MIRROR = ("2cc0ff", "c4ffff"), ("e030ff", "ff96ff")
GLASS_TOP = 0.52
_TRIANGLE = mirrored([(1.04, 0.07), (1.11, 0.0), (0.03, -1.1)])
_BAR = mirrored([(0.7, 0.4), (1.08, 0.04), (1.08, -0.04), (0.7, -0.4)])


def _glass(foot: float, top: float, bottom: float, tints: tuple[str, str]) -> Mesh:
    """Return a pane that reaches so far to each side at its foot and at its top."""
    low, high = (mirrored([(x, z), (x, -z)]) for x, z in ((foot, 0.11), (top, 0.085)))
    pane = prism(low, high, bottom, GLASS_TOP)
    x, y, _ = pane.vertices[:, POSITION].T
    rise = (y - bottom) / (GLASS_TOP - bottom)
    pane.vertices[:, UV] = np.stack([0.5 + 0.5 * x, 1 - rise], -1)
    pane.vertices[:, COLOR][:, :3] = blend(rgb(tints[0]), rgb(tints[1]), rise)
    return pane


def _pool(tints: tuple[str, str], start: float, strength: float) -> Mesh:
    """Return the wedge of light that glass casts on its square, toward +z."""
    corners = np.array(
        [(start - 1.13, 0.025, start), (0, 0.025, 1.13), (1.13 - start, 0.025, start)]
    )
    light = np.outer([1, 0.3, 1], (*rgb(tints[0]), 1)) * strength
    return Mesh.of(corners, np.array([(0, 1, 2)]), color=light)


def pyramid(color: Color) -> Model:
    """Return a three-sided step pyramid with a mirror along its longest side."""
    base, rise = np.array([(0.98, -0.02), (0, -1.0), (-0.98, -0.02)]), 0.21
    steps = [
        prism(inset(base, 0.088 * tier), inset(base, 0.088 * tier + 0.04), low, low + rise)
        for tier, low in enumerate(PLINTH + rise * np.arange(3))
    ]
    summit = inset(base, 0.25)
    cap = prism(summit, 0 * summit + (0, -0.43), PLINTH + 3 * rise, 1.1)
    low, high = (mirrored([(x, 0.02), (x, -0.05)]) for x in (0.95, 0.84))
    backing = painted(LAPIS, prism(low, high, PLINTH, GLASS_TOP - 0.01))
    # The gold is a band and not the tip, which on the far row would vanish against the frame.
    *lower, band = steps
    stone = joined([plinth(BODY[color], _TRIANGLE), painted(BODY[color], *lower, cap), backing])
    ground = joined([shadow(_TRIANGLE), _pool(MIRROR, 0.2, 0.42)])
    glass = _glass(0.92, 0.84, 0, MIRROR).moved(pose((0, 0, 0.09)))
    post = shapes.lathe([(0, GLASS_TOP + 0.04), (0.09, GLASS_TOP), (0.1, 0)], 8)
    posts = both_sides(post.moved(pose((0.92, 0, 0.04), roll=9)))
    return Model(grounded(stone, 0.4), joined([band, posts]), ground, glass)


def _two_sided(color: Color, stone: Mesh, gold: Mesh, tints: tuple[str, str] = MIRROR) -> Model:
    pool = _pool(tints, 0.4, 0.3 if tints is MIRROR else 0.5)
    ground = joined([shadow(_BAR), pool, pool.moved(pose(yaw=180))])
    return Model(
        joined([plinth(BODY[color], _BAR), stone]), gold, ground, _glass(0.72, 0.72, PLINTH, tints)
    )


def djed(color: Color) -> Model:
    """Return a two-sided mirror between two ribbed pillars."""
    ribs = [
        (r, y - d) for y in (0.6, 0.49, 0.38) for r, d in ((0.13, 0), (0.22, 0.035), (0.13, 0.08))
    ]
    pillar = shapes.lathe([(0, 0.6), *ribs, (0.16, 0.22), (0.22, PLINTH)], 12)
    pillars = painted(BODY[color], both_sides(pillar.moved(pose((0.76, 0, 0)))))
    return _two_sided(color, pillars, both_sides(egg((0.76, 0.6, 0), (0.11, 0.08, 0.11))))


def _posts() -> Mesh:
    post = shapes.lathe([(0, 0.64), (0.09, 0.62), (0.13, 0.55), (0.1, 0.46), (0.15, PLINTH)], 10)
    return both_sides(post.moved(pose((0.76, 0, 0))))


def scarab(color: Color) -> Model:
    """Return a beetle that walks along the top of a two-sided mirror, rolling the sun."""
    shell = both_sides(egg((0.11, 0.1, -0.2), (0.2, 0.19, 0.36)))
    front = [egg((0, 0.1, 0.16), (0.26, 0.17, 0.17)), egg((0, 0.08, 0.34), (0.14, 0.1, 0.11))]
    legs = [egg((0.3, -0.02, z), (0.15, 0.04, 0.04), roll=-35) for z in (-0.36, -0.1, 0.18)]
    gold = joined([egg((0, 0.1, 0.55), (0.14, 0.14, 0.14)), both_sides(joined(legs))])
    beetle = joined([painted(BODY[color], shell), painted(SHADE[color], *front)])
    perch = pose((0, GLASS_TOP, 0), yaw=90, scale=0.5)  # Small, so that glass shows all round.
    stone = joined([beetle.moved(perch), painted(BODY[color], _posts())])
    return _two_sided(color, stone, gold.moved(perch))


def eye_of_horus(color: Color) -> Model:
    """Return violet glass under an eye, which looks up so that every seat sees it."""
    along = np.linspace(-1, 1, 11)
    lid = np.stack([0.52 * along, 0 * along + 0.04, 0.27 * (1 - along**2)], -1)
    upper = shapes.tube(lid, np.full(11, 0.055), 6, (0, 1, 0))
    parts = [
        painted("ffffff", egg((0, 0, 0), (0.47, 0.12, 0.26))),
        painted("8a1fd0", egg((0, 0.08, 0), (0.201, 0.08, 0.201))),
        painted(INK, egg((0, 0.13, 0), (0.1, 0.05, 0.1))),
    ]
    perch = pose((0, GLASS_TOP + 0.03, 0), scale=0.8)
    stone = joined([joined(parts).moved(perch), painted(BODY[color], _posts())])
    lids = joined([upper, upper.moved(pose(yaw=180))]).moved(perch)
    return _two_sided(color, stone, lids, HALF_MIRROR)
