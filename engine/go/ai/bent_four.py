"""Bent four in the corner, which looks like a seki and is dead under Japanese rules.

    X X . O     Black can extend to a bent four at any time, which leads to a ko for White's life,
    X O O O     and White can do nothing first. Japanese rules allow no ko threats once play has
    . O         stopped, so the five points are worth just one eye.
    O O

Neither the network nor the playouts know that, so they are shown a plain eye in its place.
"""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from engine.go.board import (
    BLACK,
    EDGE,
    EMPTY,
    SIDES,
    STRIDE,
    WHITE,
    Cells,
    flood,
    opponent,
    point_at,
)
from engine.go.eyes import pieces
from engine.go.position import Position


def with_plain_eyes(position: Position) -> Position:
    """Return the position with each bent four shrunk to one point, or itself if it has none."""
    if position.setup.rules != "japanese":
        return position
    for corner, bend in _bends(position.setup.size):
        for attacker in (BLACK, WHITE):
            if space := _doomed_space(position.cells, corner, bend, attacker):
                cells = position.cells.copy()
                cells[list(space)], cells[corner] = opponent(attacker), EMPTY
                position = replace(position, cells=cells, earlier=None)
    return position


def _bends(size: int) -> Iterator[tuple[int, set[int]]]:
    """Yield each corner with each of the two bent fours that turn on it."""
    for row, down in ((0, STRIDE), (size - 1, -STRIDE)):
        for column, across in ((0, 1), (size - 1, -1)):
            corner = point_at(row, column)
            for long, short in ((down, across), (across, down)) if size > 3 else ():
                yield corner, {corner, corner + long, corner + 2 * long, corner + short}


def _doomed_space(cells: Cells, corner: int, bend: set[int], attacker: int) -> set[int]:
    """Return the five points of an eye that the attacker can fill with this bend, or none."""
    inside = {point for point in bend if cells[point] == attacker}
    if not 2 <= len(inside) <= 3 or cells[corner] == opponent(attacker):
        return set()
    opened = np.where(np.isin(cells, (EMPTY, attacker)), EMPTY, EDGE).astype(np.int8)
    space = set(flood(opened, corner)[0].tolist())
    if len(space) != len(bend) + 1 or not bend < space:
        return set()
    liberties = {point for point in space if cells[point] == EMPTY}
    # The defender lives by dividing the space, unless that stone would be suicide.
    dividers = (point for point in liberties if len(pieces(space - {point})) > 1)
    can_divide = any(not _is_ringed(cells, point, inside) for point in dividers)
    return set() if can_divide or liberties != space - inside else space


def _is_ringed(cells: Cells, point: int, stones: set[int]) -> bool:
    return all(cells[point + side] == EDGE or point + side in stones for side in SIDES)
