"""What the network sees of a position, always from the side of the player to move."""

import numpy as np
from numpy.typing import NDArray

from engine.core.jit import compiled, jitable
from engine.go.ai.ladders import is_caught, starts_ladder
from engine.go.board import (
    AREA,
    EMPTY,
    PASS,
    WHITE,
    Cells,
    Points,
    areas,
    chain_at,
    opponent,
    point_at,
    row_and_column,
)

Floats = NDArray[np.float32]

HISTORY = 5
ON_BOARD, OWN, ENEMY, ONE_LIBERTY, TWO_LIBERTIES, THREE_LIBERTIES, KO, LAST_MOVE = range(8)
IN_LADDER, LADDER_START, OWN_AREA, ENEMY_AREA, PLANES = range(
    LAST_MOVE + HISTORY, LAST_MOVE + HISTORY + 5
)
OWN_KOMI, BOARD_SIZE, JUST_PASSED = range(3)
FACTS = JUST_PASSED + HISTORY
POINTS_PER_UNIT = 20  # Komi and score are divided by this, to stay near one.
NO_MOVE = -1  # In the history: before the game began, or before a blast rearranged it.


@jitable
def _mark(plane: Floats, point: int) -> None:
    row, column = row_and_column(point)
    plane[row, column] = 1


@jitable
def _mark_chain(planes: Floats, cells: Cells, stones: Points, liberties: Points, turn: int) -> None:
    is_own = cells[stones[0]] == turn
    in_ladder = len(liberties) == 1 and is_caught(cells, stones[0])
    if len(liberties) == 2:
        for atari in liberties:
            if starts_ladder(cells, stones[0], atari):
                in_ladder = True
                if not is_own:
                    _mark(planes[LADDER_START], atari)
    for stone in stones:
        _mark(planes[OWN if is_own else ENEMY], stone)
        if 1 <= len(liberties) <= 3:
            _mark(planes[ONE_LIBERTY + len(liberties) - 1], stone)
        if in_ladder:
            _mark(planes[IN_LADDER], stone)


@compiled
@jitable
def features(
    cells: Cells, size: int, turn: int, komi: float, ko: int, recent: Points
) -> tuple[Floats, Floats]:
    """Return the planes and the whole-board facts. `recent` has the newest move first."""
    planes = np.zeros((PLANES, size, size), np.float32)
    facts = np.zeros(FACTS, np.float32)
    owners = areas(cells)
    seen = np.zeros(AREA, np.bool_)
    for row in range(size):
        for column in range(size):
            point = point_at(row, column)
            planes[ON_BOARD, row, column] = 1
            planes[OWN_AREA, row, column] = owners[point] == turn
            planes[ENEMY_AREA, row, column] = owners[point] == opponent(turn)
            if cells[point] != EMPTY and not seen[point]:
                stones, liberties = chain_at(cells, point)
                _mark_chain(planes, cells, stones, liberties, turn)
                for stone in stones:
                    seen[stone] = True
    if ko != PASS:
        _mark(planes[KO], ko)
    for age in range(HISTORY):
        if recent[age] == PASS:
            facts[JUST_PASSED + age] = 1
        elif recent[age] != NO_MOVE:
            _mark(planes[LAST_MOVE + age], recent[age])
    facts[OWN_KOMI] = (komi if turn == WHITE else -komi) / POINTS_PER_UNIT
    facts[BOARD_SIZE] = (size - 14) / 10
    return planes, facts
