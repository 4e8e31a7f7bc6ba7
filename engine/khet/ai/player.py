"""The bot's choice of move, as jobs for the worker."""

import math
from collections.abc import Sequence
from dataclasses import replace
from functools import cache, reduce

import data
from engine.core.precompiler import is_precompiled
from engine.core.worker import Stop
from engine.khet.ai.searcher import Choice, Searcher, Strength
from engine.khet.pieces import Move
from engine.khet.position import Position
from engine.khet.state import FIRE, Fire, State
from engine.match.clock import Clock
from engine.match.players import Reply

LEVELS = {level: Strength(**fields) for level, fields in enumerate(data.load("khet_levels"), 1)}
TOP_LEVEL = max(LEVELS)
TOP_SECONDS = 2.0  # The top level's nodes in `LEVELS` are about what it searches in this time.
TURNS_LEFT = 40  # Nothing says how long a game will last, so it always keeps time for this many.
INTERPRETED = Strength(seconds=0.9, nodes=15_000)  # The most that Python searches: three plies.
OPENING_ACTIONS = 6  # A move and its shot are two.


def counted_strength(level: float) -> Strength:
    """Return a level from 1 to 10 with its limit in nodes alone, the same on any machine."""
    below, above, alpha = LEVELS[math.floor(level)], LEVELS[math.ceil(level)], level % 1
    return Strength(
        # Strength grows with the logarithm of the nodes.
        nodes=round(below.nodes * (above.nodes / below.nodes) ** alpha),
        noise=round(below.noise + (above.noise - below.noise) * alpha),
        lapses=below.lapses + (above.lapses - below.lapses) * alpha,
    )


def strength_of(level: float) -> Strength:
    """Return a level as it plays: the top one uses all its time, and no other takes longer."""
    if level == TOP_LEVEL:
        return Strength(seconds=TOP_SECONDS)
    return replace(counted_strength(level), seconds=TOP_SECONDS)


@cache
def shared_searcher() -> Searcher:
    return Searcher()


def warm_up(*, is_precompiling: bool = False) -> None:
    """Compile the search, or load it from the cache. Compiling cannot be stopped."""
    if not is_precompiling or is_precompiled(__name__):
        shared_searcher()


def choose_interpreted(position: Position, strength: Strength, seed: int, stop: Stop) -> Choice:
    """Search with no machine code, within the limits of `INTERPRETED` too."""
    seconds, nodes = (
        min(strength.seconds, INTERPRETED.seconds),
        min(strength.nodes, INTERPRETED.nodes),
    )
    strength = replace(strength, seconds=seconds, nodes=nodes)
    return Searcher(is_compiled=False).choose(position, strength, seed, stop)


def decide(
    start: State,
    actions: Sequence[Move | Fire],
    level: float,
    seed: int,
    clock: Clock | None = None,
    *,
    stop: Stop,
    is_precompiling: bool = False,
) -> Reply:
    state, strength = reduce(State.after, actions, start), strength_of(level)
    if state.is_mid_turn:
        return Reply(FIRE)
    if clock:
        strength = replace(strength, seconds=min(strength.seconds, clock.allowance(TURNS_LEFT)))
    # Past the opening, a level that needs more nodes than Python has time for waits for them.
    is_easy = strength.nodes <= INTERPRETED.nodes or len(actions) < OPENING_ACTIONS
    if is_easy and is_precompiling and not is_precompiled(__name__):
        return Reply(choose_interpreted(state.position, strength, seed, stop).move)
    return Reply(shared_searcher().choose(state.position, strength, seed, stop).move)
