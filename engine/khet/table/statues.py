"""The pieces with no mirror: the pharaoh, the obelisk, the anubis, the sphinx and the laser."""

from functools import cache
from itertools import cycle

import numpy as np

from engine.khet.pieces import Color
from engine.khet.table.carving import (
    BODY,
    INK,
    LAPIS,
    PLINTH,
    TURQUOISE,
    Model,
    bevelled,
    grounded,
    mirrored,
    pedestal,
    plinth,
    shadow,
)
from engine.khet.table.layout import BEAM_HEIGHT
from engine.render import shapes
from engine.render.mesh import Mesh, both_sides, joined
from engine.render.shapes import block, egg, painted, prism
from engine.render.space import Array, pose

STRIPES = {Color.SILVER: LAPIS, Color.RED: "ffd98a"}
TOWER_TOP = 0.62


def _square(half: float) -> Array:
    return mirrored([(half, half), (half, -half)])


def _headcloth(color: Color, sides: int) -> Mesh:
    crown = shapes.curve([(0, 0.52), (0.56, 0.56), (0.5, 0.2), (0.76, -0.24)], 13)
    profile = np.vstack([crown, [(0.72, -0.31), (0.4, -0.42), (0, -0.44)]])
    cloth = shapes.lathe(profile, sides).moved(pose((0, 0, -0.06), scale=(1, 1, 0.52)))
    rows = np.arange(len(cloth.triangles)).reshape(len(profile) - 1, -1)
    inks = cycle((BODY[color], BODY[color], STRIPES[color]))
    return joined(painted(next(inks), cloth.part(row)) for row in rows)


def _royal_head(color: Color, place: Array) -> tuple[Mesh, Mesh]:
    """Return a striped headcloth with the features of a face, and the gold mask under them."""
    cloth = _headcloth(color, 18).with_draft(_headcloth(color, 8))
    lappet = [
        painted(STRIPES[color] if band == 1 else BODY[color], block(0.22, 0.12, y, y + 0.11))
        for band, y in enumerate((-0.62, -0.51, -0.4))
    ]
    eye = [
        painted(INK, egg((0.175, 0.05, 0.345), (0.145, 0.095, 0.06), roll=8)),
        painted("ffffff", egg((0.165, 0.048, 0.37), (0.105, 0.07, 0.05), roll=8)),
        painted(INK, egg((0.15, 0.05, 0.395), (0.06, 0.064, 0.04))),
        painted(LAPIS, egg((0.17, 0.19, 0.335), (0.12, 0.022, 0.04), roll=-8)),
        joined(lappet).moved(pose((0.36, 0, 0.22))),
    ]
    smile = shapes.curve(
        [(-0.1, -0.18, 0.37), (-0.04, -0.23, 0.38), (0.04, -0.23, 0.38), (0.1, -0.18, 0.37)], 6
    )
    details = [
        painted("7a2a10", shapes.tube(smile, np.full(6, 0.016), 4, (0, 0, 1))),
        painted(LAPIS, egg((0, -0.48, 0.29), (0.075, 0.17, 0.075))),
        painted(TURQUOISE, egg((0, 0.42, 0.3), (0.07, 0.11, 0.06))),
    ]
    face = shapes.ball(12, 18).with_draft(shapes.ball(6, 10))
    face = face.moved(pose((0, -0.02, 0.1), scale=(0.39, 0.39, 0.32)))
    nose, cobra = (
        egg((0, -0.07, 0.41), (0.05, 0.07, 0.045)),
        egg((0, 0.43, 0.25), (0.11, 0.16, 0.07)),
    )
    stone = joined([cloth, both_sides(joined(eye)), *details])
    return stone.moved(place), joined([face, nose, cobra]).moved(place)


def pharaoh(color: Color) -> Model:
    """Return a king with his crook and flail, who looks up at the player."""
    robe = [(0, 0.84), (0.3, 0.8), (0.5, 0.66), (0.5, 0.5), (0.38, 0.3), (0.44, PLINTH)]
    outline = mirrored([(0.45, 0.56), (0.68, 0.32), (0.68, -0.32), (0.45, -0.56)])
    body = painted(BODY[color], shapes.lathe(robe, 16).moved(pose(scale=(1, 1, 0.72))))
    staff = [block(0.07, 0.07, -0.3, 0.3), egg((0, 0.32, 0), (0.08, 0.08, 0.08))]
    regalia = both_sides(joined(staff).moved(pose((0, 0.38, 0.42), pitch=-12, roll=58)))
    cloth, mask = _royal_head(color, pose((0, 1.08, 0.06), pitch=-44, scale=0.87))
    stone = grounded(joined([pedestal(color, outline), body]), 0.5)
    return Model(joined([stone, cloth]), joined([regalia, mask]), shadow(outline))


def obelisk(color: Color) -> Model:
    """Return a needle that stands corner-on, to show a lit face and a shaded one."""
    marks = (1.1, 0.07, 0.09), (0.9, 0.12, 0.035), (0.68, 0.035, 0.15)
    signs = joined(egg((0, y, 0.35 - 0.094 * y), (wide, tall, 0.02)) for y, wide, tall in marks)
    faces = painted(STRIPES[color], *(signs.moved(pose(yaw=90 * side)) for side in range(4)))
    shaft = joined([painted(BODY[color], block(0.68, 0.68, PLINTH, 1.36, 0.66)), faces])
    gold = joined([block(0.47, 0.47, 1.36, 1.76, 0), block(0.72, 0.72, PLINTH, 0.22, 0.96)])
    stone = joined([plinth(BODY[color], _square(0.41)), shaft])
    return Model(*(part.moved(pose(yaw=45)) for part in (stone, gold, shadow(_square(0.41)))))


