"""Learning from a game's mistakes: each in turn is set as an exercise."""

from collections.abc import Sequence
from dataclasses import replace

from engine.core.translation import _, sentences
from engine.match.findings import Findings
from engine.match.game_analysis import Turn
from engine.match.tree import P
from engine.table.board_view import BoardView
from engine.table.modes.exercise import Exits
from engine.table.modes.retry import Retry
from engine.ui.sheet import Button

MOST_AT_A_SITTING = 10


def practise(
    board: BoardView[P], mistakes: Sequence[Turn[P]], findings: Findings[P], index: int = 0
) -> None:
    modes, count = board.table.modes, min(len(mistakes), MOST_AT_A_SITTING)

    def go_on() -> None:
        modes.pop()
        if index + 1 < count:
            practise(board, mistakes, findings, index + 1)

    def note(is_right: bool) -> None:
        if not is_right:
            board.table.services.add_drill(mistakes[index], findings)
            news = _("This one will come back as a drill, under Learn.")
            retry.exits = replace(retry.exits, farewell=sentences(news, retry.exits.farewell))

    back, skip = Button(_("Back to the review"), modes.pop), Button(_("Skip"), go_on)
    if index + 1 < count:
        exits = Exits(lambda: None, (Button(_("Next mistake"), go_on),), back, "", (skip,))
    else:
        exits = Exits(lambda: None, (back,), back, _("That was the last one."), (skip,))
    heading = _("Your mistakes"), _("{number} of {all}").format(number=index + 1, all=count)
    modes.push(retry := Retry(board, mistakes[index], heading, exits, note))
    retry.start_over()
