"""The bot's decisions, as jobs for the worker.

The top levels search. The others play from the network's first impression, and notice only some of
the board, as a beginner does, so that their mistakes are oversights and not noise.
"""

import time
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache, reduce

import numpy as np

import data
from engine.core.worker import Stop
from engine.go.actions import Action, Count, Play
from engine.go.ai.blasts import best_allowing_for_blasts, choose_blast, is_blast_near
from engine.go.ai.endgame import dead_stones_of, is_hopeless
from engine.go.ai.features import Floats
from engine.go.ai.lines import Line
from engine.go.ai.loading import open_network
from engine.go.ai.mirror import moves_against_mirror
from engine.go.ai.moves import last_liberties, moves_to_search, self_ataris, worthwhile_moves
from engine.go.ai.network import Evaluator, Opinion, probabilities
from engine.go.ai.network_files import NetworkFile
from engine.go.ai.search import Budget, Search, Watcher
from engine.go.board import BLACK, EMPTY, PASS, WHITE, points_of, row_and_column
from engine.go.position import Position
from engine.go.setup import Setup
from engine.match.clock import Clock
from engine.match.players import Reply
from engine.match.tree import Resign

OPENING_MOVES = 4  # These are drawn from the search's good moves, so that games differ.
OPENING_CHOICES, OPENING_SLACK = 8, 0.06  # How many moves at most, and how far below the best.
NOISE_LOGITS = 9.0  # A move this far below the best that it can see is never considered.


@dataclass(frozen=True)
class Level:
    notices: float = 1.0  # The share of the moves that it considers, besides one.
    obvious: float = 1.0  # It never overlooks a move to which the network gives more probability.
    misses_atari: float = 0.0  # How often it fails to see an atari, even one of its own making.
    follows: float = 2.0  # How strongly its eye is drawn to the stone that was just played.
    hunch: float = 0.15  # And how strongly to the merit of a move.
    whim: float = 0.5  # The temperature at which it picks among those that it noticed.
    blast_share: float = 0.0  # It picks among this share of the best blasts.
    views: int = 1  # The symmetries in its first impression, and in its choice of a blast.
    visits: int = 1  # Above one, it searches, within `seconds`.
    seconds: float = float("inf")
    foresight: int = 0  # The moves that it tries against a blast that is about to come.
    resigns: bool = False


LEVELS = [Level(**level) for level in data.load("go_levels")]


@lru_cache(2)
def search_for(network: Evaluator, color: int) -> Search:
    """Return that side's own search, so that neither side's reading displaces the other's."""
    return Search(network)


def warm_up(*, stop: Stop, network_file: NetworkFile | None = None) -> None:
    compile_for(open_network(network_file), stop)


def compile_for(network: Evaluator, stop: Stop) -> None:
    """Compile what every level needs, and then, unless a question has come, the rest."""
    start, random = Position.start(Setup(size=9)), np.random.default_rng()
    choose_move(network, start, LEVELS[0], random, stop)
    if not stop[0]:
        choose_move(network, start, replace(LEVELS[-1], visits=2), random, stop)
    if not stop[0]:
        dead_stones_of(network, Position.start(Setup(size=2)))


def within(level: Level, clock: Clock | None, position: Position) -> Level:
    """Return the level, thinking for no longer than the clock allows."""
    allowance = clock.allowance(position.turns_left) if clock else level.seconds
    return replace(level, seconds=min(level.seconds, allowance))


def decide(
    start: Position,
    actions: Sequence[Action],
    level: int,
    seed: int,
    clock: Clock | None = None,
    *,
    stop: Stop,
    network_file: NetworkFile | None = None,
) -> Reply:
    network, position = open_network(network_file), reduce(Position.after, actions, start)
    if position.stage == "count":
        return Reply(Count(dead_stones_of(network, position)))
    timed = within(LEVELS[level - 1], clock, position)
    return Reply(*choose_action(network, position, timed, np.random.default_rng(seed), stop))


