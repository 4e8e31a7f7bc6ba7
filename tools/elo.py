"""From game results to ratings."""

import math
from collections.abc import Callable, Sequence

import numpy as np

from tools.matches import Z_95, GameRecord

ELO_PER_LOGIT = 400 / math.log(10)


def fit_ratings(games: Sequence[tuple[int, int, float]]) -> dict[int, tuple[float, float]]:
    """Fit the Bradley-Terry model to games of (player, opponent, the player's points).

    Return each player's Elo above the first's, and the 95% margin of its gap to the one before.
    Each pairing is given one extra draw, so that a clean sweep has a finite rating.
    """
    pairings = sorted({(player, other) for player, other, _ in games})
    games = [*games, *((player, other, 0.5) for player, other in pairings)]
    players = sorted({player for pairing in pairings for player in pairing})
    # The unknowns are the gaps between neighbours: a game depends on those between its players.
    above = {
        player: (np.arange(len(players) - 1) < rank) * 1.0 for rank, player in enumerate(players)
    }
    spans = np.array([above[player] - above[other] for player, other, _ in games])
    points = np.array([game[2] for game in games])
    gaps = np.zeros(len(players) - 1)
    for _ in range(30):  # Newton's method.
        expected = 1 / (1 + np.exp(-spans @ gaps))
        covariance = np.linalg.inv(spans.T * (expected * (1 - expected)) @ spans)
        gaps += covariance @ spans.T @ (points - expected)
    ratings = np.cumsum([0, *gaps]) * ELO_PER_LOGIT
    margins = np.sqrt([0, *np.diag(covariance)]) * Z_95 * ELO_PER_LOGIT
    return dict(zip(players, zip(ratings.tolist(), margins.tolist(), strict=True), strict=True))


def ladder(lowest: int, highest: int, match_of: Callable[[int], list[GameRecord]]) -> str:
    """A line for each level, with its step up. `match_of` plays a level against the one below."""
    games = [
        (level, level - 1, game["points"])
        for level in range(lowest + 1, highest + 1)
        for game in match_of(level)
    ]
    lines, below = [], 0.0
    for level, (rating, margin) in fit_ratings(games).items():
        step = f"a step of {rating - below:4.0f} +- {margin:.0f}"
        lines.append(f"level {level:2}: {rating:5.0f} Elo, {step}")
        below = rating
    return "\n".join(lines)
