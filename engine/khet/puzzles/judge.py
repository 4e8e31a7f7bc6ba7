"""Judging tries at Khet puzzles, as jobs for the thinking process."""

from collections.abc import Sequence
from functools import reduce

from engine.core.translation import _
from engine.khet.pieces import Color, Move
from engine.khet.position import Position
from engine.khet.puzzles import attack, defence
from engine.khet.puzzles.catalogue import Problem, problems
from engine.khet.puzzles.proof import wins_within
from engine.khet.state import FIRE, Fire, State
from engine.match.markup import Marker
from engine.match.puzzles import Hint, Verdict, too_late


def warm_up() -> None:
    wins_within(Position.start(), 1)


def _replay(problem: Problem, actions: Sequence[Move | Fire]) -> tuple[State, int]:
    """Return the state reached, and how many shots Silver has fired."""
    return reduce(State.after, actions, State(problem.start)), (actions.count(FIRE) + 1) // 2


def judge(puzzle_id: str, actions: Sequence[Move | Fire]) -> Verdict:
    return verdict_on(problems()[puzzle_id], actions)


def verdict_on(problem: Problem, actions: Sequence[Move | Fire]) -> Verdict:
    state, shots = _replay(problem, actions)
    if state.winner == Color.SILVER.code:
        return Verdict("solved", _("Your beam hits Red's pharaoh."))
    if state.is_over and not state.winner:
        return Verdict("refuted", _("That shot ends the game in a draw."))
    if state.is_over:
        return Verdict("refuted", _("That shot hits your own pharaoh."))
    if state.position.to_move is Color.SILVER:
        return Verdict("on track", "", markup=problem.markup(state.position))
    verdict = defence.verdict if problem.kind == "defence" else attack.verdict
    return verdict(problem, state, shots)


def hint(puzzle_id: str, actions: Sequence[Move | Fire]) -> Hint:
    problem = problems()[puzzle_id]
    state, shots = _replay(problem, actions)
    position, is_defence = state.position, problem.kind == "defence"
    if state.is_mid_turn:
        works = defence.works if is_defence else attack.works
        is_right = works(problem, position.fire()[0], shots + 1)
        return Hint(_("Now fire."), (), (FIRE,)) if is_right else too_late()
    right_move = defence.right_move if is_defence else attack.right_move
    if position.to_move is Color.RED or not (move := right_move(problem, position, shots)):
        return too_late()
    piece = position.pieces()[move.origin].kind.called(position.rules)
    text = _("Turn the {piece} on {square}.") if move.turn else _("Move the {piece} on {square}.")
    ring = Marker("ring", str(move.origin), tone="good")
    return Hint(text.format(piece=piece, square=move.origin), (ring,), (move, FIRE))
