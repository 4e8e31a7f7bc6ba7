"""A bot's advice on Khet, in words and markup."""

from typing import Any

from engine.core.translation import N_, NC_, _, ngettext
from engine.khet.analysis_notation import KhetNotation
from engine.khet.pieces import Move, Turn
from engine.khet.reasons import consequence_of, markup_for, reason_for
from engine.khet.record import ANALYSIS, SIDE_TITLES
from engine.khet.state import COLORS, WON, State
from engine.khet.table.carving import BODY
from engine.khet.table.diagram import diagram_of
from engine.match import game_analysis
from engine.match.analysis import Assessment
from engine.match.markup import Marker, Reason, Tone
from engine.table.commentary import Commentary
from engine.table.diagram import Diagram

SLIGHT = 0.75  # Pieces.
SIDE_COLORS = {side: f"#{BODY[color]}" for side, color in COLORS.items()}


class KhetCommentary(Commentary[State]):
    method, notation, slip = ANALYSIS, KhetNotation(), 0.4
    titles, colors = SIDE_TITLES, SIDE_COLORS
    phases = *Commentary.phases[:2], NC_("of a game of Khet", "Endgame")
    winning_lead, loss_per_move = WON, N_("{loss:.2f} pieces per move")

    def blunder(self, position: State) -> float:
        return 0.9

    def name(self, position: State, action: Any) -> str:
        return str(action) if isinstance(action, Move) else ""

    def markup(self, position: State, action: Any, tone: Tone) -> tuple[Marker, ...]:
        return markup_for(action, tone) if isinstance(action, Move) else ()

    def place(self, position: State, action: Any) -> str:
        return str(action.target) if isinstance(action, Move) else ""

    def pointer(self, position: State, action: Any, tone: Tone) -> tuple[Marker, ...]:
        if action.turn:
            return markup_for(action, tone)
        return (Marker("line", str(action.origin), to=str(action.target), tone=tone),)

    def moved_piece(self, position: State, action: Any) -> str:
        return str(position.position.play(action).pieces()[action.target])

    def reason(self, position: State, assessment: Assessment) -> Reason:
        return Reason(reason_for(position, assessment))

    def consequence(self, turn: game_analysis.Turn[State]) -> Reason | None:
        text = consequence_of(turn.start.position, turn.move.action, turn.after)
        return Reason(text) if text else None

    def clue(self, position: State, action: Any) -> Reason:
        board, square = position.position, action.origin
        piece = board.pieces()[square].kind.called(board.rules)
        text = _("Look at your {piece} on {square}.").format(piece=piece, square=square)
        return Reason(text, (Marker("ring", str(square), tone="notice"),))

    def diagram(self, position: State) -> Diagram:
        return diagram_of(position.position)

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
