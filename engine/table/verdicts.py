"""What is said of a turn that has been judged, at the table and in an export."""

from engine.core.translation import _, number, sentences
from engine.match.game_analysis import Turn
from engine.match.markup import Reason
from engine.match.tree import P
from engine.table.commentary import Commentary


def figure(commentary: Commentary[P], lead: float, loss: float, sign: str = "") -> str:
    """Return a loss from the mover's `lead`, briefly enough for a badge.

    A forced win is no number of pieces, so a move that gives one or misses one gets a word.
    """
    won = commentary.winning_lead - 0.01  # Stored leads are rounded.
    if lead - loss <= -won < lead:
        return _("loses")
    if lead - loss < won <= lead:
        return _("no win")
    return sign + number(loss, ".1f" if loss < 9.95 else ".0f")


def figure_of(commentary: Commentary[P], turn: Turn[P], sign: str = "") -> str:
    return figure(commentary, turn.before.lead_of(turn.side), turn.loss, sign)


def praise(commentary: Commentary[P], turn: Turn[P]) -> str:
    """Return a sentence on a move that loses little or nothing."""
    position = turn.start.position
    move, best = (commentary.name(position, a) for a in (turn.move.action, turn.before.line[0]))
    text = _("{move} is about as good as the best move, {best}.")
    return (_("{move} is the best move.") if turn.is_best else text).format(move=move, best=best)


def criticism(commentary: Commentary[P], turn: Turn[P], rank: int | None = None) -> Reason:
    """Return what a turn lost, what becomes of the pieces at stake, and what was better.

    `rank` is that of the stronger players who would find its suggestion.
    """
    position, best, suggested = turn.start.position, turn.before.line[0], None
    better = _("Better: {move}.").format(move=commentary.describe(position, best))
    if turn.suggestion and rank is not None:
        text = _("A player of {rank}, stronger than {side}, could find it.")
        if turn.suggestion != best:
            text = _(
                "A player of {rank}, stronger than {side}, could find {move}, "
                "which is nearly as good."
            )
        move = commentary.name(position, turn.suggestion)
        suggested = text.format(
            rank=commentary.spell_rank(rank), move=move, side=_(commentary.titles[turn.side])
        )
    loss = commentary.loss(turn.loss)
    if outcome := commentary.consequence(turn):
        return Reason(sentences(loss, outcome.text, better, suggested), outcome.markup)
    reason = commentary.reason(position, turn.before)
    return Reason(sentences(loss, better, reason.text, suggested), reason.markup)
