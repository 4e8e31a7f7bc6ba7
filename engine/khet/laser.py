"""Where a beam goes, and what it does when it gets there."""

import numpy as np

from engine.core.jit import jitable
from engine.khet.board import (
    AHEAD,
    ANUBIS,
    AREA,
    CORNER,
    EMPTY,
    OBELISK,
    PIECE_CODES,
    PYRAMID,
    SCARAB,
    SPHINX,
    STACK,
    WALL,
    Cells,
    Integers,
    along_file,
    color_of,
    facing_of,
    kind_of,
    piece_of,
    piece_on,
    unsigned,
)

ABSORBED, DESTROYS = 4, 5  # What can become of a beam, besides going on in direction 0 to 3.
MAX_BEAM = 2 * AREA  # A beam never loops, so it crosses a square at most twice.


def _effect(piece: int, heading: int) -> int:
    kind, facing = kind_of(piece), facing_of(piece)
    struck_side = (heading + 2) % 4
    if piece == EMPTY:
        return heading
    if piece == WALL or kind == SPHINX or (kind == ANUBIS and struck_side == facing):
        return ABSORBED
    # A mirror joins two neighbouring sides of its square.
    for mirror in {PYRAMID: [facing], SCARAB: [facing, facing + 2]}.get(kind, []):
        first, second = mirror % 4, (mirror + 1) % 4
        if struck_side in (first, second):
            return first + second - struck_side
    return DESTROYS


EFFECT = np.array(
    [[_effect(piece, heading) for heading in range(4)] for piece in range(PIECE_CODES)], np.int64
)


@jitable
def effect_of(piece: int, heading: int) -> int:
    """Return the beam's heading after it meets the piece, or ABSORBED, or DESTROYS."""
    return int(EFFECT[unsigned(piece), unsigned(heading)])


@jitable
def step_along(heading: int) -> int:
    return int(AHEAD[unsigned(heading)])


@jitable
def muzzle(cells: Cells, color: int) -> tuple[int, int]:
    """Return where a side's beam starts (a sphinx, or the rim by its corner) and its heading."""
    corner = unsigned(CORNER[unsigned(color)])
    if kind_of(cells[corner]) == SPHINX:
        return corner, facing_of(cells[corner])
    return corner - AHEAD[along_file(color)], along_file(color)


@jitable
def aim(cells: Cells, color: int, path: Integers) -> tuple[int, int, int]:
    """Write the squares that a side's beam enters into `path`, a wall included.

    Return how many there are, the heading with which it reaches the last, and the piece that it
    would destroy there or EMPTY.
    """
    square, heading = muzzle(cells, color)
    length = 0
    while True:
        step, piece = step_along(heading), EMPTY
        while piece == EMPTY:
            square += step
            path[unsigned(length)], piece = square, piece_on(cells, square)
            length += 1
        effect = effect_of(piece, heading)
        if effect >= ABSORBED:
            return length, heading, piece if effect == DESTROYS else EMPTY
        heading = effect


@jitable
def remains(piece: int) -> int:
    """Return what a hit leaves of a piece."""
    return piece_of(color_of(piece), OBELISK, 0) if kind_of(piece) == STACK else EMPTY


@jitable
def fire(cells: Cells, color: int, path: Integers) -> tuple[int, int]:
    """Shoot. Return the square where the beam ends, and the piece destroyed there or EMPTY."""
    length, _, victim = aim(cells, color, path)
    square = path[length - 1]
    if victim != EMPTY:
        cells[square] = remains(victim)
    return square, victim


@jitable
def restore(cells: Cells, square: int, victim: int) -> None:
    """Take back the shot for which `fire` returned this square and victim."""
    if victim != EMPTY:
        cells[square] = victim
