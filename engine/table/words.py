"""How the panels speak of the two sides."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from engine.match.record import CAT_NAME, Record

NAME_LENGTH = 18


@dataclass(frozen=True)
class Sides:
    record: Record[Any]
    colors: Mapping[int, str]  # Such as "Black". The first is near, unless the cat plays it.

    @property
    def near(self) -> int:
        return next(side for side in self.colors if side != self.record.cat)

    @property
    def far(self) -> int:
        return next(side for side in self.colors if side != self.near)

    def name(self, side: int) -> str:
        if self.record.cat not in (None, side):
            return "You"
        name = self.record.names.get(side, CAT_NAME if self.record.cat else self.colors[side])
        return name if len(name) <= NAME_LENGTH else name[: NAME_LENGTH - 1] + "…"

    def note(self, side: int) -> str:
        is_cat = side == self.record.cat and self.name(side) == CAT_NAME
        return f"level {self.record.level}" if is_cat else ""

    def whose(self, side: int) -> str:
        name = self.colors[side] if self.record.cat is None else self.name(side)
        return "Your" if name == "You" else f"{name}'s"

    def does(self, side: int, verb: str) -> str:
        """Such as "You win" or "OmegaGo wins"."""
        return f"{self.name(side)} {verb}{'' if self.name(side) == 'You' else 's'}"
