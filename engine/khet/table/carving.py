"""The Egyptian pieces. Each stands on y = 0 and faces +z, with its mirror or shield."""

from functools import cache
from itertools import cycle, pairwise

import numpy as np

from engine.khet.pieces import Color, Kind
from engine.khet.table.layout import BEAM_HEIGHT
from engine.render import shapes
from engine.render.mesh import Mesh, both_sides, joined
from engine.render.shapes import block, egg, painted, prism
from engine.render.space import Array, pose

BODY = {Color.SILVER: "dfe5ee", Color.RED: "d8382c"}
SHADE = {Color.SILVER: "9aa7bb", Color.RED: "92201e"}
GOLD, LAPIS, INK, GLASS = "f5c04e", "2446a0", "17131c", "b8f8ff"
INLAY = "1f9fc0"
PLINTH = 0.16
OBELISK_STEP = 1.3  # How far above the first the second of a stack stands.
HALF_DIAGONAL = 1.16

Three = tuple[float, float, float]


def _plinth(color: Color) -> Mesh:
    return painted(BODY[color], block(1.76, 1.76, 0, PLINTH, 0.94)).tinted((0.86, 0.86, 0.88, 1))


def _wedge(side: int, size: float) -> Array:
    """Return half of a square that stands on its corner: the half toward +z, or toward -z."""
    return np.array([(-1, 0), (0, 1), (1, 0)]) * side * size


def _inlay(side: int) -> Mesh:
    """Return the glass in the plinth, which shows a mirror's side even when it faces away."""
    outline = _wedge(side, HALF_DIAGONAL - 0.34) + (0, 0.08 * side)
    return painted(INLAY, prism(outline, outline, PLINTH, PLINTH + 0.02))


def _pyramid(color: Color) -> Mesh:
    """Return a stepped pyramid cut in half. The cut is the mirror."""
    height, tiers = 1.12, 4
    parts = [_plinth(color).moved(pose(yaw=45)), _inlay(1)]
    for tier in range(tiers):
        size, low = HALF_DIAGONAL * (1 - tier / tiers), PLINTH + height * tier / tiers
        top = _wedge(-1, size - 0.1 if tier < tiers - 1 else 0)
        code = GOLD if tier == tiers - 1 else BODY[color]
        parts.append(painted(code, prism(_wedge(-1, size), top, low, low + height / tiers)))
    base, tip = np.array([(-1.15, -0.09), (-1.15, 0.07), (1.15, 0.07), (1.15, -0.09)]), (0.2, 1)
    return joined([*parts, painted(GLASS, prism(base, base * tip, PLINTH, PLINTH + height + 0.1))])


def _two_way_mirror(color: Color) -> list[Mesh]:
    frame = painted(GOLD, block(1.9, 0.14, PLINTH, 1.2))
    return [_plinth(color).moved(pose(yaw=45)), _inlay(1), _inlay(-1), frame]


def _djed(color: Color) -> Mesh:
    """Return two ribbed pillars and a lintel."""
    shaft = [(0, 1.45), (0.15, 1.45), (0.15, 1.4), (0.16, 0.5), (0.25, PLINTH)]
    ribs = [block(0.36, 0.4, y, y + 0.08) for y in (0.9, 1.08, 1.26)]
    pillar = joined([painted(BODY[color], shapes.lathe(shaft, 10)), painted(BODY[color], *ribs)])
    lintel = painted(BODY[color], block(1.7, 0.22, 1.2, 1.32))
    sun = painted(GOLD, egg((0, 1.36, 0), (0.2, 0.14, 0.15)))
    pillars = both_sides(pillar.moved(pose((0.86, 0, 0))))
    return joined([*_two_way_mirror(color), pillars, lintel, sun])


