"""The cat's choice of move, as jobs for the thinking process."""

from collections.abc import Sequence
from functools import cache

import data
from engine.core.thinker import Stop
from engine.khet.ai.searcher import Searcher, Strength
from engine.khet.pieces import Move
from engine.khet.position import Position

LEVELS = {level: Strength(**fields) for level, fields in enumerate(data.load("khet_levels"), 1)}
TOP_LEVEL = max(LEVELS)


@cache
def shared_searcher() -> Searcher:
    return Searcher()


def warm_up(*, stop: Stop) -> None:
    """Compile the search, or load it from the cache. Compiling cannot be stopped."""
    shared_searcher()


def choose_move(
    rules: str,
    rows: Sequence[str],
    to_move: str,
    moves: Sequence[str],
    level: int,
    seed: int,
    *,
    stop: Stop,
) -> str:
    """Return the next move of the game that started at `rows`, each of `moves` having been fired.

    Raise ValueError for a bad level, position or move, or if the game is over.
    """
    if level not in LEVELS:
        raise ValueError(f"The levels run from 1 to {TOP_LEVEL}, not {level}.")
    position = Position.from_rows(rules, rows, to_move)
    for move in moves:
        position = position.after(Move.parse(move))
    # A new seed for each move, or a level would overlook the same shots all game.
    choice = shared_searcher().choose(position, LEVELS[level], hash((seed, len(moves))), stop)
    return str(choice.move)