def propose_dead(
    start: Position,
    actions: Sequence[Action],
    *,
    stop: Stop,
    network_file: NetworkFile | None = None,
) -> frozenset[int]:
    return dead_stones_of(open_network(network_file), reduce(Position.after, actions, start))


def choose_action(
    network: Evaluator,
    position: Position,
    level: Level,
    random: np.random.Generator,
    stop: Stop,
    watch: Watcher | None = None,
) -> tuple[Action, float | None]:
    if position.stage == "blast":
        return choose_blast(network, position, level.blast_share, random, level.views), None
    point, lead = choose_move(network, position, level, random, stop, watch)
    if level.resigns and point != PASS and is_hopeless(network, position, point, lead):
        return Resign(position.turn), lead
    return Play(point), lead


def choose_move(
    network: Evaluator,
    position: Position,
    level: Level,
    random: np.random.Generator,
    stop: Stop,
    watch: Watcher | None = None,
) -> tuple[int, float]:
    """Return a point or PASS, and how far the side to move seems to lead."""
    deadline, opinion = time.perf_counter() + level.seconds, network.opinion(position, level.views)
    if level.visits == 1:
        moves = worthwhile_moves(network, position, opinion)
        move = _first_impression(position, opinion, moves, level, random) if moves else PASS
        return move, opinion.lead
    moves = moves_against_mirror(position) or moves_to_search(network, position, opinion)
    if moves == [PASS]:
        return PASS, opinion.lead
    search, seconds = search_for(network, position.turn), deadline - time.perf_counter()
    is_wary = level.foresight > 1 and is_blast_near(position)
    is_opening = np.isin(position.cells, (BLACK, WHITE)).sum() < OPENING_MOVES
    budget = Budget(level.visits, seconds / 3 if is_wary else seconds, stops_early=not is_wary)
    search.run(position, moves, opinion, budget, stop, random, watch)
    if not (lines := search.lines(level.foresight if is_wary else OPENING_CHOICES, 1)):
        return moves[0], opinion.lead
    if is_wary and len(lines) > 1:
        return best_allowing_for_blasts(network, position, lines, deadline, stop), opinion.lead
    return (_drawn(lines, random) if is_opening else lines[0]).points[0], opinion.lead


def _drawn(lines: list[Line], random: np.random.Generator) -> Line:
    """Return one of the lines that are nearly as good as the first, the well read more often."""
    good = [line for line in lines if line.value >= lines[0].value - OPENING_SLACK]
    visits = np.array([line.visits for line in good])
    return good[random.choice(len(good), p=visits / visits.sum())]


def _first_impression(
    position: Position,
    opinion: Opinion,
    moves: list[int],
    level: Level,
    random: np.random.Generator,
) -> int:
    is_blind = random.random() < level.misses_atari
    if is_blind:
        unseen = last_liberties(position.cells, BLACK) + last_liberties(position.cells, WHITE)
        moves = [move for move in moves if move not in unseen] or moves
    moves = [m for m in moves if opinion.policy[m] > opinion.policy[moves[0]] - NOISE_LOGITS]
    if is_blind and not position.passes:
        moves += [m for m in self_ataris(position) if m not in moves + unseen]
    logits = opinion.policy[moves]
    if probabilities(logits)[0] > level.obvious:
        return moves[0]
    count = 1 + random.binomial(len(points_of(position.cells, EMPTY)), level.notices)
    salience = level.follows * _nearness(position, moves) + level.hunch * logits
    draw = salience + random.gumbel(size=len(moves))
    logits[np.argsort(-draw)[count:]] = -np.inf
    return moves[np.argmax(logits / level.whim + random.gumbel(size=len(moves)))]


def _nearness(position: Position, moves: list[int]) -> Floats:
    """Return a weight for each move by its distance from the last.

    People look first around the stone that was just played.
    """
    if not position.last_move:
        return np.zeros(len(moves), np.float32)
    places = np.array([row_and_column(move) for move in moves])
    return np.exp(-((places - row_and_column(position.last_move)) ** 2).sum(1) / 8)
