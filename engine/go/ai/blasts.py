"""Choosing blasts, and moves that allow for them, by the board that each blast would leave."""

import math
import time
from collections.abc import Sequence
from dataclasses import replace
from heapq import nlargest

import numpy as np

from engine.core.worker import Stop
from engine.go.ai.features import Floats
from engine.go.ai.lines import Line
from engine.go.ai.moves import sound_moves
from engine.go.ai.network import Evaluator
from engine.go.board import BLACK, EMPTY, WHITE, opponent
from engine.go.position import Position
from engine.go.powers import DECLINE, Blast

NOISE = 1.0  # Points. A blast that seems to cost less than this is taken for the fun of it.
FINALISTS = 4  # Blasts that a level with several views looks at again, from each of them.
CLOSER_TARGETS = 3  # Their every pop is tried. On 9x9 that cut a blast's loss from 2.8 to 1.6.
VISIT_BONUS = 1.0  # Points that a move earns for having e times another's visits.


def _shortlist(network: Evaluator, position: Position) -> list[Blast]:
    """Return one blast for each target. Of a target's many pops, it uses the cheapest stone."""
    sources = sorted({blast.source for blast in position.blasts if blast.is_pop})
    if not sources:
        return list(position.blasts)
    without = []
    for source in sources:
        cells = position.cells.copy()
        cells[source] = EMPTY
        without.append(replace(position, cells=cells, turn=opponent(position.turn), earlier=None))
    loss = dict(zip(sources, network.leads(without), strict=True))
    dearest_first = sorted(position.blasts, key=lambda blast: -loss[blast.source])
    return list({blast.target: blast for blast in dearest_first}.values())


def _gains(network: Evaluator, position: Position, blasts: list[Blast]) -> Floats:
    """Return the points that each blast gains over declining."""
    # Like a blast, this forgets the last moves, so that the network judges both alike.
    declined = replace(position.blast(DECLINE), earlier=None)
    outcomes = -network.leads([declined, *map(position.blast, blasts)])
    return outcomes[1:] - outcomes[0]


def _best_for_each_target(network: Evaluator, position: Position) -> dict[Blast, float]:
    """Return one blast for each target, with its gain."""
    blasts = _shortlist(network, position)
    gains = dict(zip(blasts, _gains(network, position, blasts).tolist(), strict=True))
    targets = [blast.target for blast in nlargest(CLOSER_TARGETS, gains, gains.__getitem__)]
    if others := [b for b in position.blasts if b.target in targets and b not in gains]:
        gains |= zip(others, _gains(network, position, others).tolist(), strict=True)
    best = {blast.target: blast for blast in sorted(gains, key=gains.__getitem__)}
    return {blast: gains[blast] for blast in best.values()}


def choose_blast(
    network: Evaluator,
    position: Position,
    slack: float,
    random: np.random.Generator,
    views: int = 1,
) -> Blast:
    """Return a harmless blast, or DECLINE if there is none.

    Of two blasts, one that gains `slack` points less is e times less likely.
    """
    gains = _best_for_each_target(network, position)
    order = sorted(gains, key=lambda blast: -gains[blast] - slack * random.gumbel())
    harmless = [blast for blast in order if gains[blast] > -NOISE]
    if not harmless:
        return DECLINE
    if views > 1:
        return min(
            harmless[:FINALISTS], key=lambda b: network.opinion(position.blast(b), views).lead
        )
    return harmless[0]


def is_blast_near(position: Position) -> bool:
    """Return whether a blast follows this move or the reply to it."""
    return 1 in map(position.turns_to_blast, (BLACK, WHITE))


def best_allowing_for_blasts(
    network: Evaluator, position: Position, lines: Sequence[Line], deadline: float, stop: Stop
) -> int:
    """Return the move of the line that is best once each side has taken its best blast."""
    worth: dict[int, float] = {}
    last_took = 0.0
    for line in lines:
        started = time.perf_counter()
        if stop[0] or started + last_took > deadline:
            break
        move = line.points[0]
        worth[move] = (
            line.lead + VISIT_BONUS * math.log(line.visits) + _swing(network, position, move)
        )
        last_took = time.perf_counter() - started
    return max(worth, key=worth.__getitem__, default=lines[0].points[0])


def _swing(network: Evaluator, position: Position, move: int) -> float:
    """Return what the mover's blast gains after `move`, less what the opponent's next one does."""
    after, swing = _take_best_blast(network, position.play(move))
    if after.turns_to_blast(after.turn) == 1:
        policy = network.opinion(after, views=1).policy
        if replies := sound_moves(after, policy):
            swing -= _take_best_blast(network, after.play(replies[0]))[1]
    return swing


def _take_best_blast(network: Evaluator, position: Position) -> tuple[Position, float]:
    if position.stage != "blast":
        return position, 0.0
    gains = _gains(network, position, blasts := _shortlist(network, position))
    if gains.max() <= 0:
        return position.blast(DECLINE), 0.0
    return position.blast(blasts[gains.argmax()]), float(gains.max())
