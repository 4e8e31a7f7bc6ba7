"""What the top panel of a review says: the move, the players and the terms."""

from dataclasses import replace

from engine.core.translation import _
from engine.match.line_cursor import LineCursor
from engine.match.record import RANK_DETAILS
from engine.match.tree import P
from engine.table.board_view import BoardView
from engine.table.modes.review.panels import Heading


def heading(board: BoardView[P], cursor: LineCursor[P]) -> Heading:
    node, about = cursor.node, board.table.match.record.about
    names = (board.commentary.name(step.before, step.action) for step in node.turn())
    title = (
        _("Variation, move {number}") if cursor.variation_start() else _("Move {number} of {last}")
    )
    last = board.table.match.tree.last() if cursor.departure() else cursor.nodes[-1]
    title = title.format(number=node.number, last=last.number)
    title = ":  ".join(filter(None, (title, ", ".join(filter(None, names)))))
    scoreboard = board.scoreboard()
    cards = tuple(
        replace(card, note=card.note or about.get(RANK_DETAILS[side], ""))
        for card, side in zip(scoreboard.cards, board.sides.far_and_near, strict=True)
    )
    facts = filter(None, (about.get("Result"), scoreboard.terms, about.get("Date")))
    footnote = board.result() if node.position.is_over else " · ".join(facts)
    return Heading(title if node.parent else _("The start"), cards, footnote)
