"""Ladder reading, which a network of a few layers cannot see across a whole board."""

import numpy as np

from engine.core.jit import jitable
from engine.go.board import AREA, EMPTY, Cells, Points, chain_at, flood, opponent, place

MAX_DEPTH = 100  # A ladder from corner to corner is about 70 moves.
MAX_NODES = 500
MAX_OPTIONS = 8


@jitable
def _list_escapes(cells: Cells, prey: int, options: Points) -> int:
    """Write the ways out of atari, running or capturing, to `options`. Return how many."""
    count = 0
    for neighbour in flood(cells, prey)[1]:
        escape = neighbour
        if cells[neighbour] != EMPTY:
            liberties = chain_at(cells, neighbour)[1]
            if len(liberties) != 1:
                continue
            escape = liberties[0]
        if count < MAX_OPTIONS and (count == 0 or options[count - 1] != escape):
            options[count] = escape
            count += 1
    return count


@jitable
def is_caught(cells: Cells, prey: int) -> bool:
    """Whether the chain at `prey`, in atari and to move, dies to a series of ataris.

    The stack is explicit because Numba's cache has crashed on recursive functions.
    """
    color = int(cells[prey])
    boards = np.empty((MAX_DEPTH + 1, AREA), np.int8)
    options = np.empty((MAX_DEPTH + 1, MAX_OPTIONS), np.int64)
    untried = np.empty(MAX_DEPTH + 1, np.int64)
    untried[0] = _list_escapes(cells, prey, options[0])
    depth = 0  # The prey moves at even depths.
    for _ in range(MAX_NODES):
        if untried[depth] == 0:
            if depth < 2:
                return depth == 0
            depth -= 2  # This side has lost, so its own previous move was a failure.
            continue
        if depth == MAX_DEPTH:
            break
        untried[depth] -= 1
        before, after = boards[depth] if depth else cells, boards[depth + 1]
        for point in range(AREA):
            after[point] = before[point]
        is_prey = depth % 2 == 0
        if place(after, options[depth, untried[depth]], color if is_prey else opponent(color))[1]:
            continue
        liberties = chain_at(after, prey)[1]
        if is_prey and len(liberties) == 1:
            continue
        depth += 1
        if not is_prey:
            untried[depth] = _list_escapes(after, prey, options[depth])
        elif len(liberties) == 2:
            options[depth, 0], options[depth, 1], untried[depth] = liberties[0], liberties[1], 2
        else:
            untried[depth] = 0
    return False


@jitable
def starts_ladder(cells: Cells, prey: int, atari: int) -> bool:
    """Whether playing `atari`, one of the two liberties of `prey`, catches it."""
    after = cells.copy()
    is_suicide = place(after, atari, opponent(int(cells[prey])))[1] > 0
    return not is_suicide and is_caught(after, prey)
