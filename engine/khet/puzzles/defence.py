"""Verdicts on Silver's tries to stop a forced loss. One right move solves the puzzle."""

from dataclasses import replace

from engine.core.translation import _, ngettext, sentences
from engine.khet.pieces import Color, Move
from engine.khet.position import Position
from engine.khet.puzzles.catalogue import Problem
from engine.khet.puzzles.proof import fastest_win, saving_moves, wins_within
from engine.khet.puzzles.replies import replies
from engine.khet.state import FIRE, State
from engine.match.puzzles import Verdict


def works(problem: Problem, position: Position, shots: int) -> bool:
    """Return whether Silver is still right, once it has fired so many shots."""
    return shots == 1 and not wins_within(position, problem.moves, Color.RED)


def right_move(problem: Problem, position: Position, shots: int) -> Move | None:
    return None if shots else next(saving_moves(position, problem.moves))


def verdict(problem: Problem, state: State, shots: int) -> Verdict:
    """Return the verdict on Silver's latest shot, which has not ended the game."""
    position = state.position
    needed = fastest_win(position, problem.moves, Color.RED)
    if needed is None:
        return Verdict("solved", _("That stops Red's attack, and your pharaoh survives."))
    left = needed - 1
    reply = next(turn for turn in replies(position) if wins_within(turn.after, left, Color.RED))
    if reply.after.result:
        sentence = sentences(reply.describe(), _("Its shot hits your pharaoh."))
        return reply.refutation(sentence, is_open=False)
    doom = ngettext(
        "Whatever you do now, its next shot hits your pharaoh.",
        "Whatever you do now, it hits your pharaoh within {count} moves.",
        left,
    )
    refutation = reply.refutation(
        sentences(reply.describe(), doom.format(count=left)), is_open=True
    )
    return replace(refutation, best_try=(_longest_defence(reply.after, left), FIRE))


def _longest_defence(position: Position, left: int) -> Move:
    def needed(move: Move) -> int:
        faster = fastest_win(position.after(move), left - 1, Color.RED)
        return left if faster is None else faster

    return max(position.legal_moves, key=needed)
