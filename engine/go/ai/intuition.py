"""The moves that occur to a person of some rank, before any reading."""

import math

import numpy as np

from engine.go.ai.features import Floats
from engine.go.ai.imitation import UNTHINKABLE, HumanPolicy
from engine.go.ai.moves import last_liberties, self_ataris
from engine.go.ai.network import Opinion, probabilities
from engine.go.ai.strength import LEARNT_SIZE, Strength
from engine.go.ai.styles import leaning
from engine.go.board import BLACK, WHITE, Points, places_of
from engine.go.position import Position

NEAR = 2  # Lines. A point with no stone so near is in the open, which 9x9 hardly has.
OPENING_STONES = 6  # The pull of the network's own opening falls by e with each so many.
OPENING_PULL = 1.5
SHYNESS, SHY_STONES = 10.0, 12  # Logits against an early invasion, falling likewise.
MOST_IDEAS = 16  # A wide board has more bad moves, but a person does not think of more.


def chances(
    people: HumanPolicy, position: Position, opinion: Opinion, moves: Points, strength: Strength
) -> Floats:
    """Return how often a bot of that strength thinks of each move first."""
    assert strength.rank is not None
    theirs = people.logits(position, strength.rank)[moves]
    merit = np.maximum(opinion.policy[moves] - opinion.policy[moves].max(), UNTHINKABLE)
    logits = theirs / strength.temperature + strength.policy_weight * merit
    if position.setup.size > LEARNT_SIZE:
        logits = _carried_over(position, moves, logits, merit)
        most = round(MOST_IDEAS * max(strength.temperature, 1) ** 2)
        logits[np.argsort(-logits)[most:]] = -np.inf
    shares = probabilities(logits)
    return leaning(strength.style, position, moves, shares, merit) if strength.style else shares


def _carried_over(position: Position, moves: Points, logits: Floats, merit: Floats) -> Floats:
    """Return the logits for a wide board.

    People's 9x9 games show how they fight, but not where they open. That comes from `merit`.
    """
    stones = np.flatnonzero(np.isin(position.cells, (BLACK, WHITE)))
    gaps = np.abs(places_of(moves)[:, None] - places_of(stones)).max(2)
    if (is_open := (gaps > NEAR).all(1)).any():
        logits[is_open] = logits[is_open].max() + merit[is_open] - merit[is_open].max()
    logits += OPENING_PULL * math.exp(-len(stones) / OPENING_STONES) * merit
    # Networks love an early 3-3 invasion or attachment. Most people approach from further off.
    is_own = position.cells[stones] == position.turn
    is_invasion = (gaps[:, ~is_own] == 1).any(1) & (gaps[:, is_own] > NEAR).all(1)
    logits[is_invasion] -= SHYNESS * math.exp(-len(stones) / SHY_STONES)
    return logits


def ideas(
    people: HumanPolicy,
    position: Position,
    opinion: Opinion,
    moves: list[int],
    strength: Strength,
    random: np.random.Generator,
) -> list[int]:
    """Return the worthwhile `moves`, and the blunders that people make, in a drawn order."""
    if not position.passes:
        moves = [*dict.fromkeys(moves + self_ataris(position))]
    if random.random() < strength.misses_atari:
        unseen = last_liberties(position.cells, BLACK) + last_liberties(position.cells, WHITE)
        moves = [move for move in moves if move not in unseen] or moves
    points = np.array(moves)
    shares = chances(people, position, opinion, points, strength)
    waits = random.exponential(size=len(moves)) / (shares + 1e-30)
    return points[np.argsort(waits)].tolist()
