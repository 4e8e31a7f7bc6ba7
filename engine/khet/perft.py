"""Counting move sequences, which is how one Khet program's rules are checked against another's."""

import numpy as np

from engine.core.jit import compiled
from engine.khet.board import Cells, Integers, opponent
from engine.khet.laser import MAX_HITS, MAX_RAYS, fire, losers, restore
from engine.khet.moves import MAX_MOVES, list_moves, make, unmake
from engine.khet.position import Ending, Position


def count_sequences(
    cells: Cells,
    color: int,
    stacking: bool,
    moves: Integers,
    hits: Integers,
    counts: Integers,
    rays: Integers,
) -> int:
    """Return the perft count. `moves` and `hits` have a row for each ply, and `counts` a column.

    They are a stack, since Numba cannot cache recursion.
    """
    depth, untried, hit_counts = len(moves), counts[0], counts[1]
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


_count = compiled(count_sequences, allocates=False)


def perft(position: Position, depth: int) -> int:
    """Return how many sequences of exactly `depth` moves there are, ignoring repetition."""
    if depth == 0:
        return 1
    if position.result and position.result.ending in (Ending.PHARAOH_HIT, Ending.BOTH_PHARAOHS):
        return 0
    shapes = (depth, MAX_MOVES), (depth, MAX_HITS), (2, depth), (MAX_RAYS,)
    stack = (np.zeros(shape, np.int64) for shape in shapes)
    return _count(position.cells(), position.to_move.code, position.rules.stacking, *stack)
