"""What the network sees of a position, always from the side of the player to move."""

import numpy as np
from numpy.typing import NDArray

from engine.core.jit import compiled, jitable
from engine.go.ai import groups
from engine.go.ai.groups import group_counts
from engine.go.ai.ladders import is_caught, starts_ladder
from engine.go.board import (
    AREA,
    BLACK,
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
IN_LADDER, LADDER_START, OWN_AREA, ENEMY_AREA = range(LAST_MOVE + HISTORY, 16)
CHAIN_SIZE, FEW_LIBERTIES, GROUP_SIZE, HEMMED_IN, NO_EYE, ONE_EYE, CRAMPED, SMALL_EYE = range(
    16, 24
)
PLANES = 24
OWN_KOMI, BOARD_SIZE, JUST_PASSED = range(3)
FACTS = JUST_PASSED + HISTORY
POINTS_PER_UNIT = 20  # Komi and score are divided by this, to stay near one.
NO_MOVE = -1  # In the history: before the game began, or before a blast rearranged it.


@jitable
def _raise_to(plane: Floats, point: int, value: float) -> None:
    row, column = row_and_column(point)
    plane[row, column] = max(plane[row, column], value)


@jitable
def mark(plane: Floats, point: int) -> None:
    _raise_to(plane, point, 1.0)


@jitable
def _size_input(stones: int) -> float:
    return min((stones / 40) ** 0.5, 1.0)


@jitable
def _scarcity_input(count: int, half_at: int) -> float:
    return half_at / (half_at + count)


@jitable
def _chains(cells: Cells) -> list[tuple[Points, Points]]:
    """Return the stones and the liberties of every chain."""
    chains, seen = [], np.zeros(AREA, np.bool_)
    for point in range(AREA):
        if BLACK <= cells[point] <= WHITE and not seen[point]:
            chains.append(chain_at(cells, point))
            for stone in chains[-1][0]:
                seen[stone] = True
    return chains


@jitable
def mark_stones(planes: Floats, cells: Cells, turn: int) -> None:
    """Fill the planes from ON_BOARD to THREE_LIBERTIES."""
    planes[ON_BOARD].fill(1)
    for stones, liberties in _chains(cells):
        for stone in stones:
            mark(planes[OWN if cells[stone] == turn else ENEMY], stone)
            if 1 <= len(liberties) <= 3:
                mark(planes[ONE_LIBERTY + len(liberties) - 1], stone)


@jitable
def mark_ladders(caught: Floats, starts: Floats, cells: Cells, ko: int, turn: int) -> None:
    """Mark the stones that a ladder catches, and the ataris with which `turn` can start one."""
    for stones, liberties in _chains(cells):
        in_ladder = len(liberties) == 1 and is_caught(cells, stones[0])
        if len(liberties) == 2:
            for atari in liberties:
                if atari != ko and starts_ladder(cells, stones[0], atari):
                    in_ladder = True
                    if cells[stones[0]] != turn:
                        mark(starts, atari)
        if in_ladder:
            for stone in stones:
                mark(caught, stone)


@jitable
def _mark_groups(planes: Floats, cells: Cells, color: int) -> None:
    counts = group_counts(cells, color)
    for point in range(AREA):
        eyes, eye_points = counts[point, groups.EYES], counts[point, groups.EYE_POINTS]
        if cells[point] == color:
            _raise_to(planes[GROUP_SIZE], point, _size_input(counts[point, groups.STONES]))
            _raise_to(planes[HEMMED_IN], point, _scarcity_input(counts[point, groups.LIBERTIES], 8))
            _raise_to(planes[CRAMPED], point, _scarcity_input(eye_points, 5))
            if eyes < 2:
                mark(planes[NO_EYE + eyes], point)
        elif eye_points:
            _raise_to(planes[SMALL_EYE], point, _scarcity_input(eye_points, 5))


@compiled
@jitable
def features(
    cells: Cells, size: int, turn: int, komi: float, ko: int, recent: Points
) -> tuple[Floats, Floats]:
    """Return the planes and the whole-board facts. `recent` has the newest move first."""
    planes = np.zeros((PLANES, size, size), np.float32)
    facts = np.zeros(FACTS, np.float32)
    owners = areas(cells)
    for row in range(size):
        for column in range(size):
            planes[OWN_AREA, row, column] = owners[point_at(row, column)] == turn
            planes[ENEMY_AREA, row, column] = owners[point_at(row, column)] == opponent(turn)
    mark_stones(planes, cells, turn)
    mark_ladders(planes[IN_LADDER], planes[LADDER_START], cells, ko, turn)
    for stones, liberties in _chains(cells):
        for stone in stones:
            _raise_to(planes[CHAIN_SIZE], stone, _size_input(len(stones)))
            _raise_to(planes[FEW_LIBERTIES], stone, _scarcity_input(len(liberties), 4))
    _mark_groups(planes, cells, turn)
    _mark_groups(planes, cells, opponent(turn))
    if ko != PASS:
        mark(planes[KO], ko)
    for age in range(HISTORY):
        if recent[age] == PASS:
            facts[JUST_PASSED + age] = 1
        elif recent[age] != NO_MOVE:
            mark(planes[LAST_MOVE + age], recent[age])
    facts[OWN_KOMI] = (komi if turn == WHITE else -komi) / POINTS_PER_UNIT
    facts[BOARD_SIZE] = (size - 14) / 10
    return planes, facts
