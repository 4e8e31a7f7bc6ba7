"""Counting move sequences, which is how one Khet program's rules are checked against another's."""

import numpy as np

from engine.core.jit import compiled
from engine.khet.board import Cells, opponent
from engine.khet.laser import MAX_HITS, MAX_RAYS, fire, losers, restore
from engine.khet.moves import MAX_MOVES, list_moves, make, unmake
from engine.khet.position import Ending, Position


@compiled
def count_sequences(cells: Cells, color: int, stacking: bool, depth: int) -> int:
    """Return the perft count. It keeps a stack, since Numba cannot cache recursion."""
    moves, untried = np.empty((depth, MAX_MOVES), np.int64), np.zeros(depth, np.int64)
    hits, hit_counts = np.empty((depth, MAX_HITS), np.int64), np.zeros(depth, np.int64)
    rays = np.empty(MAX_RAYS, np.int64)
    untried[0] = list_moves(cells, color, stacking, moves[0])
    total, ply = 0, 0
    while True:
        if ply == depth - 1:
            total += int(untried[ply])
            untried[ply] = 0
        if untried[ply]:
            untried[ply] -= 1
            make(cells, moves[ply, untried[ply]])
            hit_counts[ply] = fire(cells, color, rays, hits[ply])
            is_over = losers(hits[ply], hit_counts[ply])
            ply, color = ply + 1, opponent(color)
            if not is_over:
                untried[ply] = list_moves(cells, color, stacking, moves[ply])
        elif ply:
            ply, color = ply - 1, opponent(color)
            restore(cells, hits[ply], hit_counts[ply])
            unmake(cells, moves[ply, untried[ply]])
        else:
            return total


def perft(position: Position, depth: int) -> int:
    """Return how many sequences of exactly `depth` moves there are, ignoring repetition."""
    if depth == 0:
        return 1
    if position.result and position.result.ending in (Ending.PHARAOH_HIT, Ending.BOTH_PHARAOHS):
        return 0
    return count_sequences(position.cells(), position.to_move.code, position.rules.stacking, depth)
