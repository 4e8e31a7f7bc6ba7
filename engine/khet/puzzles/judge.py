"""Judging tries at Khet puzzles, as jobs for the thinking process."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import reduce
from math import dist

from engine.core.translation import _, ngettext
from engine.khet.pieces import Color, Kind, Move, Piece
from engine.khet.position import Position, Shot
from engine.khet.puzzles.catalogue import pharaoh_markup, problems, red_pharaoh
from engine.khet.puzzles.proof import fastest_win, winning_moves, wins_within
from engine.khet.reasons import markup_for
from engine.khet.state import FIRE, Fire, State
from engine.match.markup import Marker
from engine.match.puzzles import Hint, Verdict, moves_left, too_late


@dataclass(frozen=True)
class RedTurn:
    move: Move
    piece: Piece
    after: Position
    shot: Shot

    @property
    def gain(self) -> int:
        victim = self.shot.destroyed
        if victim is None:
            return 0
        return (2 if victim.kind is Kind.PHARAOH else 1) * (-1 if victim.color is Color.RED else 1)

    def describe(self) -> str:
        text = _("Red moves the {piece} to {square}.")
        if self.move.turn:
            text = _("Red turns the {piece} on {square}.")
        return text.format(piece=self.piece.kind.called(self.after.rules), square=self.move.target)


def warm_up() -> None:
    wins_within(Position.start(), 1)


def _replay(puzzle_id: str, actions: Sequence[Move | Fire]) -> tuple[State, int]:
    """Return the state reached, and how many shots Silver has left."""
    problem = problems()[puzzle_id]
    state = reduce(State.after, actions, State(problem.start))
    return state, problem.moves - (actions.count(FIRE) + 1) // 2


def judge(puzzle_id: str, actions: Sequence[Move | Fire]) -> Verdict:
    state, left = _replay(puzzle_id, actions)
    position = state.position
    if state.winner == Color.SILVER.code:
        return Verdict("solved", _("Your beam hits Red's pharaoh."))
    if state.is_over:
        return Verdict("refuted", _("That shot hits your own pharaoh."))
    if position.to_move is Color.SILVER:
        return Verdict("on track", "", markup=pharaoh_markup(position))
    if not wins_within(position, left):
        return _refutation(state, left)
    reply = max(_replies(position), key=lambda reply: _resistance(reply, left))
    if reply.after.result:
        sentence = _("Whatever Red does, it hits its own pharaoh.")
        return Verdict("solved", sentence, (reply.move, FIRE))
    sentence = " ".join((_("Good."), reply.describe(), moves_left(left)))
    return Verdict("on track", sentence, (reply.move, FIRE), pharaoh_markup(reply.after))


def _replies(position: Position) -> list[RedTurn]:
    """Return Red's turns, ordered by material won and then by nearness to its pharaoh."""
    pieces, pharaoh = position.pieces(), red_pharaoh(position)
    replies = [RedTurn(m, pieces[m.origin], *position.play(m).fire()) for m in position.legal_moves]
    return sorted(replies, key=lambda reply: (-reply.gain, dist(reply.move.origin, pharaoh)))


def _resistance(reply: RedTurn, left: int) -> int:
    """Return how many moves Silver needs after this reply, given that `left` are enough."""
    faster = fastest_win(reply.after, left - 1)
    return left if faster is None else faster


def _refutation(state: State, left: int) -> Verdict:
    position = state.position
    replies = _replies(position)
    # With no shot left any reply refutes, but one that saves the pharaoh shows what was missed.
    escapes = (reply for reply in replies if not wins_within(reply.after, max(left, 1)))
    reply = next(escapes, replies[0])
    if reply.after.result and reply.after.result.winner is Color.RED:
        sentence = " ".join((reply.describe(), _("Its shot hits your pharaoh first.")))
    elif left == 0:
        assert state.shot is not None
        sentence = _describe_miss(state.shot, position)
    else:
        too_few = ngettext(
            "Now no move of yours hits the pharaoh.",
            "Now {count} moves are too few to force a hit.",
            left,
        )
        sentence = f"{reply.describe()} {too_few.format(count=left)}"
    is_open = left > 0 and not reply.after.result
    return Verdict("refuted", sentence, (reply.move, FIRE), markup_for(reply.move, "bad"), is_open)


def _describe_miss(shot: Shot, position: Position) -> str:
    if shot.reaches_wall:
        return _("Your last shot ends at the wall, so Red's pharaoh survives.")
    if shot.destroyed is None:
        text = _("Your last shot is stopped on {square}, so Red's pharaoh survives.")
    elif shot.destroyed.color is Color.SILVER:
        text = _("Your last shot hits your own {piece} on {square}, so Red's pharaoh survives.")
    else:
        text = _("Your last shot hits only the {piece} on {square}, so Red's pharaoh survives.")
    piece = shot.destroyed and shot.destroyed.kind.called(position.rules)
    return text.format(piece=piece, square=shot.squares[-1])


def hint(puzzle_id: str, actions: Sequence[Move | Fire]) -> Hint:
    state, left = _replay(puzzle_id, actions)
    position = state.position
    if state.is_mid_turn:
        is_right = wins_within(position.fire()[0], left - 1)
        return Hint(_("Now fire."), (), (FIRE,)) if is_right else too_late()
    fastest = fastest_win(position, max(left, 0))
    if not fastest or position.to_move is Color.RED:
        return too_late()
    move = next(winning_moves(position, fastest))
    piece = position.pieces()[move.origin].kind.called(position.rules)
    text = _("Turn the {piece} on {square}.") if move.turn else _("Move the {piece} on {square}.")
    ring = Marker("ring", str(move.origin), tone="good")
    return Hint(text.format(piece=piece, square=move.origin), (ring,), (move, FIRE))
