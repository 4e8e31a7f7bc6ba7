"""The bot's choice of move, as jobs for the worker."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache, reduce

import data
from engine.core.worker import Stop
from engine.khet.ai.searcher import Searcher, Strength
from engine.khet.pieces import Move
from engine.khet.state import FIRE, Fire, State
from engine.match.clock import Clock
from engine.match.players import Reply

LEVELS = {level: Strength(**fields) for level, fields in enumerate(data.load("khet_levels"), 1)}
TOP_LEVEL = max(LEVELS)
TURNS_LEFT = 40  # Nothing says how long a game will last, so it always keeps time for this many.


@cache
def shared_searcher() -> Searcher:
    return Searcher()


def warm_up() -> None:
    """Compile the search, or load it from the cache. Compiling cannot be stopped."""
    shared_searcher()


def decide(
    start: State,
    actions: Sequence[Move | Fire],
    level: int,
    seed: int,
    clock: Clock | None = None,
    *,
    stop: Stop,
) -> Reply:
    state, strength = reduce(State.after, actions, start), LEVELS[level]
    if state.is_mid_turn:
        return Reply(FIRE)
    if clock:
        strength = replace(strength, seconds=min(strength.seconds, clock.allowance(TURNS_LEFT)))
    # A new seed for each move, or a level would overlook the same shots all game.
    seed = hash((seed, len(actions) // 2))
    return Reply(shared_searcher().choose(state.position, strength, seed, stop).move)
