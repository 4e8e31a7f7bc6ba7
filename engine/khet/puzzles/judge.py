"""Judging tries at Khet puzzles, as jobs for the thinking process."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import reduce
from math import dist

from engine.core.english import counted
from engine.core.thinker import Stop
from engine.khet.pieces import Color, Kind, Move, Piece
from engine.khet.position import Position, Shot
from engine.khet.puzzles.catalogue import pharaoh_signs, problems, red_pharaoh
from engine.khet.puzzles.proof import fastest_win, winning_moves, wins_within
from engine.khet.signs import signs_for
from engine.khet.state import FIRE, Fire, State
from engine.match.puzzles import TOO_LATE, Hint, Verdict
from engine.match.signs import Sign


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

    def __str__(self) -> str:
        piece = f"the {self.piece.kind.called(self.after.rules)}"
        if self.move.turn:
            return f"Red turns {piece} on {self.move.origin}"
        return f"Red moves {piece} to {self.move.target}"


def warm_up(*, stop: Stop) -> None:
    wins_within(Position.start(), 1)


def _replay(puzzle_id: str, actions: Sequence[Move | Fire]) -> tuple[State, int]:
    """Return the state reached, and how many shots Silver has left."""
    problem = problems()[puzzle_id]
    state = reduce(State.after, actions, problem.puzzle.start)
    return state, problem.moves - (actions.count(FIRE) + 1) // 2


def judge(puzzle_id: str, actions: Sequence[Move | Fire], *, stop: Stop) -> Verdict:
    state, left = _replay(puzzle_id, actions)
    position = state.position
    if state.winner == Color.SILVER.code:
        return Verdict("solved", "Your beam hits Red's pharaoh.")
    if state.is_over:
        return Verdict("refuted", "That shot hits your own pharaoh.")
    if position.to_move is Color.SILVER:
        return Verdict("on track", "", signs=pharaoh_signs(position))
    if not wins_within(position, left):
        return _refutation(state, left)
    reply = max(_replies(position), key=lambda reply: _resistance(reply, left))
    if reply.after.result:
        return Verdict("solved", "Whatever Red does, it hits its own pharaoh.", (reply.move, FIRE))
    sentence = f"Good. {reply}, and you have {counted(left, 'move')} left."
    return Verdict("on track", sentence, (reply.move, FIRE), pharaoh_signs(reply.after))


def _replies(position: Position) -> list[RedTurn]:
    """First those that look most like a defence: by material, then by nearness to the pharaoh."""
    pieces, pharaoh = position.pieces(), red_pharaoh(position)
    replies = [
        RedTurn(move, pieces[move.origin], *position.play(move).fire())
        for move in position.legal_moves
    ]
    return sorted(replies, key=lambda reply: (-reply.gain, dist(reply.move.origin, pharaoh)))


def _resistance(reply: RedTurn, left: int) -> int:
    """How many moves Silver then needs, given that `left` are enough."""
    faster = fastest_win(reply.after, left - 1)
    return left if faster is None else faster


def _refutation(state: State, left: int) -> Verdict:
    position = state.position
    replies = _replies(position)
    # With no shot left any reply refutes, but one that saves the pharaoh shows what was missed.
    escapes = (reply for reply in replies if not wins_within(reply.after, max(left, 1)))
    reply = next(escapes, replies[0])
    if reply.after.result and reply.after.result.winner is Color.RED:
        sentence = f"{reply} and hits your pharaoh first."
    elif left == 0:
        assert state.shot is not None
        sentence = f"Your last shot {_fate(state.shot, position)}, so Red's pharaoh survives."
    elif left == 1:
        sentence = f"{reply}, and now no move of yours hits the pharaoh."
    else:
        sentence = f"{reply}, and now {counted(left, 'move')} are too few to force a hit."
    return Verdict("refuted", sentence, (reply.move, FIRE), signs_for(reply.move, "bad"))


def _fate(shot: Shot, position: Position) -> str:
    if shot.reaches_wall:
        return "ends at the wall"
    if shot.destroyed is None:
        return f"is stopped on {shot.squares[-1]}"
    whose = "your own" if shot.destroyed.color is Color.SILVER else "only the"
    return f"hits {whose} {shot.destroyed.kind.called(position.rules)} on {shot.squares[-1]}"


def hint(puzzle_id: str, actions: Sequence[Move | Fire], *, stop: Stop) -> Hint:
    state, left = _replay(puzzle_id, actions)
    position = state.position
    if state.is_mid_turn:
        is_right = wins_within(position.fire()[0], left - 1)
        return Hint("Now fire.", (), (FIRE,)) if is_right else TOO_LATE
    fastest = fastest_win(position, max(left, 0))
    if not fastest or position.to_move is Color.RED:
        return TOO_LATE
    move = next(winning_moves(position, fastest))
    piece = position.pieces()[move.origin].kind.called(position.rules)
    sentence = f"{'Turn' if move.turn else 'Move'} the {piece} on {move.origin}."
    return Hint(sentence, (Sign("ring", str(move.origin), tone="good"),), (move, FIRE))
