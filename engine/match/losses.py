"""What a player's moves lose in the opening, the middle and the end of a game."""

import math
from bisect import bisect
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from itertools import pairwise
from typing import Any

from engine.match.analysis import Assessment, cost
from engine.match.game_analysis import DEEPEST, can_be_judged, has_blast
from engine.match.tree import Node

PHASES = 3
Losses = list[list[float]]  # For each phase, the count of moves and the sum of their losses.


def losses_by_phase(
    line: Sequence[Node[Any]],
    side: int,
    assess: Callable[[list[int]], Sequence[Assessment]],
    phase_starts: tuple[int, int],
    worst: float,
) -> Losses:
    """Return a side's losses, with none counted as more than `worst`.

    `assess` takes depths in the line. `phase_starts` are the moves before the middle and the end.
    """
    depths = [depth for depth, node in enumerate(line[:DEEPEST]) if not node.position.is_mid_turn]
    seen = dict(zip(depths, assess(depths), strict=True))
    losses = [[0.0, 0.0] for _ in range(PHASES)]
    for start, end in pairwise(depths):
        position, action = line[start].position, line[start + 1].action
        # A glance would credit a blast to the move before it.
        if position.turn == side and can_be_judged(line[end]) and not has_blast(line[end]):
            phase = losses[bisect(phase_starts, line[start].number)]
            phase[0] += 1
            phase[1] += min(cost(side, action, seen[start], seen[end]), worst)
    return [[int(moves), round(lost, 2)] for moves, lost in losses]


def mean_losses(games: Iterable[Any]) -> list[float | None]:
    """Return the loss for a move in each phase that has any. What is no `Losses` is skipped."""
    sound = []
    for game in games:
        with suppress(TypeError, ValueError, OverflowError):
            losses = [(float(moves), float(lost)) for moves, lost in game]
            if len(losses) == PHASES and all(0 <= n < math.inf for pair in losses for n in pair):
                sound.append(losses)
    totals = [[sum(game[phase][n] for game in sound) for n in (0, 1)] for phase in range(PHASES)]
    return [lost / moves if moves >= 1 else None for moves, lost in totals]
