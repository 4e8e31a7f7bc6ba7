"""Advice on Capture Go. A lead is in captured stones, and no chance of winning is known."""

from collections.abc import Mapping
from typing import Any

from engine.core.translation import N_, _
from engine.go.position import Position
from engine.go.table.commentary import GoCommentary
from engine.match.analysis import BUILT_IN, Assessment
from engine.match.record import Record


class CaptureCommentary(GoCommentary):
    slip = 0.5
    has_territory = has_win_rates = False
    loss_per_move = N_("{loss:.1f} captures per move")
    review_help = N_(
        "The graph shows who led in captures, counting any that the next move could make. On the "
        "board, green with a white rim is {name}'s choice, and a red square a mistake that was "
        "played. Any move of your own starts a variation, and gets a verdict."
    )

    def network(self, settings: Mapping[str, Any]) -> str:
        return BUILT_IN

    @property
    def has_ranks(self) -> bool:
        return False

    def blunder(self, position: Position) -> float:
        return 0.75

    def standing(self, assessment: Assessment) -> str:
        return _("Only captures count here. Look for stones with few ways out.")

    def loss(self, amount: float) -> str:
        return _("That costs a capture.")

    def readout(self, lead: float, win_rate: float, visits: int) -> tuple[str, str, str]:
        text = _("{side} +{count}") if lead else _("Even")
        side = _(self.titles[1 if lead > 0 else 2])
        return text.format(side=side, count=round(abs(lead))), "", _("in captures")


def commentary_on(record: Record[Position], *, is_impersonal: bool = False) -> GoCommentary:
    """Return the commentary that suits a game of Go or of Capture Go."""
    kind = CaptureCommentary if record.tree.root.position.setup.capture_goal else GoCommentary
    return kind(record, is_impersonal=is_impersonal)
