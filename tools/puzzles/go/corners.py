"""Walled-in groups that might be life-and-death puzzles, built outwards from their eye space."""

from collections.abc import Iterator

import numpy as np

from engine.go import board
from engine.go.board import AROUND, BLACK, EMPTY, SIDES, WHITE, chain_at, point_at
from engine.go.puzzles.catalogue import POINTS, SIZE
from tools.puzzles.go.scenes import Scene, turned

ROOM = range(6, 11)  # Points of eye space, before any stone is put into it.
_BOARD = set(POINTS.values())


def _rim(points: set[int], steps: tuple[int, ...] = AROUND) -> set[int]:
    return {point + step for point in points for step in steps} & _BOARD - points


def _eye_space(random: np.random.Generator) -> set[int]:
    """Return columns of one to three points on the lower edge, in the corner or clear of it."""
    while True:
        first = int(random.choice([0, 0, 3]))
        heights = random.choice([1, 1, 2, 2, 2, 3], random.integers(3, 5 if first else 6))
        if heights.sum() in ROOM and np.abs(np.diff(heights)).sum() <= 2:
            return {
                point_at(SIZE - 1 - line, first + column)
                for column, height in enumerate(heights)
                for line in range(height)
            }


def scenes(random: np.random.Generator) -> Iterator[Scene]:
    """Yield one White group inside a solid wall, unless the wall has a gap."""
    space = _eye_space(random)
    fence = _rim(space)
    corners = fence - _rim(space, SIDES)
    fence -= {point for point in sorted(corners) if random.random() < 0.5}
    wall = _rim(space | fence)

    def some(points: set[int], odds: list[float]) -> list[int]:
        return random.permutation(sorted(points))[: random.choice(len(odds), p=odds)].tolist()

    gaps, intruders = some(fence, [0.3, 0.45, 0.25]), some(space, [0.4, 0.4, 0.2])
    helpers = some(space - set(intruders), [0.6, 0.4])
    cells = board.empty_cells(SIZE)
    cells[[*wall, *intruders]], cells[[*fence, *helpers]] = BLACK, WHITE
    cells[gaps] = EMPTY
    if len(chain_at(cells, min(wall))[0]) == len(wall):
        yield turned(Scene(cells, sorted(space | fence)), random)
