"""How the panels speak of the two sides."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

from engine.core.translation import _
from engine.match.record import Record
from engine.match.scale import Scale
from engine.match.tree import Resign, TimeOut, other_side
from engine.table.panels import Card, Fact

NAME_LENGTH = 18


@dataclass(frozen=True)
class Sides:
    record: Record[Any]
    titles: Mapping[int, str]  # Such as "Black", untranslated.
    colors: Mapping[int, str]
    scale: Scale = field(default_factory=Scale)

    @property
    def far_and_near(self) -> tuple[int, int]:
        return self.record.far, self.record.near

    def name(self, side: int) -> str:
        if side == self.record.challenger:
            return _("You")
        name = self.record.seats[side].name or _(self.titles[side])
        return name if len(name) <= NAME_LENGTH else name[: NAME_LENGTH - 1] + "…"

    def cards(
        self, active: int | None, facts: Callable[[int], tuple[Fact, ...]]
    ) -> tuple[Card, ...]:
        """Return the scoreboard's cards, with the far side's first."""
        return tuple(
            Card(
                self.name(side), self.strength(side), self.colors[side], side == active, facts(side)
            )
            for side in self.far_and_near
        )

    def strength(self, side: int) -> str:
        """Return a built-in bot's step on the scale, or "" for any other player."""
        seat = self.record.seats[side]
        return self.scale.caption(seat.level) if seat.level and not seat.is_engine else ""

    def say(self, side: int, to_you: str, of_another: str, **details: object) -> str:
        """Return whichever sentence suits the side. The second may mention its {name}."""
        sentence = to_you if side == self.record.challenger else of_another
        return sentence.format(name=self.name(side), **details)

    def concession(self, action: object) -> str:
        """Return who has won and how, if this action gave the game up."""
        if not isinstance(action, Resign):
            return ""
        winner = other_side(action.color)
        if isinstance(action, TimeOut):
            return self.say(winner, _("You win on time."), _("{name} wins on time."))
        return self.say(winner, _("You win by resignation."), _("{name} wins by resignation."))
