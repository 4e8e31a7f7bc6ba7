"""Where a shot's beams go, and what they do when they get there.

A ray is one integer that holds a square and the heading with which light enters it. A hit holds a
square and the piece that stood there.
"""

import numpy as np

from engine.core.jit import jitable
from engine.khet import board
from engine.khet.board import EMPTY, PIECE_CODES, Cells, Integers, facing_of, kind_of, unsigned

SPLITS, ABSORBED, DESTROYS = 4, 5, 6  # How a beam ends, if it does not go on in direction 0 to 3.
MAX_RAYS = 4 * board.AREA  # Light is followed into a square once from each side.
MAX_HITS = len(board.SQUARES)


def _reflection(piece: int, heading: int) -> int:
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


REFLECTION = np.array(
    [[_reflection(piece, heading) for heading in range(4)] for piece in range(PIECE_CODES)],
    np.int64,
)
EFFECT = np.where([[board.is_eye(piece)] for piece in range(PIECE_CODES)], SPLITS, REFLECTION)


@jitable
def effect_of(piece: int, heading: int) -> int:
    """Return the beam's heading after it meets the piece, or SPLITS, ABSORBED or DESTROYS."""
    return int(EFFECT[unsigned(piece), unsigned(heading)])


@jitable
def reflection_of(piece: int, heading: int) -> int:
    """Return what `effect_of` does, but for an Eye the heading of the light that it reflects."""
    return int(REFLECTION[unsigned(piece), unsigned(heading)])


@jitable
def pair(square: int, other: int) -> int:
    """Return a ray if `other` is a heading, or a hit if it is a piece."""
    return square | other << 8


@jitable
def unpair(ray_or_hit: int) -> tuple[int, int]:
    return ray_or_hit & 255, ray_or_hit >> 8 & 255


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
def _follow(cells: Cells, square: int, heading: int, rays: Integers, length: int) -> int:
    """Append one beam to the first `length` of `rays`, a wall included; return the new length."""
    while heading < SPLITS:
        step, piece = step_along(heading), EMPTY
        while piece == EMPTY:
            square += step
            rays[unsigned(length)], piece = pair(square, heading), board.piece_on(cells, square)
            length += 1
        heading = effect_of(piece, heading)
    return length


@jitable
def _holds(values: Integers, count: int, value: int) -> bool:
    index = 0
    while index < count and values[index] != value:
        index += 1
    return index < count


@jitable
def aim(cells: Cells, color: int, rays: Integers, hits: Integers) -> tuple[int, int]:
    """Write a side's beams into `rays` and what they would destroy into `hits`; return both counts.

    A beam ends at an Eye, and two more begin there. The rays are their own queue of work.
    """
    square, heading = muzzle(cells, color)
    length, count = _follow(cells, square, heading, rays, 0), 0
    index = length - 1
    while index < length:
        square, heading = unpair(rays[unsigned(index)])
        piece = board.piece_on(cells, square)
        effect = effect_of(piece, heading)
        if effect == DESTROYS and not _holds(hits, count, pair(square, piece)):
            hits[unsigned(count)] = pair(square, piece)
            count += 1
        elif effect == SPLITS:
            turned = reflection_of(piece, heading)
            # Light that came in along `turned` left by the same two ways. This ends every loop.
            if not _holds(rays, index, pair(square, turned)):
                for onward in (heading, turned):
                    length = _follow(cells, square, onward, rays, length)
        index += 1
    return length, count


@jitable
def remains(piece: int) -> int:
    """Return what a hit leaves of a piece."""
    is_stack = kind_of(piece) == board.STACK
    return board.piece_of(board.color_of(piece), board.OBELISK, 0) if is_stack else EMPTY


@jitable
def fire(cells: Cells, color: int, rays: Integers, hits: Integers) -> int:
    """Shoot. Write what is destroyed, all at once, into `hits`, and return how many there are."""
    count = aim(cells, color, rays, hits)[1]
    for index in range(count):
        square, piece = unpair(hits[index])
        cells[square] = remains(piece)
    return count


@jitable
def restore(cells: Cells, hits: Integers, count: int) -> None:
    """Take back the shot for which `fire` gave these hits."""
    for index in range(count):
        square, piece = unpair(hits[index])
        cells[square] = piece


@jitable
def losers(hits: Integers, count: int) -> int:
    """Return whose pharaoh is among the hits: NOBODY, SILVER, RED or BOTH, which is a draw."""
    sides = board.NOBODY
    for index in range(count):
        piece = unpair(hits[index])[1]
        if kind_of(piece) == board.PHARAOH:
            sides |= board.color_of(piece)
    return sides
