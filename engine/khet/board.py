"""Squares and pieces as integers, which is how the rules and the search see them.

The board is one flat array with a rim of WALL cells, and a square is an index into it, so a
neighbour is one addition away and needs no bounds check. `pieces.py` has the readable values.
"""

import numpy as np
from numpy.typing import NDArray

from engine.core.jit import jitable

Cells = NDArray[np.int64]
Integers = NDArray[np.int64]

FILES, RANKS = 10, 8
STRIDE = FILES + 2
AREA = STRIDE * (RANKS + 2)
NOWHERE = 0  # A cell of the rim, so never a real square.

NORTH, EAST, SOUTH, WEST = range(4)
AHEAD = np.array([STRIDE, 1, -STRIDE, -1], np.int64)
# Clockwise from north, so opposite directions are four apart.
AROUND = np.array(
    [STRIDE, STRIDE + 1, 1, -STRIDE + 1, -STRIDE, -STRIDE - 1, -1, STRIDE - 1], np.int64
)

NOBODY, SILVER, RED, BOTH = range(4)  # A side is a bit.
PHARAOH, PYRAMID, SCARAB, ANUBIS, SPHINX, OBELISK, STACK = range(1, 8)
HALF_SILVERED = 2  # A scarab with this added to its facing is an Eye of Horus, and moves alike.
EMPTY, WALL = range(2)  # Like pieces of no colour and no kind.
PIECES_PER_COLOR = 32
PIECE_CODES = 3 * PIECES_PER_COLOR


@jitable
def unsigned(index: int) -> int:
    """Return the same index, in a form that the compiler can see is not negative.

    Otherwise each look-up tests whether to count from the end. This gives the search 18% more
    nodes a second.
    """
    return index & 0xFFFF


@jitable
def piece_on(cells: Cells, square: int) -> int:
    return unsigned(cells[unsigned(square)])


@jitable
def opponent(color: int) -> int:
    return SILVER + RED - color


@jitable
def piece_of(color: int, kind: int, facing: int) -> int:
    """Return a piece's code. `facing` is quarter turns from north, or a mirror's north-east."""
    return color << 5 | kind << 2 | facing


@jitable
def color_of(piece: int) -> int:
    return piece >> 5


@jitable
def kind_of(piece: int) -> int:
    return piece >> 2 & 7


@jitable
def facing_of(piece: int) -> int:
    return piece & 3


@jitable
def is_mirror(piece: int) -> bool:
    return (kind_of(piece) == PYRAMID) | (kind_of(piece) == SCARAB)


def is_eye(piece: int) -> bool:
    return kind_of(piece) == SCARAB and facing_of(piece) >= HALF_SILVERED


def square_at(file: int, rank: int) -> int:
    """Return the square's code. The file and the rank count from zero, starting at a1."""
    return (rank + 1) * STRIDE + file + 1


def file_and_rank(square: int) -> tuple[int, int]:
    return square % STRIDE - 1, square // STRIDE - 1


SQUARES = np.array(
    [square_at(file, rank) for rank in range(RANKS) for file in range(FILES)], np.int64
)
CORNER = np.array([NOWHERE, square_at(FILES - 1, 0), square_at(0, RANKS - 1)], np.int64)


def _reserved_squares() -> Integers:
    owners = np.full(AREA, NOBODY, np.int64)
    for rank in range(RANKS):
        owners[square_at(0, rank)], owners[square_at(FILES - 1, rank)] = RED, SILVER
    for rank in (0, RANKS - 1):
        owners[square_at(1, rank)], owners[square_at(FILES - 2, rank)] = SILVER, RED
    return owners


RESERVED_FOR = _reserved_squares()


@jitable
def may_stand(piece: int, square: int) -> bool:
    return bool(RESERVED_FOR[unsigned(square)] != opponent(color_of(piece)))


@jitable
def along_file(color: int) -> int:
    """Return the heading with which a side's laser points along its own file."""
    return NORTH if color == SILVER else SOUTH


@jitable
def sphinx_may_face(color: int, facing: int) -> bool:
    return facing == along_file(color) or facing == (WEST if color == SILVER else EAST)


def empty_cells() -> Cells:
    cells = np.full(AREA, WALL, np.int64)
    cells[SQUARES] = EMPTY
    return cells
