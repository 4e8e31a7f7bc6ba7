"""A Khet position as the shared match code sees it: one action at a time."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import ClassVar, Self

from engine.core.translation import _
from engine.khet import board
from engine.khet.pieces import Color, Move
from engine.khet.position import SETUP_NAMES, Position
from engine.khet.shot import Shot
from engine.match.errors import IllegalMove
from engine.match.tree import Resign

COLORS = {color.code: color for color in Color}
WON = 12.0  # What a forced win counts for, in pieces. No other lead is more than half of it.


@dataclass(frozen=True)
class Fire:
    """The second half of every turn."""


FIRE = Fire()


@dataclass(frozen=True, eq=False)
class State:
    position: Position
    shot: Shot | None = None  # The one that led here.
    resigned: int | None = None
    favoured: ClassVar = None

    @property
    def turn(self) -> int:
        return self.position.to_move.code

    @property
    def is_mid_turn(self) -> bool:
        return self.position.shot_is_due

    is_provisional = is_mid_turn  # A move that was never fired is no move.

    @cached_property
    def is_usual_start(self) -> bool:
        return any(self.position == Position.start(self.position.rules, s) for s in SETUP_NAMES)

    @property
    def is_over(self) -> bool:
        return bool(self.resigned or self.position.result)

    @property
    def is_playing(self) -> bool:
        return not self.is_over

    @property
    def winner(self) -> int | None:
        if self.resigned:
            return board.opponent(self.resigned)
        result = self.position.result
        return result.winner.code if result and result.winner else None

    proposed_winner = winner

    def after(self, action: Move | Fire | Resign) -> Self:
        if self.is_over:
            raise IllegalMove(_("The game is over."))
        if isinstance(action, Move):
            return type(self)(self.position.play(action))
        if isinstance(action, Fire):
            return type(self)(*self.position.fire())
        self.position.expect_move()
        return replace(self, shot=None, resigned=action.color)
