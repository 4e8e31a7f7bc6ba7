"""Benson's algorithm: what a side keeps even if it passes for the rest of the game."""

import numpy as np

from engine.core.jit import jitable
from engine.go.board import AREA, BLACK, EDGE, EMPTY, SIDES, WHITE, Cells, Points, flood


@jitable
def _parts(cells: Cells, color: int) -> Points:
    """Name each of a side's chains, and each region between them, after its first point."""
    sides, names = cells.copy(), np.zeros(AREA, np.int64)
    for point in range(AREA):
        if cells[point] != color and cells[point] != EDGE:
            sides[point] = EMPTY
    for point in range(AREA):
        if cells[point] != EDGE and not names[point]:
            for member in flood(sides, point)[0]:
                names[member] = point
    return names


@jitable
def _touches(names: Points, point: int, chain: int) -> bool:
    found = False
    for side in SIDES:
        found |= names[point + side] == chain
    return found


@jitable
def _vital_chains(cells: Cells, color: int, names: Points) -> Points:
    """Return for each region up to four chains that have all its empty points as liberties."""
    vital, is_met = np.zeros((AREA, len(SIDES)), np.int64), np.zeros(AREA, np.bool_)
    for point in range(AREA):
        if cells[point] != EMPTY:
            continue
        region = names[point]
        for slot, side in enumerate(SIDES):
            if not is_met[region] and cells[point + side] == color:
                chain = names[point + side]
                vital[region, slot] = 0 if (vital[region] == chain).any() else chain
            elif vital[region, slot] and not _touches(names, point, vital[region, slot]):
                vital[region, slot] = 0
        is_met[region] = True
    return vital


@jitable
def _unsafe_parts(cells: Cells, color: int, names: Points) -> Cells:
    """Flag, by name, the chains that lack two safe vital regions, and the regions beside them."""
    vital, is_unsafe = _vital_chains(cells, color, names), np.zeros(AREA, np.int8)
    has_changed = True
    while has_changed:
        eyes, has_changed = np.zeros(AREA, np.int64), False
        for region in range(AREA):
            for slot in range(len(SIDES)):
                eyes[vital[region, slot]] += not is_unsafe[region]
        for point in range(AREA):
            if cells[point] == color and eyes[names[point]] < 2:
                for side in (0, *SIDES):
                    has_changed |= not is_unsafe[names[point + side]]
                    is_unsafe[names[point + side]] = 1
    return is_unsafe


@jitable
def _claim(owners: Cells, cells: Cells, color: int) -> None:
    names = _parts(cells, color)
    is_unsafe = _unsafe_parts(cells, color, names)
    inner_points, enemies = np.zeros(AREA, np.int64), np.zeros(AREA, np.int64)
    for point in range(AREA):
        if cells[point] != color and cells[point] != EDGE:
            walls = 0
            for side in SIDES:
                walls += cells[point + side] == color
            inner_points[names[point]] += walls == 0
            enemies[names[point]] += cells[point] != EMPTY
    for point in range(AREA):
        part = names[point]
        if cells[point] == EDGE or (enemies[part] and inner_points[part] > 1):
            continue  # The enemy has room there for two eyes.
        if not is_unsafe[part] or (owners[point] == EMPTY and not enemies[part]):
            owners[point] = color


@jitable
def secure_areas(cells: Cells) -> Cells:
    """Return `board.areas`, but with the stones that can never live given to their captor."""
    owners = cells.copy()
    for color in (BLACK, WHITE):
        if (cells == color).any():
            _claim(owners, cells, color)
    return owners
