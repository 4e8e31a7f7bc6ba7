"""The bot's decisions, as jobs for the worker.

Up to the strong ranks it plays the first move that occurs to a person of its rank. Above them it
reads a few such moves, and at the top level it searches them all.
"""

import math
import time
from collections.abc import Sequence
from functools import lru_cache, reduce

import numpy as np

from engine.core.jit import interpreting
from engine.core.precompiler import is_precompiled
from engine.core.worker import Stop
from engine.go.actions import Action, Count, Play
from engine.go.ai.blasts import best_allowing_for_blasts, choose_blast, is_blast_near
from engine.go.ai.endgame import dead_stones_of, is_hopeless
from engine.go.ai.intuition import ideas
from engine.go.ai.lines import Line
from engine.go.ai.loading import open_network
from engine.go.ai.mirror import moves_against_mirror
from engine.go.ai.moves import moves_to_search, worthwhile_moves
from engine.go.ai.network import Evaluator, Opinion
from engine.go.ai.network_files import NetworkFile
from engine.go.ai.search import Budget, Search, Watcher
from engine.go.ai.strength import Strength, strength_at
from engine.go.board import BLACK, PASS, WHITE
from engine.go.position import Position
from engine.go.setup import Setup
from engine.match.clock import Clock
from engine.match.levels import LEVELS
from engine.match.players import Reply
from engine.match.tree import Resign

OPENING_MOVES = 4  # These are drawn from the search's good moves, so that games differ.
OPENING_CHOICES, OPENING_SLACK = 8, 0.06  # How many moves at most, and how far below the best.


@lru_cache(2)
def search_for(network: Evaluator, color: int) -> Search:
    """Return that side's own search, so that neither side's reading displaces the other's."""
    return Search(network)


def warm_up(
    *, stop: Stop, network_file: NetworkFile | None = None, is_precompiling: bool = False
) -> None:
    network = open_network(network_file)
    if not is_precompiling or is_precompiled(__name__):
        compile_for(network, stop)


def compile_for(network: Evaluator, stop: Stop) -> None:
    """Compile what every level needs, and then, unless a question has come, the rest."""
    start, random = Position.start(Setup(size=9)), np.random.default_rng()
    choose_move(network, start, strength_at(LEVELS[0], 9), random, stop)
    if not stop[0]:
        choose_move(network, start, Strength(visits=2), random, stop)
    if not stop[0]:
        dead_stones_of(network, Position.start(Setup(size=2)))


def decide(
    start: Position,
    actions: Sequence[Action],
    level: float,
    seed: int,
    clock: Clock | None = None,
    style: str = "",
    *,
    stop: Stop,
    network_file: NetworkFile | None = None,
    is_precompiling: bool = False,
) -> Reply:
    position = reduce(Position.after, actions, start)
    strength = strength_at(level, start.setup.size, style)
    network = open_network(network_file)
    if position.stage == "count":
        return Reply(Count(dead_stones_of(network, position)))
    timed = strength.within(clock, position)
    # Python finds the same moves, but has time for fewer visits, and blasts take many looks.
    is_easy = position.stage == "move" and (strength.visits == 1 or len(actions) < OPENING_MOVES)
    with interpreting(is_easy and is_precompiling and not is_precompiled(__name__)):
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
    strength: Strength,
    random: np.random.Generator,
    stop: Stop,
    watch: Watcher | None = None,
) -> tuple[Action, float | None]:
    if strength.rank is not None and network.is_katago:  # Ranks are measured with our own.
        network = open_network(None, 1)
    if position.stage == "blast":
        return choose_blast(network, position, strength.blast_slack, random, strength.views), None
    point, lead = choose_move(network, position, strength, random, stop, watch)
    if strength.resigns and point != PASS and is_hopeless(network, position, point, lead):
        return Resign(position.turn), lead
    return Play(point), lead


def choose_move(
    network: Evaluator,
    position: Position,
    strength: Strength,
    random: np.random.Generator,
    stop: Stop,
    watch: Watcher | None = None,
) -> tuple[int, float]:
    """Return a point or PASS, and how far the side to move seems to lead."""
    deadline = time.perf_counter() + strength.seconds
    opinion = network.opinion(position, strength.views)
    if strength.visits == 1:
        moves = worthwhile_moves(network, position, opinion)
        if moves and strength.rank is not None:
            moves = ideas(network.people, position, opinion, moves, strength, random)
        return (moves or [PASS])[0], opinion.lead
    moves = moves_against_mirror(position) or _moves_to_read(
        network, position, opinion, strength, random
    )
    if moves == [PASS]:
        return PASS, opinion.lead
    search, seconds = search_for(network, position.turn), deadline - time.perf_counter()
    is_wary = strength.foresight > 1 and is_blast_near(position)
    is_opening = np.isin(position.cells, (BLACK, WHITE)).sum() < OPENING_MOVES
    budget = Budget(strength.visits, seconds / 3 if is_wary else seconds, stops_early=not is_wary)
    search.run(position, moves, opinion, budget, stop, random, watch)
    if not (lines := search.lines(strength.foresight if is_wary else OPENING_CHOICES, 1)):
        return moves[0], opinion.lead
    if is_wary and len(lines) > 1:
        return best_allowing_for_blasts(network, position, lines, deadline, stop), opinion.lead
    return (_drawn(lines, random) if is_opening else lines[0]).points[0], opinion.lead


def _moves_to_read(
    network: Evaluator,
    position: Position,
    opinion: Opinion,
    strength: Strength,
    random: np.random.Generator,
) -> list[int]:
    if strength.rank is None:
        return moves_to_search(network, position, opinion)
    if not (moves := worthwhile_moves(network, position, opinion)):
        return [PASS]
    count = 1 + math.isqrt(strength.visits)
    return ideas(network.people, position, opinion, moves, strength, random)[:count]


def _drawn(lines: list[Line], random: np.random.Generator) -> Line:
    """Return one of the lines that are nearly as good as the first, the well read more often."""
    good = [line for line in lines if line.value >= lines[0].value - OPENING_SLACK]
    visits = np.array([line.visits for line in good])
    return good[random.choice(len(good), p=visits / visits.sum())]
