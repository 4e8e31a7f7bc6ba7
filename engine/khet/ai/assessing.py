"""The job that assesses Khet positions for hints, estimates and review."""

import math
from collections.abc import Callable, Sequence
from itertools import accumulate
from typing import Any

from engine.core.precompiler import is_precompiled
from engine.core.worker import Stop
from engine.khet.ai import player
from engine.khet.ai.searcher import Strength
from engine.khet.ai.state import DECIDED
from engine.khet.analysis_notation import with_shots
from engine.khet.pieces import Color, Move
from engine.khet.position import Position
from engine.khet.state import WON, State
from engine.match.analysis import Assessment, Candidate, Effort

NODES_PER_VISIT, FEWEST_NODES = 7000, 15_000  # A visit is the unit of effort.
TURNS_SHOWN, OTHER_MOVES = 5, 3
ASIDES = 8  # Each other move gets one in so many of the nodes.
PIECE = 100
ODDS_SCALE = 2.0  # A lead of this many pieces makes the odds of winning e to 1.


def assess(
    start: State,
    actions: Sequence[Any],
    depths: Sequence[int],
    effort: int,
    *,
    stop: Stop,
    report: Callable[[float], None] = lambda share: None,
) -> list[Assessment]:
    states, found = list(accumulate(actions, State.after, initial=start)), list[Assessment]()
    for depth in depths:
        if stop[0]:
            break
        found.append(_assess(states[depth], int(effort), stop))
        report(len(found) / len(depths))
    return found


def advise(
    start: State,
    actions: Sequence[Any],
    depths: Sequence[int],
    effort: int,
    *,
    stop: Stop,
    is_precompiling: bool = False,
) -> list[Assessment]:
    """Assess for a player who is waiting, which may cut the effort short. It is not to be kept."""
    if not is_precompiling or is_precompiled(player.__name__):
        return assess(start, actions, depths, effort, stop=stop)
    states = list(accumulate(actions, State.after, initial=start))
    strength = Strength(seconds=player.INTERPRETED.seconds / len(depths))
    return [_assess_interpreted(states[depth], effort, strength, stop) for depth in depths]


def _assess_interpreted(state: State, effort: int, strength: Strength, stop: Stop) -> Assessment:
    if state.is_over:
        return _assess(state, effort, stop)
    choice = player.choose_interpreted(state.position, strength, 0, stop)
    lead = _lead(state.position, choice.score)
    return Assessment(effort, lead, with_shots([choice.move]), None, _win_rate(lead))


def _assess(state: State, effort: int, stop: Stop) -> Assessment:
    if state.is_over:
        lead = _final_lead(state)
        return Assessment(effort, lead, win_rate=_win_rate(lead), visits=effort)
    turns = 1 if effort < Effort.LOOK else 3 if effort < Effort.STUDY else TURNS_SHOWN
    moves, lead = _read(state.position, max(effort * NODES_PER_VISIT, FEWEST_NODES), turns, stop)
    others = _others(state.position, moves[0], effort, stop) if effort >= Effort.STUDY else ()
    return Assessment(effort, lead, with_shots(moves), None, _win_rate(lead), others, effort)


def _final_lead(state: State) -> float:
    return {None: 0.0, Color.SILVER.code: WON}.get(state.winner, -WON)


def _win_rate(lead: float) -> float:
    return float(lead > 0) if abs(lead) >= WON else 1 / (1 + math.exp(-lead / ODDS_SCALE))


def _read(position: Position, nodes: int, turns: int, stop: Stop) -> tuple[list[Move], float]:
    """Return best play for so many turns, and Silver's lead."""
    if position.result:
        return [], _final_lead(State(position))
    choice = player.shared_searcher().choose(position, Strength(nodes=nodes), 0, stop)
    rest = _read(position.after(choice.move), nodes // 2, turns - 1, stop)[0] if turns > 1 else []
    return [choice.move, *rest], _lead(position, choice.score)


def _lead(position: Position, score: int) -> float:
    """Return Silver's lead in pieces, given the search's score for the side to move."""
    sign = 1 if position.to_move is Color.SILVER else -1
    limit = WON if abs(score) >= DECIDED else WON / 2
    return min(max(sign * score / PIECE, -limit), limit)


def _others(position: Position, best: Move, effort: int, stop: Stop) -> tuple[Candidate, ...]:
    """Return the next best moves. The search gives one, so each is tried, and a few read on."""
    sign, nodes = 1 if position.to_move is Color.SILVER else -1, effort * NODES_PER_VISIT
    rest = [move for move in position.legal_moves if move != best]

    def promise(move: Move) -> float:
        return sign * _read(position.after(move), nodes // 3 // len(rest), 1, stop)[1]

    others = []
    for move in sorted(rest, key=promise, reverse=True)[:OTHER_MOVES]:
        replies, lead = _read(position.after(move), nodes // ASIDES, TURNS_SHOWN - 2, stop)
        others.append(
            Candidate(with_shots([move, *replies]), lead, _win_rate(lead), effort // ASIDES)
        )
    return tuple(sorted(others, key=lambda other: -sign * other.lead))
