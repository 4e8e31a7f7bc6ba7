"""From game results to ratings."""

import argparse
import math
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from tools.matches import Z_95
from tools.options import parser_for

ELO_PER_LOGIT = 400 / math.log(10)
Game = tuple[float, float, float]


def fit_ratings(games: Sequence[Game], smooth: bool = False) -> dict[float, tuple[float, float]]:
    """Fit the Bradley-Terry model to games of (player, opponent, the player's points).

    Return each player's Elo above the first's, and the 95% margin of its gap to the one before.
    Each pairing is given one extra draw, so that a clean sweep has a finite rating. A `smooth`
    fit makes the gaps change evenly along the ladder, so that every game tells of every gap.
    """
    pairings = sorted({(player, other) for player, other, _ in games})
    games = [*games, *((player, other, 0.5) for player, other in pairings)]
    players = sorted({player for pairing in pairings for player in pairing})
    # A game depends on the gaps between neighbours, from one of its players to the other.
    above = dict(zip(players, np.tri(len(players), len(players) - 1, -1), strict=True))
    steps = len(players) - 1
    basis = np.vander(np.linspace(-1, 1, steps), min(steps, 2)) if smooth else np.eye(steps)
    spans = np.array([above[player] - above[other] for player, other, _ in games]) @ basis
    points = np.array([game[2] for game in games])
    weights = np.zeros(basis.shape[1])
    for _ in range(30):  # Newton's method.
        expected = 1 / (1 + np.exp(-spans @ weights))
        covariance = np.linalg.inv(spans.T * (expected * (1 - expected)) @ spans)
        weights += covariance @ spans.T @ (points - expected)
    ratings = np.cumsum([0, *basis @ weights]) * ELO_PER_LOGIT
    margins = np.sqrt([0, *np.diag(basis @ covariance @ basis.T)]) * Z_95 * ELO_PER_LOGIT
    return dict(zip(players, zip(ratings.tolist(), margins.tolist(), strict=True), strict=True))


def ladder_parser(manual: str | None, levels: Sequence[int]) -> argparse.ArgumentParser:
    parser, widest = parser_for(manual), (levels[0], levels[-1])
    parser.add_argument("folder", type=Path, help="keeps the matches, so that a run can go on")
    parser.add_argument("--levels", type=int, nargs=2, choices=levels, default=widest)
    return parser


def steps_asked(
    parser: argparse.ArgumentParser, ends: Sequence[int], steps: Sequence[float]
) -> list[float]:
    """Return the steps between the two ends that --levels gave, or exit if they are no range."""
    if ends[0] >= ends[1]:
        parser.error("--levels takes a lower level and then a higher one")
    return [step for step in steps if ends[0] <= step <= ends[1]]


def print_ratings(ratings: dict[float, tuple[float, float]]) -> None:
    below = 0.0
    for level, (rating, margin) in ratings.items():
        step, below = rating - below, rating
        print(f"level {level:4g}: {rating:5.0f} Elo, a step of {step:4.0f} +- {margin:.0f}")
