"""Counting a finished game, once the dead stones are agreed."""

from collections.abc import Collection
from dataclasses import dataclass
from enum import Enum, auto

import numpy as np

from engine.go.actions import Count
from engine.go.board import BLACK, EMPTY, WHITE, Cells, areas, opponent, points_of
from engine.go.eyes import beside, groups
from engine.go.setup import Setup


class NoPoint(Enum):
    """Why an empty point counts for neither side."""

    SEKI = auto()
    FALSE_EYE = auto()
    NEUTRAL = auto()


@dataclass(frozen=True)
class Score:
    territory: Cells  # Whose point each empty or cleared point is; EMPTY everywhere else.
    parts: dict[int, dict[str, float]]  # For each colour, its points by where they come from.
    uncounted: dict[int, NoPoint]  # The other empty or cleared points.

    def total(self, color: int) -> float:
        return sum(self.parts[color].values())

    @property
    def black_lead(self) -> float:
        return self.total(BLACK) - self.total(WHITE)


def count(cells: Cells, agreed: Count, setup: Setup, prisoners: dict[int, int]) -> Score:
    """Return the score: by stones and area if Chinese, by prisoners and territory if Japanese."""
    alive = cells.copy()
    alive[list(agreed.dead)] = EMPTY
    territory = np.where(alive == EMPTY, areas(alive), EMPTY).astype(np.int8)
    uncounted = _uncounted(cells, agreed.dead, setup)
    territory[list(uncounted)] = EMPTY
    if agreed.territory is not None:
        territory[:] = EMPTY
        for color, points in agreed.territory.items():
            territory[[point for point in points if alive[point] == EMPTY]] = color
        left = points_of(np.maximum(alive, territory), EMPTY)
        uncounted = {point: uncounted.get(point, NoPoint.SEKI) for point in left}
    parts: dict[int, dict[str, float]] = {}
    for color in (BLACK, WHITE):
        parts[color] = {"territory": len(points_of(territory, color))}
        if setup.rules == "chinese":
            parts[color]["stones"] = len(points_of(alive, color))
        else:
            taken = sum(cells[stone] == opponent(color) for stone in agreed.dead)
            parts[color]["prisoners"] = int(taken) + prisoners[color]
    if setup.komi:
        parts[WHITE]["komi"] = setup.komi
    if setup.handicap_allowance:
        parts[WHITE]["handicap"] = setup.handicap_allowance
    score = Score(territory, parts, uncounted)
    if agreed.margin is not None and (rest := agreed.margin - score.black_lead):
        parts[BLACK if rest > 0 else WHITE]["agreed"] = abs(rest)
    return score


def _uncounted(cells: Cells, dead: Collection[int], setup: Setup) -> dict[int, NoPoint]:
    living = list(groups(cells, dead))
    in_seki = {stone for group in living if group.is_in_seki for stone in group.stones}
    others = {stone for group in living for stone in group.stones} - in_seki
    points = {*points_of(cells, EMPTY), *dead}.difference(*(group.space for group in living))
    amid_seki = {point for point in points if beside(point, in_seki) and not beside(point, others)}
    reasons = {point: NoPoint.SEKI if point in amid_seki else NoPoint.NEUTRAL for point in points}
    if setup.rules == "japanese":
        for group in living:
            if group.eyes < 2:
                reasons |= dict.fromkeys(group.space, NoPoint.SEKI)
            else:
                reasons |= dict.fromkeys(group.to_fill, NoPoint.FALSE_EYE)
    return reasons


def seki_stones(cells: Cells, dead: Collection[int]) -> frozenset[int]:
    """Return the stones that live without two eyes and have no room to make them, by any rules."""
    return frozenset().union(*(group.stones for group in groups(cells, dead) if group.is_in_seki))
