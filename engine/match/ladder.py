"""A game's ten trophies: which are won, and what earns the next."""

from dataclasses import dataclass

from engine.core.translation import _
from engine.match.levels import LEVELS
from engine.match.scale import Scale


@dataclass(frozen=True)
class Ladder:
    title: str  # The game's.
    scale: Scale
    won: tuple[int, ...]

    @property
    def next_level(self) -> int | None:
        """The place above the best trophy. Once the top is won, it is the lowest that is empty."""
        empty = [level for level in LEVELS if level not in self.won]
        higher = [level for level in empty if level > max(self.won, default=0)]
        return min(higher or empty, default=None)

    @property
    def goal(self) -> str:
        if not self.next_level:
            return _("Every trophy is yours!")
        text = _("Next trophy: win against {level}")
        return text.format(level=self.scale.caption(self.next_level))
