"""Verdicts on Silver's tries to hit the pharaoh, or to win a piece."""

from collections.abc import Iterator
from itertools import chain

from engine.core.translation import _, ngettext, sentences
from engine.khet.pieces import Color, Move
from engine.khet.position import Ending, Position
from engine.khet.puzzles.catalogue import Problem, lead_of
from engine.khet.puzzles.proof import fastest_win, winning_moves, wins_within
from engine.khet.puzzles.replies import RedTurn, replies
from engine.khet.shot import Shot
from engine.khet.state import FIRE, State
from engine.match.puzzles import Verdict, moves_left


def works(problem: Problem, position: Position, shots: int) -> bool:
    """Return whether Silver is still right, once it has fired so many shots."""
    return wins_within(position, max(problem.moves - shots, 0), lead=problem.lead)


def right_move(problem: Problem, position: Position, shots: int) -> Move | None:
    fastest = fastest_win(position, max(problem.moves - shots, 0), lead=problem.lead)
    return next(winning_moves(position, fastest, problem.lead)) if fastest else None


def verdict(problem: Problem, state: State, shots: int) -> Verdict:
    """Return the verdict on Silver's latest shot, which has not ended the game."""
    position, left = state.position, max(problem.moves - shots, 0)
    if not works(problem, position, shots):
        return _refutation(problem, state, left)
    reply = max(replies(position), key=lambda reply: _resistance(problem, reply, left))
    actions = reply.move, FIRE
    if reply.after.result:
        return Verdict("solved", _("Whatever Red does, it hits its own pharaoh."), actions)
    if wins_within(reply.after, 0, lead=problem.lead):
        return Verdict("solved", sentences(reply.describe(), _("You have won a piece.")), actions)
    sentence = sentences(_("Good."), reply.describe(), moves_left(left))
    return Verdict("on track", sentence, actions, problem.markup(reply.after))


def _resistance(problem: Problem, reply: RedTurn, left: int) -> tuple[int, bool]:
    """Return how many moves Silver needs after this reply, and whether the pharaoh is safe."""
    faster = fastest_win(reply.after, left - 1, lead=problem.lead)
    return left if faster is None else faster, not wins_within(reply.after, 1)


def _refutation(problem: Problem, state: State, left: int) -> Verdict:
    assert state.shot is not None
    turns = replies(state.position)

    def escapes(moves: int) -> Iterator[RedTurn]:
        return (turn for turn in turns if not wins_within(turn.after, moves, lead=problem.lead))

    # With no shot left, a reply that would also stop one more shows what was missed.
    reply = next(chain(escapes(max(left, 1)), escapes(left), turns))
    if reply.after.result and reply.after.result.winner is Color.RED:
        sentence = sentences(reply.describe(), _("Its shot hits your pharaoh first."))
    elif reply.after.result and reply.after.result.ending is Ending.BOTH_PHARAOHS:
        sentence = sentences(reply.describe(), _("Its shot hits both pharaohs, which is a draw."))
    elif problem.lead is not None:
        is_taken_back = lead_of(state.position, Color.SILVER) >= problem.lead
        sentence = sentences(reply.describe(), _no_gain(left, is_taken_back=is_taken_back))
    elif left == 0:
        sentence = _describe_miss(state.shot, state.position)
    else:
        too_few = ngettext(
            "Now no move of yours hits the pharaoh.",
            "Now {count} moves are too few to force a hit.",
            left,
        )
        sentence = sentences(reply.describe(), too_few.format(count=left))
    return reply.refutation(sentence, is_open=left > 0 and not reply.after.result)


def _no_gain(left: int, *, is_taken_back: bool) -> str:
    if is_taken_back:
        return _("Its shot wins a piece back.")
    if left == 0:
        return _("Your moves are used up, and you have gained nothing.")
    return ngettext(
        "Now no move of yours wins a piece for nothing.",
        "Now {count} moves are too few to win a piece.",
        left,
    ).format(count=left)


def _describe_miss(shot: Shot, position: Position) -> str:
    beam, *others = shot.beams
    if others:
        return _("No beam of your last shot reaches Red's pharaoh, so it survives.")
    if beam.reaches_wall:
        return _("Your last shot ends at the wall, so Red's pharaoh survives.")
    if beam.destroyed is None:
        text = _("Your last shot is stopped on {square}, so Red's pharaoh survives.")
    elif beam.destroyed.color is Color.SILVER:
        text = _("Your last shot hits your own {piece} on {square}, so Red's pharaoh survives.")
    else:
        text = _("Your last shot hits only the {piece} on {square}, so Red's pharaoh survives.")
    piece = beam.destroyed and beam.destroyed.kind.called(position.rules)
    return text.format(piece=piece, square=beam.squares[-1])
