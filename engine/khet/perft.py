"""Counting move sequences, which is how one Khet program's rules are checked against another's."""

import numpy as np

from engine.core.jit import compiled
from engine.khet.board import PHARAOH, Cells, kind_of, opponent
from engine.khet.laser import MAX_BEAM, fire, restore
from engine.khet.moves import MAX_MOVES, list_moves, make, unmake
from engine.khet.position import Ending, Position


@compiled
def count_sequences(cells: Cells, color: int, stacking: bool, depth: int) -> int:
    """Return the perft count. It keeps a stack, since Numba cannot cache recursion."""
    moves, path = np.empty((depth, MAX_MOVES), np.int64), np.empty(MAX_BEAM, np.int64)
    untried, shots = np.zeros(depth, np.int64), np.zeros((depth, 2), np.int64)
    untried[0] = list_moves(cells, color, stacking, moves[0])
    total, ply = 0, 0
    while True:
        if ply == depth - 1:
            total += int(untried[ply])
            untried[ply] = 0
        if untried[ply]:
            untried[ply] -= 1
            make(cells, moves[ply, untried[ply]])
            square, victim = fire(cells, color, path)
            shots[ply, 0], shots[ply, 1] = square, victim
            ply, color = ply + 1, opponent(color)
            if kind_of(victim) != PHARAOH:
                untried[ply] = list_moves(cells, color, stacking, moves[ply])
        elif ply:
            ply, color = ply - 1, opponent(color)
            restore(cells, shots[ply, 0], shots[ply, 1])
            unmake(cells, moves[ply, untried[ply]])
        else:
            return total


def perft(position: Position, depth: int) -> int:
    """Return how many sequences of exactly `depth` moves there are, ignoring repetition."""
    if depth == 0:
        return 1
    if position.result and position.result.ending is Ending.PHARAOH_HIT:
        return 0
    return count_sequences(position.cells(), position.to_move.code, position.rules.stacking, depth)
