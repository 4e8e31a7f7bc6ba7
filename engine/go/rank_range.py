"""A player's rank as their moves suggest it, over any number of games."""

from collections.abc import Sequence
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import ArrayLike

from engine.go.ranks import RANKS

FEWEST_MOVES = 10
GAME_WORTH = 40  # Moves. One game's moves share a mood and an opponent, so more add ever less.
OWN_HABITS = 2  # Ranks. However many games there are, a person's own habits do not average out.
SHARES = 0.1, 0.5, 0.9


class Evidence(NamedTuple):
    """How well each rank explains one side's moves in a game, as numbers that a file can keep."""

    moves: int
    fit: list[float]  # For each of RANKS, the log of the chance of those moves, less the greatest.

    @classmethod
    def of(cls, log_chances: Sequence[ArrayLike]) -> Self:
        total = np.sum([np.zeros(len(RANKS)), *map(np.asarray, log_chances)], 0)
        return cls(len(log_chances), (total - total.max()).round(2).tolist())


class RankRange(NamedTuple):
    """A best guess at a rank, between bounds that hold the true one four times in five."""

    low: int
    middle: int
    high: int


def rank_range(games: Sequence[Evidence]) -> RankRange | None:
    """Return where those games place a player, or None if they hold too few moves."""
    if sum(game.moves for game in games) < FEWEST_MOVES:
        return None
    fit = np.sum([np.array(game.fit) / (1 + game.moves / GAME_WORTH) for game in games], 0)
    below = np.cumsum(np.exp(fit - fit.max()))
    low, middle, high = (RANKS[below.searchsorted(share * below[-1])] for share in SHARES)
    low, high = min(low, middle - OWN_HABITS), max(high, middle + OWN_HABITS)
    return RankRange(max(low, RANKS[0]), middle, min(high, RANKS[-1]))
