"""A small picture of each game, for its button on the title."""

import numpy as np

from effects.easing import smoothstep
from engine.app.art.sticker import INK, Patch, Sticker
from engine.app.games import GO, KHET
from engine.core.baking import baked
from engine.render.painting import blend, rgb
from engine.render.space import Array

SIDE, HALF, CELL = 80, 35, 20
MIDDLE = (SIDE / 2, SIDE / 2)


def _board(sticker: Sticker, top: str, bottom: str, lines: str, offset: float) -> Patch:
    """Paint a board, with a line at `offset` from its middle and then one every CELL."""
    patch = sticker.patch(MIDDLE, MIDDLE)
    gaps = (abs((axis - offset + CELL / 2) % CELL - CELL / 2) for axis in (patch.x, patch.y))
    color = blend(rgb(top), rgb(bottom), smoothstep(-HALF, HALF, patch.y))
    color = blend(color, rgb(lines), patch.cover(np.minimum(*gaps) - 0.6))
    patch.plump(patch.square(HALF, 9), color, 3)
    return patch


@baked
def go(density: int) -> Array:
    """Return a picture of a white stone in atari."""
    patch = _board(sticker := Sticker((SIDE, SIDE), density), "f7cf83", "e3a653", "6b4220", 0)
    for x, y, color in (
        (0, -1, "3a3d4a"),
        (-1, 0, "3a3d4a"),
        (0, 1, "3a3d4a"),
        (0, 0, "ffffff"),
        (1, -1, "ffffff"),
    ):
        patch.tint(0.4 * smoothstep(2, -2, patch.oval((x * CELL + 1, y * CELL + 2), 10, 10)), INK)
        patch.plump(patch.oval((x * CELL, y * CELL), 9.2, 9.2), rgb(color), 9, line=0.7)
    return sticker.pixels()


@baked
def khet(density: int) -> Array:
    """Return a picture of a beam that two pyramids' mirrors lead across the board."""
    patch = _board(sticker := Sticker((SIDE, SIDE), density), "41568f", "2b3a6b", "1a2347", 0)
    corners = [(23, 68), (23, 25), (57, 25), (57, 55)]
    for at, lean, color in ((corners[1], -45, "e9edf5"), (corners[2], 45, "f0503c")):
        piece = sticker.patch(at, (22, 22), lean)
        wedge = np.maximum(piece.y, (abs(piece.x) - piece.y - 13) / 2**0.5)
        piece.plump(wedge - 1, rgb(color), 3, line=1)
        piece.plump(piece.line(1.8, (-12, 1), (12, 1)), rgb("8fe6ff"), 2, line=0.7)
    patch.plump(patch.oval((-17, 25), 6, 6), rgb("ffc94d"), 5, line=1)
    sticker.beam(1.6, (23, 63), (24, 27), (56, 27), (57, 58))
    sticker.flare((57, 58), 14)
    return sticker.pixels()


EMBLEMS = {GO: go, KHET: khet}