def _scarab(color: Color) -> Mesh:
    """Return a beetle that rides along the top of the mirror, rolling the sun."""
    shell = both_sides(egg((0.16, 0.2, -0.3), (0.26, 0.27, 0.56)))
    front = [egg((0, 0.2, 0.27), (0.36, 0.23, 0.24)), egg((0, 0.16, 0.54), (0.2, 0.14, 0.16))]
    legs = [egg((0.4, 0.02, z), (0.2, 0.05, 0.05), roll=-35) for z in (-0.5, -0.1, 0.3)]
    sun = egg((0, 0.2, 0.85), (0.21, 0.21, 0.21))
    gilding = painted(GOLD, sun, both_sides(joined(legs)))
    beetle = joined([painted(BODY[color], shell), painted(SHADE[color], *front), gilding])
    beetle = beetle.moved(pose((0, 1.2, 0), yaw=90, scale=0.72))
    post = block(0.24, 0.34, PLINTH, 1.26).moved(pose((0.98, 0, 0)))
    return joined([*_two_way_mirror(color), painted(BODY[color], both_sides(post)), beetle])


def _obelisk(color: Color) -> Mesh:
    foot = painted(BODY[color], block(1.25, 1.25, 0, 0.16, 0.92))
    shaft = painted(BODY[color], block(0.82, 0.82, 0.16, 1.65, 0.66))
    band = painted(LAPIS, block(0.81, 0.81, 0.36, 0.48, 0.97))
    return joined([foot, shaft, band, painted(GOLD, block(0.55, 0.55, 1.65, 2.1, 0))])


def _royal_head(color: Color) -> Mesh:
    """Return a gold mask in a striped headcloth, with its chin at the origin."""
    widths = np.array([0.6, 0.69, 0.72, 0.68, 0.62, 0.54, 0.43, 0.24])
    heights = np.array([-0.2, 0, 0.17, 0.34, 0.5, 0.65, 0.78, 0.86])
    outline = np.array(
        [(-1, -0.05), (-0.85, 0.14), (0.85, 0.14), (1, -0.05), (0.5, -0.42), (-0.5, -0.42)]
    )
    layers = zip(pairwise(widths), pairwise(heights), cycle((BODY[color], LAPIS)))
    stripes = [
        painted(code, prism(outline * (below, 1), outline * (above, 1), low, high))
        for (below, above), (low, high), code in layers
    ]
    lappet = block(0.24, 0.12, -0.55, 0.05, 1.2).moved(pose((0.36, 0, 0.3), pitch=-16))
    face = [egg((0, 0.4, 0.16), (0.35, 0.43, 0.33)), egg((0, 0.34, 0.48), (0.05, 0.1, 0.06))]
    cobra = egg((0, 0.9, 0.42), (0.07, 0.16, 0.06))
    eye = egg((0.15, 0.47, 0.43), (0.1, 0.05, 0.05), roll=8)
    pupil = egg((0.14, 0.47, 0.455), (0.045, 0.045, 0.04))
    brow = egg((0.16, 0.55, 0.42), (0.13, 0.022, 0.05), roll=-6)
    lips = egg((0, 0.19, 0.43), (0.09, 0.018, 0.04))
    cloth = painted(BODY[color], both_sides(lappet), egg((0, 0.72, -0.02), (0.47, 0.3, 0.48)))
    mask, whites = painted(GOLD, *face, cobra), painted("ffffff", both_sides(eye))
    features = painted(INK, both_sides(pupil), both_sides(brow), lips)
    beard = painted(LAPIS, block(0.16, 0.13, -0.3, 0.06, 0.7).moved(pose((0, 0, 0.36))))
    return joined([*stripes, cloth, mask, whites, features, beard])


def _pharaoh(color: Color) -> Mesh:
    shoulders = [(0, 1.62), (0.3, 1.6), (0.62, 1.42), (0.7, 1.15)]
    robe = [*shoulders, (0.52, 0.7), (0.56, 0.4), (0.7, PLINTH)]
    collar = [(0.2, 1.66), (0.45, 1.57), (0.66, 1.43), (0.72, 1.25)]
    slim = pose(scale=(1, 1, 0.68))
    sceptre = block(0.08, 0.08, -0.42, 0.42).moved(pose((0, 0.95, 0.49), roll=42))
    head = _royal_head(color).moved(pose((0, 1.72, 0.02), pitch=-24, scale=1.18))
    body = painted(BODY[color], shapes.lathe(robe, 16).moved(slim))
    regalia = painted(GOLD, shapes.lathe(collar, 16).moved(slim), both_sides(sceptre))
    return joined([_plinth(color), body, regalia, head])


