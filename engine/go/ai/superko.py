"""Keys that stand for boards, and the moves that would repeat one."""

import numpy as np

from engine.core.jit import compiled, jitable
from engine.go.board import AREA, EMPTY, Cells, Points, place
from engine.go.position import Position

_ZOBRIST = np.random.default_rng(0).integers(2**62, size=(AREA, 4))


@jitable
def key_of(cells: Cells) -> int:
    key = 0
    for point in range(AREA):
        key ^= _ZOBRIST[point, cells[point]]
    return key


_compiled_key_of = compiled(key_of)


def keys_of(position: Position) -> Points:
    """Return the keys of the boards that may not be repeated, this one first."""
    return np.array([_compiled_key_of(earlier.cells) for earlier in position.history()])


@jitable
def is_among(key: int, keys: Points) -> bool:
    for other in keys:  # noqa: SIM110  Numba compiles no generators.
        if other == key:
            return True
    return False


def banned_points(position: Position) -> Points:
    """Return the empty points at which ko or superko forbids a move."""
    past = keys_of(position) if position.setup.rules == "chinese" else np.zeros(0, np.int64)
    return _banned(position.cells, position.turn, position.ko, past)


@compiled
@jitable
def _banned(cells: Cells, turn: int, ko: int, past: Points) -> Points:
    is_banned = np.zeros(AREA, np.bool_)
    for point in range(AREA):
        if cells[point] == EMPTY:
            after = cells.copy()
            lost = place(after, point, turn)[1]
            is_banned[point] = point == ko or (not lost and is_among(key_of(after), past))
    return np.flatnonzero(is_banned)
