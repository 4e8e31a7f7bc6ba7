"""The cat's advice on Khet, in words and signs."""

from typing import Any

from engine.khet.pieces import Move, Turn
from engine.khet.reasons import reason_for
from engine.khet.signs import signs_for
from engine.khet.state import WON, State
from engine.match.analysis import Assessment
from engine.match.signs import Sign, Tone
from engine.table.adviser import Adviser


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

    def reason(self, position: State, assessment: Assessment) -> str:
        return reason_for(position, assessment)

    def deed(self, position: State, action: Any) -> str:
        move, board = action, position.position
        piece = board.pieces()[move.origin].kind.called(board.rules)
        what = f"the {'top ' * move.top_only}{piece} on {move.origin}"
        way = f"{'anti' * (move.turn == Turn.ANTICLOCKWISE)}clockwise"
        return f"turn {what} {way}" if move.turn else f"move {what} to {move.target}"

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
