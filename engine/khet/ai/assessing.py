"""The job that assesses Khet positions for hints, estimates and review."""

from collections.abc import Sequence
from itertools import accumulate
from typing import Any

from engine.core.worker import Stop
from engine.khet.ai.player import shared_searcher
from engine.khet.ai.searcher import Choice, Strength
from engine.khet.ai.state import DECIDED
from engine.khet.pieces import Color
from engine.khet.state import FIRE, WON, State
from engine.match.analysis import Assessment, Effort

NODES = {Effort.GLANCE: 15_000, Effort.LOOK: 300_000, Effort.STUDY: 2_000_000}
TURNS_SHOWN = {Effort.GLANCE: 1, Effort.LOOK: 3, Effort.STUDY: 5}
PIECE = 100


def assess(
    start: State, actions: Sequence[Any], depths: Sequence[int], effort: Effort, *, stop: Stop
) -> list[Assessment]:
    states = list(accumulate(actions, State.after, initial=start))
    return [_assess(states[depth], effort, stop) for depth in depths]


def _assess(state: State, effort: Effort, stop: Stop) -> Assessment:
    if state.is_over:
        return Assessment(effort, {None: 0.0, Color.SILVER.code: WON}.get(state.winner, -WON))
    position, choices, nodes = state.position, list[Choice](), NODES[effort]
    while len(choices) < TURNS_SHOWN[effort] and not position.result:
        choices.append(shared_searcher().choose(position, Strength(nodes=nodes), 0, stop))
        position, nodes = position.after(choices[-1].move), nodes // 2
    score = choices[0].score * (1 if state.position.to_move is Color.SILVER else -1)
    limit = WON if abs(score) >= DECIDED else WON / 2
    line = tuple(action for choice in choices for action in (choice.move, FIRE))
    return Assessment(effort, min(max(score / PIECE, -limit), limit), line)
