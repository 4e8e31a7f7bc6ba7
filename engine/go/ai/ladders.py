"""Ladder reading, which a network of a few layers cannot see across a whole board.

As in KataGo's inputs, a chain that can be caught only by winning a ko counts as free.
"""

import numpy as np

from engine.core.jit import jitable
from engine.go.board import (
    AREA,
    EMPTY,
    PASS,
    Cells,
    Points,
    chain_at,
    flood,
    ko_after,
    opponent,
    place,
)

MAX_DEPTH = 160  # A ladder from corner to corner is about 70 moves.
MAX_NODES = 25_000
MAX_OPTIONS = 16


@jitable
def _list_escapes(cells: Cells, prey: int, options: Points) -> int:
    """Write the liberties of the prey, and of its captors in atari, to `options`. Count them."""
    count = 0
    for neighbour in flood(cells, prey)[1]:
        escape = neighbour
        if cells[neighbour] != EMPTY:
            liberties = chain_at(cells, neighbour)[1]
            if len(liberties) != 1:
                continue
            escape = liberties[0]
        is_new = count < MAX_OPTIONS
        for known in range(count):
            is_new &= options[known] != escape
        if is_new:
            options[count] = escape
            count += 1
    return count


@jitable
def _is_double_ko(cells: Cells, prey: int, liberties: Points, scratch: Points) -> bool:
    """Return whether both liberties are kos that the prey gains nothing by filling."""
    color = int(cells[prey])
    for liberty in liberties:
        after = cells.copy()
        if ko_after(after, liberty, place(after, liberty, opponent(color))[0]) == PASS:
            return False
        after = cells.copy()
        place(after, liberty, color)
        if after[liberty] == color and len(chain_at(after, liberty)[1]) > 2:
            return False
    return _list_escapes(cells, prey, scratch) == len(liberties)


@jitable
def is_caught(cells: Cells, prey: int) -> bool:
    """Return whether the chain at `prey`, in atari and to move, dies to a series of ataris.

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
        is_prey, move = depth % 2 == 0, options[depth, untried[depth]]
        captured, lost = place(after, move, color if is_prey else opponent(color))
        if lost:
            continue
        ko, liberties = ko_after(after, move, captured), chain_at(after, prey)[1]
        if not is_prey:
            if ko == PASS and len(liberties) == 1:
                depth += 1
                untried[depth] = _list_escapes(after, prey, options[depth])
            continue
        if len(liberties) == 1:
            continue
        if len(liberties) == 2 and _is_double_ko(after, prey, liberties, options[depth + 1]):
            continue
        depth += 1
        untried[depth] = 0
        for liberty in liberties:
            if len(liberties) == 2 and liberty != ko:
                options[depth, untried[depth]] = liberty
                untried[depth] += 1
    return False


@jitable
def starts_ladder(cells: Cells, prey: int, atari: int) -> bool:
    """Return whether playing `atari`, one of the two liberties of `prey`, catches it."""
    after = cells.copy()
    is_suicide = place(after, atari, opponent(int(cells[prey])))[1] > 0
    return not is_suicide and len(chain_at(after, prey)[1]) == 1 and is_caught(after, prey)
