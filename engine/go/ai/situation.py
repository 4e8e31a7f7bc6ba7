"""All that any network is told of a position, whether it is on the table or deep in a search."""

from itertools import islice
from typing import NamedTuple

import numpy as np

from engine.go.ai.features import HISTORY, NO_MOVE
from engine.go.ai.superko import banned_points
from engine.go.board import BLACK, PASS, WHITE, Cells, Points, opponent, points_of
from engine.go.position import Position
from engine.go.setup import Setup

BOARDS = 3  # KataGo is shown the ladders of a position and of the two before it.


class Situation(NamedTuple):
    setup: Setup
    boards: Cells  # These, their kos and the recent moves have the newest first.
    kos: Points
    recent: Points
    turn: int
    surplus: int  # How many more stones Black has played than White.
    position: Position | None = None  # Deep in a search there is none.

    @property
    def banned(self) -> Points:
        """The points that ko forbids, or with a position superko too, which is slow to tell."""
        if self.position:
            return banned_points(self.position)
        return self.kos[:1] if self.kos[0] else self.kos[:0]

    @property
    def area_komi(self) -> float:
        """The komi with which counting by area gives the result under these rules."""
        if self.setup.rules == "chinese":
            return float(self.setup.komi + self.setup.handicap_allowance)
        # Area pays a point for each stone played, and Black plays the last one half of the time.
        return self.setup.komi + self.surplus + (0.5 if self.turn == BLACK else -0.5)


def situation_of(position: Position) -> Situation:
    line = list(islice(position.history(), BOARDS))
    line += line[-1:] * (BOARDS - len(line))
    black, white = (
        len(points_of(position.cells, color)) + position.prisoners[opponent(color)]
        for color in (BLACK, WHITE)
    )
    boards, kos = np.array([each.cells for each in line]), np.array([each.ko for each in line])
    recent = _recent_moves(position)
    return Situation(position.setup, boards, kos, recent, position.turn, black - white, position)


def _recent_moves(position: Position) -> Points:
    """Return the moves since the last pass. Passes make a network count dead stones as alive."""
    recent = np.full(HISTORY, NO_MOVE)
    for age, earlier in enumerate(islice(position.history(), HISTORY)):
        if earlier.last_move in (None, PASS) or not earlier.earlier:
            break
        recent[age] = earlier.last_move
    return recent
