"""The opponent at Capture Go. It looks one move ahead, and at a low level often not even that."""

from collections.abc import Sequence
from contextlib import suppress
from functools import reduce
from itertools import accumulate
from random import Random

import numpy as np

from engine.go.actions import Action, Play
from engine.go.board import AREA, BLACK, EMPTY, PASS, SIDES, WHITE, chains, opponent, points_of
from engine.go.position import Position
from engine.match.analysis import Assessment
from engine.match.clock import Clock
from engine.match.errors import IllegalMove
from engine.match.levels import LEVELS
from engine.match.players import Reply

# The chance that it sees an atari: at level 1, and how much more with each level.
ATTENTION, ATTENTION_PER_LEVEL = 0.4, 0.15
CAPTURE = 10.0  # What a stone taken is worth, beside the dangers below.
# What it costs to have a chain with so many liberties: for the side that has just moved, which
# cannot answer an atari, and for the other.
OWN_DANGER, THEIR_DANGER = {1: 8.0, 2: 1.2, 3: 0.3}, {1: 2.5, 2: 1.0, 3: 0.3}


def _danger(position: Position, color: int, costs: dict[int, float]) -> float:
    return sum(costs.get(len(liberties), 0) for _stones, liberties in chains(position.cells, color))


def choose_move(position: Position, level: float, random: Random) -> int:
    """Return a point, or PASS if every move is illegal or gives stones away."""
    own, other = position.turn, opponent(position.turn)
    is_alert = random.random() < ATTENTION + ATTENTION_PER_LEVEL * (level - 1)
    merits = {PASS: -_danger(position, own, OWN_DANGER) - 3 if is_alert else -CAPTURE}
    for point in points_of(position.cells, EMPTY):
        with suppress(IllegalMove):
            after = position.play(point)
            if is_alert:
                merit = CAPTURE * len(after.change.captured) + _danger(after, other, THEIR_DANGER)
                merit -= _danger(after, own, OWN_DANGER)
            else:  # It sees only its own new stone.
                merit = min(sum(after.cells[point + side] == EMPTY for side in SIDES), 3)
            merits[point] = merit + random.random()
    return max(merits, key=merits.__getitem__)


def decide(
    start: Position,
    actions: Sequence[Action],
    level: float,
    seed: int,
    clock: Clock | None = None,
    style: str = "",
) -> Reply:
    return Reply(Play(choose_move(reduce(Position.after, actions, start), level, Random(seed))))


def assess(
    start: Position, actions: Sequence[Action], depths: Sequence[int], effort: int
) -> list[Assessment]:
    """Return its best move at each depth, for hints and review.

    The lead counts the prisoners, and those that the best move would take.
    """
    line, found = list(accumulate(actions, Position.after, initial=start)), []
    for position in (line[depth] for depth in depths):
        best = (Play(choose_move(position, LEVELS[-1], Random(0))),) if position.is_playing else ()
        taken = reduce(Position.after, best, position).prisoners
        lead = float(taken[BLACK] - taken[WHITE])
        found.append(Assessment(effort, lead, best, np.zeros(AREA, np.float32), visits=effort))
    return found
