"""Fights along the edge, built between two walls, since games seldom leave a close race."""

from collections.abc import Iterator

import numpy as np

from engine.go import board
from engine.go.board import AROUND, BLACK, EMPTY, SIDES, WHITE, Cells, point_at, row_and_column
from engine.go.puzzles.catalogue import POINTS, SIZE
from tools.puzzles.go.scenes import SPACE, Scene, is_enclosed, turned

SCENES = 12  # For one draw.
RACE_SHARE = 0.7


def scenes(random: np.random.Generator) -> Iterator[Scene]:
    for _ in range(SCENES):
        scene = _strip(random, is_race=random.random() < RACE_SHARE)
        if (scene.cells[scene.points] == EMPTY).sum() in SPACE and is_enclosed(scene):
            yield turned(scene, random)


def _strip(random: np.random.Generator, *, is_race: bool) -> Scene:
    """Return a White chain under Black's wall, on the left of the lower edge.

    On its right is a Black chain under White's wall, or else a way out to White's safe stones.
    """
    first, width = int(random.choice([0, 0, 1])), int(random.integers(5, 8))
    middle, height = first + int(random.integers(2, width - 1)), int(random.choice([2, 3, 3]))
    heights = dict.fromkeys(range(first, first + width), height)
    for column in (first, first + width - 1):
        heights[column] -= int(random.integers(2))
    area = {point_at(SIZE - 1 - line, c) for c, lines in heights.items() for line in range(lines)}
    left = {point for point in area if row_and_column(point)[1] < middle}
    cells, border = board.empty_cells(SIZE), middle if is_race else first + width - 1
    for point in {point + step for point in area for step in AROUND} & set(POINTS.values()) - area:
        cells[point] = BLACK if row_and_column(point)[1] < border else WHITE
    top = point_at(SIZE - height, middle)
    _grow(cells, top - 1, left, WHITE, int(random.integers(3, 7)), random)
    _grow(cells, top, area - left, BLACK, int(random.integers(3, 6)) if is_race else 1, random)
    for color, part in ((BLACK, left), (WHITE, area - left)):
        for point in sorted(part):
            is_by_wall = any(cells[point + s] == color and point + s not in area for s in SIDES)
            if cells[point] == EMPTY and random.random() < (0.15 if is_by_wall else 0.08):
                cells[point] = color
    return Scene(cells, sorted(area))


def _grow(
    cells: Cells, start: int, room: set[int], color: int, length: int, random: np.random.Generator
) -> None:
    """Put down a chain that keeps off the first line and out of clumps, where it can."""
    stones = {start}

    def dislike(point: int) -> float:
        crowding = sum(point + step in stones for step in AROUND)
        return crowding + (row_and_column(point)[0] == SIZE - 1) + 2.5 * random.random()

    while len(stones) < min(length, len(room) - 1):
        stones.add(
            min(sorted({s + side for s in stones for side in SIDES} & room - stones), key=dislike)
        )
    cells[list(stones)] = color
