"""The terms of the evaluation: small tables of weights, laid end to end in one vector.

Every table is written from one side's point of view, with the board turned round for Red.
"""

import math
from collections.abc import Mapping
from typing import Any

import numpy as np

from engine.core.jit import jitable
from engine.khet import board
from engine.khet.board import FILES, RANKS, SQUARES, Integers, color_of, facing_of, kind_of

KINDS = board.STACK + 1
OWNED_KINDS = 2 * KINDS  # Ours, then theirs. The wall is of kind zero.
REACH = 5  # Files or ranks apart are told apart up to one less than this.
OFFSETS = REACH * REACH
MAX_GAP = 8
ROLES = 2  # The side to move, then the side that waits.

SHAPES = {
    # A piece by its facing, kind and square.
    "placement": (4, KINDS, FILES * RANKS),
    # A piece by its offset from its own pharaoh, and from the other.
    "escort": (1, KINDS, OFFSETS),
    "siege": (1, KINDS, OFFSETS),
    # Our beam: its squares and mirrors by their offset from their pharaoh, and what it ends on.
    "beam": (ROLES, 1, OFFSETS),
    "mirror": (ROLES, OWNED_KINDS, OFFSETS),
    "closest": (ROLES, 1, MAX_GAP),
    "strike": (ROLES, OWNED_KINDS, 2),
    # The four lanes by which light could reach their pharaoh: their squares, the pieces that bend
    # or end them, and the places where our beam crosses them.
    "lane": (ROLES, 1, FILES * RANKS),
    "guard": (ROLES, OWNED_KINDS * 4, 4),
    "crossing": (ROLES, 1, 4),
}
_STARTS = [0, *np.cumsum([math.prod(shape) for shape in SHAPES.values()]).tolist()]
PLACEMENT, ESCORT, SIEGE, BEAM, MIRROR, CLOSEST, STRIKE, LANE, GUARD, CROSSING, TERMS = _STARTS


def flatten(tables: Mapping[str, Any]) -> Integers:
    return np.concatenate([np.reshape(tables[name], SHAPES[name]).ravel() for name in SHAPES])


def unflatten(weights: Integers) -> dict[str, Integers]:
    parts = np.split(weights, _STARTS[1:-1])
    return {name: part.reshape(SHAPES[name]) for name, part in zip(SHAPES, parts, strict=True)}


def _seen_by() -> Integers:
    """Return each square's number, from 0 to 79, as each colour sees the board."""
    numbers = np.zeros((3, board.AREA), np.int64)
    numbers[:, SQUARES] = np.arange(len(SQUARES))[::-1]
    numbers[board.SILVER, SQUARES] = np.arange(len(SQUARES))
    return numbers


def _placement_row(piece: int) -> int:
    facing = facing_of(piece)
    if color_of(piece) != board.SILVER and kind_of(piece) in _TURNED_BY_HALF_A_TURN:
        facing ^= 2
    return PLACEMENT + (facing * KINDS + kind_of(piece)) * len(SQUARES)


_TURNED_BY_HALF_A_TURN = (board.PYRAMID, board.ANUBIS, board.SPHINX)
SEEN_BY = _seen_by()
PLACEMENT_ROW = np.array([_placement_row(piece) for piece in range(board.PIECE_CODES)], np.int64)

_PLACES = np.array([board.file_and_rank(square) for square in range(board.AREA)])
_APART = np.abs(_PLACES[:, None] - _PLACES[None, :])
OFFSET = np.minimum(_APART, REACH - 1) @ (REACH, 1)
GAP = np.minimum(_APART.sum(axis=2), MAX_GAP - 1)


@jitable
def owned_kind(piece: int, color: int) -> int:
    return kind_of(piece) + (0 if color_of(piece) == color else KINDS)
