"""The cat's decisions, as jobs for the thinking process.

The top levels search. The others play from the network's first impression, and notice only some of
the board, as a beginner does, so that their mistakes are oversights and not noise.
"""

import time
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache, reduce

import numpy as np

import data
from engine.core.thinker import Stop
from engine.go.actions import Action, Play
from engine.go.ai import network
from engine.go.ai.blasts import choose_blast
from engine.go.ai.endgame import dead_stones, settled_points
from engine.go.ai.features import Floats
from engine.go.ai.search import Budget, Search
from engine.go.board import (
    BLACK,
    EDGE,
    EMPTY,
    PASS,
    SIDES,
    WHITE,
    chain_at,
    points_of,
    row_and_column,
)
from engine.go.position import Position
from engine.go.setup import Setup
from engine.match.errors import IllegalMove

OPENING_MOVES = 4  # These are never searched, so that no two games start alike.
ALWAYS_NOTICED = 3
NEARNESS, HUNCH = 2.0, 0.15  # How much closeness to the last move, and merit, catch its eye.
HOPELESS_LOGITS = 9.0  # A move this far below the best is noise, even for level 1.
URGENT = 0.3  # With this much of the policy, a move is considered even inside settled ground.


@dataclass(frozen=True)
class Level:
    notices: float  # The share of the moves that it considers.
    obvious: float  # It never overlooks a move to which the network gives this much probability.
    whim: float  # The temperature at which it picks among those.
    blast_share: float  # It picks among this share of the best blasts.
    visits: int = 1  # Above one, it searches, within `seconds`.
    seconds: float = float("inf")


LEVELS = [Level(**level) for level in data.load("go_levels")]


_search = cache(Search)


def warm_up(*, stop: Stop) -> None:
    """Compile what every level needs, and then, unless a question has come, the search."""
    start = Position.start(Setup(size=9, handicap=OPENING_MOVES))
    network.opinion(start)
    if not stop[0]:
        choose_move(start, replace(LEVELS[-1], visits=2), np.random.default_rng(), stop)


def decide(
    start: Position, actions: Sequence[Action], level: int, seed: int, *, stop: Stop
) -> tuple[Action, float | None]:
    """Return the move or blast that is due, and with a move how far the cat thinks it leads."""
    position, random = reduce(Position.after, actions, start), np.random.default_rng(seed)
    if position.stage == "blast":
        return choose_blast(position, LEVELS[level - 1].blast_share, random), None
    point, lead = choose_move(position, LEVELS[level - 1], random, stop)
    return Play(point), lead


def propose_dead(start: Position, actions: Sequence[Action], *, stop: Stop) -> frozenset[int]:
    return dead_stones_of(reduce(Position.after, actions, start))


def dead_stones_of(position: Position) -> frozenset[int]:
    return dead_stones(position.cells, network.ownership_either_way(position))


def choose_move(
    position: Position, level: Level, random: np.random.Generator, stop: Stop
) -> tuple[int, float]:
    """Return a point or PASS, and how far the side to move seems to lead."""
    started, opinion = time.perf_counter(), network.opinion(position)
    moves, found = _worthwhile_moves(position, opinion), None
    if not moves:
        return PASS, opinion.lead
    if level.visits > 1 and np.isin(position.cells, (BLACK, WHITE)).sum() >= OPENING_MOVES:
        budget = Budget(level.visits, level.seconds - (time.perf_counter() - started))
        found = _search().best_move(position, moves, opinion.lead, budget, stop)
    return found or _first_impression(position, opinion, moves, level, random), opinion.lead


def _first_impression(
    position: Position,
    opinion: network.Opinion,
    moves: list[int],
    level: Level,
    random: np.random.Generator,
) -> int:
    logits = opinion.policy[moves]
    if _probabilities(logits)[0] < level.obvious:
        count = max(ALWAYS_NOTICED, round(level.notices * len(points_of(position.cells, EMPTY))))
        draw = _salience(position, moves) + HUNCH * logits + random.gumbel(size=len(moves))
        logits[np.argsort(-draw)[count:]] = -np.inf
    elif level.obvious:
        return moves[0]
    return moves[np.argmax(logits / level.whim + random.gumbel(size=len(moves)))]


def _salience(position: Position, moves: list[int]) -> Floats:
    """People look first around the stone that was just played."""
    if not position.last_move:
        return np.zeros(len(moves), np.float32)
    offsets = np.array([row_and_column(move) for move in moves]) - row_and_column(
        position.last_move
    )
    return NEARNESS * np.exp(-(offsets**2).sum(1) / 8)


def _probabilities(logits: Floats) -> Floats:
    weights = np.exp(logits - logits.max())
    return np.asarray(weights / weights.sum())


def _worthwhile_moves(position: Position, opinion: network.Opinion) -> list[int]:
    """The best first. None are left once the game is over."""
    policy, empty = opinion.policy, points_of(position.cells, EMPTY)
    settled = settled_points(position.cells, network.ownership_either_way(position))
    chances = dict(zip(empty, _probabilities(policy[[*empty, PASS]]), strict=False))
    moves: list[int] = []
    for point in sorted(empty, key=lambda point: -policy[point]):
        if moves and policy[point] < policy[moves[0]] - HOPELESS_LOGITS:
            break
        if (not settled[point] or chances[point] > URGENT) and _is_sensible(
            position, point, policy
        ):
            moves.append(point)
    return [] if settled[moves].all() else moves


def _is_sensible(position: Position, point: int, policy: Floats) -> bool:
    """Legal, and neither filling an eye nor a self-atari, unless the network is keen on that."""
    try:
        after = position.play(point)
    except IllegalMove:
        return False
    cells = position.cells
    is_eye = all(cells[point + side] in (position.turn, EDGE) for side in SIDES)
    is_self_atari = len(chain_at(after.cells, point)[1]) == 1 and not after.change.captured
    if is_eye or is_self_atari:
        return bool(policy[point] > max(policy[PASS], policy[cells == EMPTY].max() - 1))
    return True
