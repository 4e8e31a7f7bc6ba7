"""Counting a finished game, once the dead stones are agreed."""

from collections.abc import Collection
from dataclasses import dataclass

import numpy as np

from engine.go.board import (
    BLACK,
    CORNERS,
    EDGE,
    EMPTY,
    SIDES,
    WHITE,
    Cells,
    areas,
    chain_at,
    flood,
    opponent,
    points_of,
)
from engine.go.setup import Setup


@dataclass(frozen=True)
class Score:
    territory: Cells  # Whose point each empty or cleared point is; EMPTY everywhere else.
    parts: dict[int, dict[str, float]]  # For each colour, its points by where they come from.

    def total(self, color: int) -> float:
        return sum(self.parts[color].values())

    @property
    def black_lead(self) -> float:
        return self.total(BLACK) - self.total(WHITE)


def count(
    cells: Cells, dead: Collection[int], setup: Setup, prisoners: dict[int, int] | None = None
) -> Score:
    """Chinese rules count stones and area; Japanese, prisoners and territory outside seki."""
    alive = cells.copy()
    alive[list(dead)] = EMPTY
    territory = np.where(alive == EMPTY, areas(alive), EMPTY).astype(np.int8)
    if setup.rules == "japanese":
        _clear_seki(territory, alive, dead)
    parts: dict[int, dict[str, float]] = {}
    for color in (BLACK, WHITE):
        parts[color] = {"territory": len(points_of(territory, color))}
        if setup.rules == "chinese":
            parts[color]["stones"] = len(points_of(alive, color))
        else:
            taken = sum(cells[stone] == opponent(color) for stone in dead)
            parts[color]["prisoners"] = int(taken) + (prisoners[color] if prisoners else 0)
    if setup.komi:
        parts[WHITE]["komi"] = setup.komi
    if setup.handicap_allowance:
        parts[WHITE]["handicap"] = setup.handicap_allowance
    return Score(territory, parts)


def _clear_seki(territory: Cells, alive: Cells, dead: Collection[int]) -> None:
    """A living group that lacks room for two eyes lives in seki, and its eye is no territory.

    Players leave neutral points unfilled, so touching one is no sign of seki; too few eyes is.
    """
    for color in (BLACK, WHITE):
        land = np.where((alive == color) | (territory == color), color, EDGE).astype(np.int8)
        _bridge_neutral_points(land, alive, territory, color)
        while unvisited := points_of(land, color):
            group = flood(land, unvisited[0])[0]
            land[group] = EDGE
            space = {point for point in group.tolist() if territory[point] == color}
            if _count_eyes(space, alive, dead, color) < 2:
                territory[list(space)] = EMPTY


def _bridge_neutral_points(land: Cells, alive: Cells, territory: Cells, color: int) -> None:
    """Join groups through the neutral points that their owner could fill without self-atari."""
    for point in points_of(np.where(territory == EMPTY, alive, EDGE), EMPTY):
        filled = alive.copy()
        filled[point] = color
        if len(chain_at(filled, point)[1]) > 1:
            land[point] = color


def _count_eyes(space: set[int], alive: Cells, dead: Collection[int], color: int) -> int:
    eyes, space = 0, set(space)
    while space:
        region, walls = (part.tolist() for part in flood(alive, min(space)))
        space -= set(region)
        if len(region) == 1 and _is_false_eye(alive, region[0], walls, color):
            continue
        prey = sum(point in dead for point in region)
        # Three points make two eyes unless the enemy is already sitting on most of them.
        eyes += 2 if len(region) - prey >= 3 or len(region) >= 7 else 1
    return eyes


def _is_false_eye(alive: Cells, point: int, walls: list[int], color: int) -> bool:
    """Whether some chain around the point hangs on it alone, cut off at the corners."""
    cutters = sum(alive[point + corner] == opponent(color) for corner in CORNERS)
    on_edge = any(alive[point + side] == EDGE for side in SIDES)
    if cutters + on_edge < 2:
        return False
    owners = areas(alive)
    return any(
        all(liberty == point or owners[liberty] != color for liberty in chain_at(alive, wall)[1])
        for wall in walls
    )
