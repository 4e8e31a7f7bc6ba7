"""Counting a finished game, once the dead stones are agreed."""

from collections.abc import Collection
from dataclasses import dataclass

import numpy as np

from engine.go.board import BLACK, EMPTY, WHITE, Cells, areas, opponent, points_of
from engine.go.eyes import Group, groups, pieces
from engine.go.setup import Setup

OPEN_GROUND = 6  # This many neutral points in one piece are room to play on, and no seki.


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
        for group in groups(cells, dead):
            territory[list(group.space if group.eyes < 2 else group.to_fill)] = EMPTY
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


def seki_stones(cells: Cells, dead: Collection[int]) -> frozenset[int]:
    """Return the stones that live without two eyes and have no room to make them, by any rules."""
    return frozenset().union(*(group.stones for group in groups(cells, dead) if _is_seki(group)))


def _is_seki(group: Group) -> bool:
    return group.eyes < 2 and all(len(piece) < OPEN_GROUND for piece in pieces(group.neutral))
