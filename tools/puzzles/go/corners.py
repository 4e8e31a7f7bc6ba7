"""Walled-in groups that might be life-and-death puzzles, built outwards from their eye space."""

from collections.abc import Iterator

import numpy as np

from engine.go import board
from engine.go.board import AROUND, BLACK, EMPTY, SIDES, WHITE, chain_at, opponent, point_at
from engine.go.puzzles.catalogue import POINTS, SIZE, Kind, Problem, name_of, written

ROOM = range(5, 9)  # Points of eye space, before any stone is put into it.
SMALLEST_GROUP = 4
_BOARD = set(POINTS.values())


def _rim(points: set[int], steps: tuple[int, ...] = AROUND) -> set[int]:
    return {point + step for point in points for step in steps} & _BOARD - points


def _eye_space(random: np.random.Generator) -> set[int]:
    """Return columns of one or two points on the lower edge, in the corner or clear of it."""
    while True:
        first = int(random.choice([0, 0, 3]))
        heights = random.integers(1, 3, random.integers(3, 5 if first else 6))
        if heights.sum() in ROOM and np.abs(np.diff(heights)).sum() <= 2:
            return {
                point_at(SIZE - 1 - line, first + column)
                for column, height in enumerate(heights)
                for line in range(height)
            }


def candidates(random: np.random.Generator) -> Iterator[Problem]:
    """Yield one shape twice, with Black as the attacker and then as the defender."""
    space = _eye_space(random)
    fence = _rim(space)
    corners = fence - _rim(space, SIDES)
    lost = {point for point in sorted(corners) if random.random() < 0.5}
    fence -= lost
    wall = _rim(space | fence)

    def some(points: set[int], odds: list[float]) -> list[int]:
        return random.permutation(sorted(points))[: random.choice(len(odds), p=odds)].tolist()

    gaps, intruders = some(fence, [0.3, 0.45, 0.25]), some(space, [0.4, 0.4, 0.2])
    helpers = some(space - set(intruders), [0.6, 0.4])
    kinds: dict[Kind, int] = {"kill": WHITE, "live": BLACK}
    turns, is_mirrored = int(random.integers(4)), bool(random.integers(2))
    for kind, prey in kinds.items():
        cells = board.empty_cells(SIZE)
        cells[[*wall, *intruders]], cells[[*fence, *helpers]] = opponent(prey), prey
        cells[gaps] = EMPTY
        if len(chain_at(cells, min(wall))[0]) < len(wall):
            return
        grid = board.grid(cells, SIZE)
        grid[:] = np.rot90(grid.T if is_mirrored else grid, turns).copy()
        chains = [chain_at(cells, stone) for stone in _BOARD if cells[stone] != EMPTY]
        group = max((stones for stones, _ in chains if cells[stones[0]] == prey), key=len)
        if len(group) >= SMALLEST_GROUP and all(len(liberties) > 1 for _, liberties in chains):
            yield Problem(kind, written(board.diagram(cells, SIZE)), name_of(min(group)))
