"""The moves that occur to a person of some rank, before any reading."""

import numpy as np

from engine.go.ai.features import Floats
from engine.go.ai.imitation import people
from engine.go.ai.moves import last_liberties, self_ataris
from engine.go.ai.network import Opinion, probabilities
from engine.go.ai.strength import Strength
from engine.go.ai.styles import leaning
from engine.go.board import BLACK, WHITE, Points
from engine.go.position import Position
from engine.go.ranks import RANKS

LEARNT_SIZE, WIDEST_SIZE = 9, 19


def chances(position: Position, opinion: Opinion, moves: Points, strength: Strength) -> Floats:
    """Return how often a bot of that strength thinks of each move first."""
    assert strength.rank is not None
    logits = people().logits(position, min(strength.rank, RANKS[-1]))[moves]
    ends = strength.temperature, strength.wide_temperature
    temperature = float(np.interp(position.setup.size, (LEARNT_SIZE, WIDEST_SIZE), ends))
    shares = probabilities(logits / temperature)
    if not strength.style:
        return shares
    return leaning(strength.style, position, moves, shares, opinion.policy[moves])


def ideas(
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
    waits = random.exponential(size=len(moves)) / (
        chances(position, opinion, points, strength) + 1e-30
    )
    return points[np.argsort(waits)].tolist()
