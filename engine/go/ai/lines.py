"""What a search has found: its moves in order of merit, and the play expected after each."""

import math
from dataclasses import dataclass

from engine.go.ai.tree import LEAD, RESULT, ROOT, VALUE, VALUE_SQUARED, SearchTree

CONTENDING = 0.15  # A move needs this share of the most visited one's weight to be chosen.
STANDARD_ERRORS = 5.0  # That many, since the visits to one move are far from independent.
WIDEST_VARIANCE = 2.0


@dataclass(frozen=True)
class Line:
    """A line is a move and the play expected after it, judged for the side that makes the move."""

    points: tuple[int, ...]
    visits: int
    lead: float
    value: float  # 1 is a win and -1 a loss, with a little more for each point beyond expectation.
    win_rate: float = 0.5
    margin: float = 0.0  # The true value is fairly sure to be no further below than this.
    prior: float = 0.0


def margin_of(variance: float, weight: float) -> float:
    """Return how far a mean may be too high. A few visits prove little, even if they agree."""
    return STANDARD_ERRORS * math.sqrt((max(variance, 0) + WIDEST_VARIANCE / weight**3) / weight)


def best_lines(tree: SearchTree, count: int, length: int) -> list[Line]:
    """Return the root's moves: the well read by the value that each is sure of, then the rest."""
    priors = dict(zip(tree.moves[ROOT, : tree.width[ROOT]], tree.priors[ROOT], strict=False))
    tried = tree.visited(ROOT)
    heaviest = max((tree.weight[node] for _, node in tried), default=0)
    ranked = []
    for move, node in tried:
        means, weight = tree.means[node].tolist(), float(tree.weight[node])
        margin = margin_of(means[VALUE_SQUARED] - means[VALUE] ** 2, weight)
        line = Line(
            _expected_play(tree, move, node, length),
            visits=int(tree.visits[node]),
            lead=means[LEAD],
            value=means[VALUE],
            win_rate=(1 + means[RESULT]) / 2,
            margin=margin,
            prior=float(priors[move]),
        )
        ranked.append((line.value - margin if weight >= CONTENDING * heaviest else -math.inf, line))
    return [line for _, line in sorted(ranked, key=lambda pair: -pair[0])[:count]]


def _expected_play(tree: SearchTree, move: int, node: int, length: int) -> tuple[int, ...]:
    points = [move]
    while len(points) < length and (replies := tree.visited(node)):
        reply, node = replies[0]
        points.append(reply)
    return tuple(points)
