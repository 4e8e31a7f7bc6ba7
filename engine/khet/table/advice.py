"""The cat's advice on Khet, in words and signs."""

from dataclasses import replace
from typing import Any

from engine.khet.pieces import Kind, Move, Turn
from engine.khet.position import Position
from engine.khet.signs import signs_for
from engine.khet.state import COLORS, WON, State
from engine.match.analysis import Assessment
from engine.match.signs import Sign, Tone
from engine.table.adviser import Adviser


def _victim(position: Position, shooter: int) -> Kind | None:
    """The enemy piece that this side's laser would destroy if it fired now."""
    color = position.to_move if position.to_move.code == shooter else position.to_move.opponent
    lost = position.trace(color).destroyed
    return lost.kind if lost and lost.color is not color else None


def _reason(state: State, assessment: Assessment) -> str:
    position, side, rules = state.position, state.turn, state.position.rules
    moved, enemy = position.play(assessment.line[0]), position.to_move.opponent.code
    if prey := _victim(moved, side):
        ending = ", and wins!" if prey is Kind.PHARAOH else "."
        return f"Your shot then hits the enemy's {prey.called(rules)}{ending}"
    if assessment.lead_of(side) >= WON:
        return "It begins an attack on the pharaoh that cannot be stopped."
    after = moved.fire()[0]
    if (exposed := _victim(position, enemy)) and not _victim(after, enemy):
        return f"It gets your {exposed.called(rules)} out of the enemy's beam."
    before_shots, after_shots = (_shots(p, enemy) for p in (position, after))
    if saved := before_shots - after_shots:
        return f"It parries a shot at your {min(saved, key=list(Kind).index).called(rules)}."
    if threats := _shots(after, side):
        return f"It threatens the enemy's {min(threats, key=list(Kind).index).called(rules)}."
    if assessment.lead_of(side) <= -WON:
        return "Nothing saves your pharaoh against best play, but this holds out longest."
    if len(moved.trace(position.to_move).squares) > len(position.trace(position.to_move).squares):
        return "It sends your beam farther, ready for later shots."
    return "Nothing can be won by force yet, and this improves your position most."


def _shots(position: Position, side: int) -> set[Kind]:
    """What `side` could destroy, if it were its turn."""
    turn = replace(position, to_move=COLORS[side], earlier=())
    return {kind for move in turn.legal_moves if (kind := _victim(turn.play(move), side))}


class KhetAdviser(Adviser[State]):
    job, slip = "engine.khet.ai.assessing:assess", 0.4

    def blunder(self, position: State) -> float:
        return 0.9

    def has_choice(self, position: State) -> bool:
        return position.is_playing and not position.is_mid_turn

    def name(self, position: State, action: Any) -> str:
        return str(action) if isinstance(action, Move) else ""

    def signs(self, position: State, action: Any, tone: Tone) -> tuple[Sign, ...]:
        return signs_for(action, tone) if isinstance(action, Move) else ()

    def hint(self, position: State, assessment: Assessment) -> str:
        move, board = assessment.line[0], position.position
        piece = board.pieces()[move.origin].kind.called(board.rules)
        what = f"the {'top ' * move.top_only}{piece} on {move.origin}"
        way = f"{'anti' * (move.turn == Turn.ANTICLOCKWISE)}clockwise"
        deed = f"turn {what} {way}" if move.turn else f"move {what} to {move.target}"
        return f"Hint: {deed}. {_reason(position, assessment)}"

    def amount(self, lead: float) -> str:
        if lead >= WON / 2 + 0.01:
            return "the game"
        if lead < 0.75:
            return "a little"
        return "about a piece" if round(lead) == 1 else f"about {lead:.0f} pieces"

    def standing(self, assessment: Assessment) -> str:
        if abs(assessment.lead) < WON:
            return super().standing(assessment)
        return f"{self.sides.does(1 if assessment.lead > 0 else 2, 'win')} with best play."
