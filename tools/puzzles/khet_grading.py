"""A Khet puzzle's level: the lowest step at which the bot solves it half of the time."""

from functools import cache, partial, reduce
from itertools import pairwise

from engine.khet.ai.player import counted_strength, shared_searcher
from engine.khet.pieces import Move
from engine.khet.puzzles.catalogue import Problem
from engine.khet.puzzles.judge import verdict_on
from engine.khet.state import FIRE, Fire, State
from engine.match.levels import STEPS

TRIES = 8
HIGHEST = 7  # Higher steps would take too long.


def level_of(problem: Problem) -> float | None:
    """Return the problem's level, or None if no step up to HIGHEST solves it.

    The bot plays as in a game, against the judge, and is not told the goal. The next step must
    solve it too, or a lucky guess would set the level. No level is less than the problem's
    moves: a weak bot can stumble through a line of captures that a beginner has to read.
    """
    judge = cache(partial(verdict_on, problem))

    def solves(level: float, seed: int) -> bool:
        actions: tuple[Move | Fire, ...] = ()
        while True:
            position = reduce(State.after, actions, State(problem.start)).position
            move = shared_searcher().choose(position, counted_strength(level), seed).move
            if not actions and str(move) not in problem.answers:  # It saves a refutation.
                return False
            verdict = judge(actions := (*actions, move, FIRE))
            if verdict.outcome != "on track":
                return verdict.outcome == "solved"
            actions += verdict.actions

    @cache
    def passes(level: float) -> bool:
        return 2 * sum(solves(level, seed) for seed in range(TRIES)) >= TRIES

    steps = (a for a, b in pairwise(STEPS) if a <= HIGHEST and passes(a) and passes(b))
    level = next(steps, None)
    return level and max(level, float(problem.moves))