@cache
def hoop() -> Mesh:
    """Return the broad gold ring that the upper obelisk of a stack wears, to tell it from one."""
    return shapes.ring(0.6, 0.17, 20, 6).moved(pose((0, 0.05, 0)))


def anubis(color: Color) -> Model:
    """Return a jackal that lies behind a wall of gold, as wide as its square."""
    outline = mirrored([(0.78, 0.78), (0.78, 0.5), (0.36, -0.78)])
    back, ear = pose((0, 0, -0.1)), pose((0.16, 0.78, 0.06), roll=-7)
    spike = [(0, 0.44), (0.07, 0.3), (0.13, 0.12), (0.1, -0.05), (0, -0.08)]
    trunk = [egg((0, 0.34, -0.3), (0.28, 0.25, 0.44)), egg((0, 0.4, 0), (0.25, 0.28, 0.25))]
    head = [egg((0, 0.7, 0.06), (0.27, 0.24, 0.26)), egg((0, 0.65, 0.36), (0.12, 0.1, 0.26))]
    limbs = [
        egg((0.22, 0.2, 0.26), (0.09, 0.09, 0.28)),
        egg((0.25, 0.26, -0.4), (0.13, 0.17, 0.22)),
    ]
    dark = [
        egg((0.13, 0.8, 0.24), (0.07, 0.05, 0.05), roll=20),
        egg((0, 0.18, 0.055), (0.055, 0.14, 0.035)).moved(ear),
    ]
    jackal = painted(BODY[color], *trunk, *head, both_sides(joined(limbs)))
    features = painted(INK, both_sides(joined(dark)), egg((0, 0.69, 0.6), (0.06, 0.05, 0.05)))
    collar = painted(LAPIS, shapes.ring(0.24, 0.07, 12, 5).moved(pose((0, 0.49, 0.01))))
    body = joined([jackal, features, collar]).moved(back)
    wall = bevelled(mirrored([(0.78, 0.78), (0.78, 0.52)]), PLINTH, 0.46, 0.07)
    studs = [egg((x, 0.46, 0.65), (0.11, 0.04, 0.075)) for x in (-0.52, 0, 0.52)]
    boss = painted(TURQUOISE, egg((0, 0.28, 0.77), (0.15, 0.11, 0.04)), *studs)
    stone = grounded(joined([pedestal(color, outline), body, boss]), 0.5)
    ears = both_sides(shapes.lathe(spike, 8).moved(back @ ear @ pose(scale=(1, 1, 0.7))))
    return Model(stone, joined([wall, ears]), shadow(outline))


def _barrel(start: float, end: float) -> tuple[Mesh, Mesh]:
    """Return a laser's ruby, and the gold tube that holds it."""
    profile = [
        (0, end - 0.06),
        (0.17, end - 0.06),
        (0.19, end - 0.12),
        (0.13, end - 0.2),
        (0.15, start),
        (0, start),
    ]
    tube = shapes.lathe(profile, 12).moved(pose((0, BEAM_HEIGHT, 0), pitch=90))
    return painted("ff2a1c", egg((0, BEAM_HEIGHT, end - 0.08), (0.14, 0.14, 0.12))), tube


def sphinx(color: Color) -> Model:
    """Return a lion with a laser between its paws, on a plinth that points where it fires."""
    outline = mirrored([(0.04, 0.79), (0.72, 0.2), (0.42, -0.78)])
    trunk = [egg((0, 0.34, -0.34), (0.3, 0.26, 0.42)), egg((0, 0.38, -0.1), (0.3, 0.28, 0.27))]
    limbs = [egg((0.3, 0.22, 0.2), (0.12, 0.11, 0.3)), egg((0.27, 0.27, -0.46), (0.14, 0.18, 0.24))]
    lion = painted(BODY[color], *trunk, both_sides(joined(limbs)))
    cloth, mask = _royal_head(color, pose((0, 0.8, -0.14), pitch=-18, scale=0.62))
    ruby, tube = _barrel(0.1, 0.78)
    base = pedestal(color, outline, STRIPES[color])  # Its square is of its own colour.
    stone = joined([grounded(joined([base, lion]), 0.5), cloth, ruby])
    tail = shapes.curve(
        [(0, 0.35, -0.72), (0.3, 0.45, -0.8), (0.36, 0.6, -0.5), (0.12, 0.62, -0.42)], 8
    )
    gold = joined([mask, tube, shapes.tube(tail, np.linspace(0.035, 0.06, 8), 5, (0, 1, 0))])
    return Model(stone, gold, shadow(outline))


def tower(color: Color) -> Model:
    """Return the laser in the frame, where there is no sphinx. Its roof is flat, to be lettered."""
    walls = prism(_square(0.62), _square(0.5), 0.2, TOWER_TOP - 0.1)
    ruby, tube = _barrel(0.3, 0.84)
    roof = painted("f3dcae", block(0.92, 0.92, TOWER_TOP - 0.05, TOWER_TOP + 0.01))
    cornice = painted(BODY[color], walls, bevelled(_square(0.6), TOWER_TOP - 0.1, TOWER_TOP))
    return Model(
        joined([cornice, roof, ruby]), tube, shadow(_square(0.62)).moved(pose((0, 0.22, 0)))
    )