def _anubis(color: Color) -> Mesh:
    """Return a jackal behind a tall shield."""
    ear = block(0.26, 0.16, 0, 0.72, 0.08).moved(pose((0.2, 1.78, -0.28), roll=-9))
    snout = block(0.34, 0.3, 0, 0.7, 0.42).moved(pose((0, 1.62, -0.05), pitch=94))
    trunk = [egg((0, 0.72, -0.25), (0.48, 0.7, 0.48)), egg((0, 1.66, -0.18), (0.32, 0.3, 0.35))]
    neck = egg((0, 1.28, -0.22), (0.36, 0.2, 0.36))
    eyes = both_sides(egg((0.19, 1.79, 0.05), (0.08, 0.045, 0.07)))
    shield = [block(1.5, 0.16, PLINTH, 1.18, 0.9), egg((0, 0.72, 0.08), (0.24, 0.24, 0.1))]
    jackal = painted(BODY[color], *trunk, snout), painted(GOLD, both_sides(ear))
    details = painted(LAPIS, neck), painted(INK, eyes, egg((0, 1.6, 0.66), (0.09, 0.08, 0.07)))
    guard = painted(GOLD, *shield).moved(pose((0, 0, 0.68)))
    return joined([_plinth(color), *jackal, *details, guard])


def _lens(at: Three) -> Mesh:
    rim = painted(GOLD, shapes.ring(0.2, 0.06, 12, 4).moved(pose(at, pitch=90)))
    return joined([rim, painted("ff3b24", egg(at, (0.18, 0.18, 0.12)))])


def _sphinx(color: Color) -> Mesh:
    trunk = [egg((0, 0.48, -0.25), (0.42, 0.38, 0.6)), egg((0, 0.68, 0.12), (0.42, 0.55, 0.36))]
    paw = egg((0.33, 0.3, 0.45), (0.16, 0.15, 0.42))
    haunch = egg((0.4, 0.38, -0.45), (0.22, 0.26, 0.36))
    head = _royal_head(color).moved(pose((0, 1.25, 0.1), scale=0.78))
    lion = painted(BODY[color], *trunk, both_sides(joined([paw, haunch])))
    pointer = prism(_wedge(1, 0.5), _wedge(1, 0.5), PLINTH, PLINTH + 0.05)
    aim = painted(GOLD, pointer.moved(pose((0, 0, 0.45))))
    return joined([_plinth(color), aim, lion, head, _lens((0, BEAM_HEIGHT, 0.5))])


@cache
def emitter(color: Color) -> Mesh:
    """Return the laser in the frame, where there is no sphinx."""
    housing = painted(BODY[color], block(0.95, 1.0, 0, 1.1, 0.8))
    cap = painted(GOLD, block(0.82, 0.86, 1.1, 1.55, 0))
    return joined([housing, cap, _lens((0, BEAM_HEIGHT, 0.45))])


@cache
def stonework(kind: Kind, color: Color, *, is_djed: bool = False) -> Mesh:
    carve = {
        Kind.PHARAOH: _pharaoh,
        Kind.PYRAMID: _pyramid,
        Kind.SCARAB: _djed if is_djed else _scarab,
        Kind.ANUBIS: _anubis,
        Kind.SPHINX: _sphinx,
        Kind.OBELISK: _obelisk,
    }
    # At full height, a pharaoh would hide the piece behind it.
    return carve[kind](color).moved(pose(scale=(1, 0.8, 1) if kind is Kind.PHARAOH else 1))


@cache
def mirror(kind: Kind) -> Mesh | None:
    def pane(foot: float, head: float, top: float) -> Mesh:
        outline = np.array([(-head, top), (-foot, 0.26), (foot, 0.26), (head, top)])
        corners, triangles = np.insert(outline, 2, 0.08, 1), np.array([(0, 1, 2), (0, 2, 3)])
        return Mesh.of(corners, triangles, (0, 0, 1), outline * (0.45, -0.5) + (0.5, 1))

    if kind is Kind.SCARAB:
        return joined([pane(0.8, 0.8, 1.14), pane(0.8, 0.8, 1.14).moved(pose(yaw=180))])
    return pane(1.02, 0.22, 1.26) if kind is Kind.PYRAMID else None
