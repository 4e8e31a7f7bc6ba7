"""A bot's advice on Khet, in words and markup."""

from typing import Any

from engine.core.translation import _, ngettext
from engine.khet.pieces import Move, Turn
from engine.khet.reasons import markup_for, reason_for
from engine.khet.state import WON, State
from engine.match.analysis import Assessment
from engine.match.markup import Marker, Tone
from engine.table.commentary import Commentary

SLIGHT = 0.75  # Pieces.


class KhetCommentary(Commentary[State]):
    job, slip = "engine.khet.ai.assessing:assess", 0.4

    def blunder(self, position: State) -> float:
        return 0.9

    def name(self, position: State, action: Any) -> str:
        return str(action) if isinstance(action, Move) else ""

    def markup(self, position: State, action: Any, tone: Tone) -> tuple[Marker, ...]:
        return markup_for(action, tone) if isinstance(action, Move) else ()

    def reason(self, position: State, assessment: Assessment) -> str:
        return reason_for(position, assessment)

    def describe(self, position: State, action: Any) -> str:
        move, board = action, position.position
        piece = board.pieces()[move.origin].kind.called(board.rules)
        text = {
            Turn.CLOCKWISE: _("turn the {piece} on {origin} clockwise"),
            Turn.ANTICLOCKWISE: _("turn the {piece} on {origin} anticlockwise"),
        }.get(move.turn, _("move the {piece} on {origin} to {target}"))
        if move.top_only:
            text = _("move the top {piece} on {origin} to {target}")
        return text.format(piece=piece, origin=move.origin, target=move.target)

    def loss(self, amount: float) -> str:
        if amount >= WON / 2 + 0.01:
            return _("That gives up the game.")
        text = ngettext(
            "That gives up about a piece.", "That gives up about {count} pieces.", round(amount)
        )
        return _("That gives up a little.") if amount < SLIGHT else text.format(count=round(amount))

    def lead(self, side: int, amount: float) -> str:
        say, count = self.sides.say, round(amount)
        if amount >= WON:
            return say(side, _("You win with best play."), _("{name} wins with best play."))
        if amount < SLIGHT:
            return say(side, _("You lead by a little."), _("{name} leads by a little."))
        yours = ngettext("You lead by about a piece.", "You lead by about {count} pieces.", count)
        theirs = ngettext(
            "{name} leads by about a piece.", "{name} leads by about {count} pieces.", count
        )
        return say(side, yours, theirs, count=count)
