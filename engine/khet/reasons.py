"""Why a move is good, in words that a beginner can check on the board."""

from dataclasses import replace
from typing import NamedTuple

from engine.khet.pieces import Color, Kind, Square
from engine.khet.position import Position
from engine.khet.state import WON, State
from engine.match.analysis import Assessment


class _Prey(NamedTuple):
    kind: Kind
    square: Square


def _prey(position: Position, shooter: Color) -> set[_Prey]:
    """The enemy piece, if any, that this side's laser would destroy if it fired now."""
    shot = position.trace(shooter)
    if shot.destroyed is None or shot.destroyed.color is shooter:
        return set()
    return {_Prey(shot.destroyed.kind, shot.squares[-1])}


def _threats(position: Position, shooter: Color) -> set[_Prey]:
    """What it could destroy, if it were its turn. Swaps are too hard to put in a sentence."""
    turn = replace(position, to_move=shooter, earlier=())
    unswapped = (move for move in turn.legal_moves if move.turn or not turn.piece_at(move.target))
    return {prey for move in unswapped for prey in _prey(turn.play(move), shooter)}


def reason_for(state: State, assessment: Assessment) -> str:
    position, move, lead = state.position, assessment.line[0], assessment.lead_of(state.turn)
    own, enemy, moved = position.to_move, position.to_move.opponent, position.play(move)

    def dearest(pieces: set[_Prey]) -> str:
        kind, square = min(pieces, key=lambda prey: (list(Kind).index(prey.kind), prey.square))
        return f"{kind.called(position.rules)} on {square}"

    after = moved.fire()[0]
    if hit := _prey(moved, own):
        return f"Your shot then hits the enemy's {dearest(hit)}{', and wins' * bool(after.result)}."
    if lost := moved.trace(own).destroyed:
        return f"The shot costs your own {lost.kind.called(position.rules)}, but nothing is better."
    if lead >= WON:
        return "It begins an attack on the pharaoh that cannot be stopped."
    if lead <= -WON:
        return "Nothing saves your pharaoh against best play, but this holds out longest."
    if (exposed := _prey(position, enemy)) and not _prey(after, enemy):
        return f"It gets your {dearest(exposed)} out of the enemy's beam."
    remaining = _threats(after, enemy)
    if (saved := _threats(position, enemy) - remaining) and not any(
        prey.square == move.target for prey in remaining
    ):
        return f"It parries a shot at your {dearest(saved)}."
    if threats := _threats(after, own):
        return f"It threatens the enemy's {dearest(threats)}."
    if len(moved.trace(own).squares) > len(position.trace(own).squares):
        return "It sends your beam farther, ready for later shots."
    return "No shot is on yet, and this improves your position most."
