"""Playing a finished game out at random, to learn what the network cannot count.

A few layers cannot tell that a long dragon has only one real eye, or that two groups share their
last liberties. Random players who keep their eyes and avoid self-atari find both out every time.
"""

import numpy as np

from engine.core.jit import compiled, jitable
from engine.go.ai.features import Floats
from engine.go.ai.shapes import is_foolish
from engine.go.board import (
    AREA,
    BLACK,
    EMPTY,
    PASS,
    SIDES,
    WHITE,
    Cells,
    Points,
    areas,
    chain_at,
    ko_after,
    opponent,
    place,
)

LONGEST = 3  # Moves for each point of the board, since several kos can go round for ever.


@jitable
def _list_urgent(cells: Cells, last: int, moves: Points) -> int:
    """Write the last liberty of each chain in atari at or beside `last`. Return how many."""
    count = 0
    for side in (0, *SIDES):
        if last != PASS and BLACK <= cells[last + side] <= WHITE:
            liberties = chain_at(cells, last + side)[1]
            if len(liberties) == 1:
                moves[count] = liberties[0]
                count += 1
    return count


@jitable
def _play_one_of(cells: Cells, moves: Points, color: int, ko: int) -> tuple[int, int]:
    """Return the move played, or PASS if none will do, and the ko that it leaves."""
    for left in range(len(moves), 0, -1):
        pick = np.random.randint(left)
        move, moves[pick] = moves[pick], moves[left - 1]
        if move != ko and not is_foolish(cells, move, color):
            return move, ko_after(cells, move, place(cells, move, color)[0])
    return PASS, PASS


@compiled
@jitable
def played_out(start: Cells, size: int, games: int) -> Floats:
    """Return Black's mean ownership after `games` random games, which the sides start in turn."""
    np.random.seed(0)  # Numba's own generator. One board always gets one verdict.
    ownership, moves = np.zeros(AREA, np.float32), np.empty(AREA, np.int64)
    for game in range(games):
        cells, color, last, ko, passes = start.copy(), BLACK + game % 2, PASS, PASS, 0
        for _ in range(LONGEST * size * size):
            count = _list_urgent(cells, last, moves)
            last, next_ko = _play_one_of(cells, moves[:count], color, ko)
            if last == PASS:
                count = 0
                for point in range(AREA):
                    moves[count] = point
                    count += cells[point] == EMPTY
                last, next_ko = _play_one_of(cells, moves[:count], color, ko)
            color, ko, passes = opponent(color), next_ko, (passes + 1) * (last == PASS)
            if passes == 3:  # The third lets a side take a ko that was closed to it.
                break
        for point, owner in enumerate(areas(cells)):
            ownership[point] += (int(owner == BLACK) - int(owner == WHITE)) / games
    return ownership
