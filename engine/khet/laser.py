"""Where a beam goes, and what it does when it gets there."""

import numpy as np

from engine.core.jit import jitable
from engine.khet import board
from engine.khet.board import EMPTY, PIECE_CODES, Cells, Integers, facing_of, kind_of, unsigned

ABSORBED, DESTROYS = 4, 5  # What can become of a beam, besides going on in direction 0 to 3.
MAX_BEAM = 2 * board.AREA  # A beam never loops, so it crosses a square at most twice.


def _effect(piece: int, heading: int) -> int:
    kind, facing = kind_of(piece), facing_of(piece)
    struck_side = (heading + 2) % 4
    if piece == EMPTY:
        return heading
    is_shielded = kind == board.ANUBIS and struck_side == facing
    if piece == board.WALL or kind == board.SPHINX or is_shielded:
        return ABSORBED
    # A mirror joins two neighbouring sides of its square.
    for mirror in {board.PYRAMID: [facing], board.SCARAB: [facing, facing + 2]}.get(kind, []):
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
    return int(board.AHEAD[unsigned(heading)])


@jitable
def muzzle(cells: Cells, color: int) -> tuple[int, int]:
    """Return where a side's beam starts (a sphinx, or the rim by its corner) and its heading."""
    corner = unsigned(board.CORNER[unsigned(color)])
    if kind_of(cells[corner]) == board.SPHINX:
        return corner, facing_of(cells[corner])
    return corner - board.AHEAD[board.along_file(color)], board.along_file(color)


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
            path[unsigned(length)], piece = square, board.piece_on(cells, square)
            length += 1
        effect = effect_of(piece, heading)
        if effect >= ABSORBED:
            return length, heading, piece if effect == DESTROYS else EMPTY
        heading = effect


@jitable
def remains(piece: int) -> int:
    """Return what a hit leaves of a piece."""
    is_stack = kind_of(piece) == board.STACK
    return board.piece_of(board.color_of(piece), board.OBELISK, 0) if is_stack else EMPTY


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
