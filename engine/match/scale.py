"""A game's scale of opponents: which steps are on offer, their names, and the odds between them."""

from dataclasses import dataclass

from engine.core.options import Values
from engine.core.translation import N_, _
from engine.match.levels import LEVELS, STEPS, STEPS_PER_LEVEL

ELO_PER_LEVEL = 250
_QUARTERS = ("", "¼", "½", "¾")
_TITLES = (
    N_("{level} of 10: gentlest"),
    *[N_("{level} of 10: gentle")] * 2,
    *[N_("{level} of 10: steady")] * 2,
    *[N_("{level} of 10: sharp")] * 2,
    *[N_("{level} of 10: strong")] * 2,
    N_("{level} of 10: fierce"),
)


@dataclass(frozen=True)
class Odds:
    """How a game's terms bear on its result."""

    elo_per_level: float
    head_start: float = 0.0  # The player's, in levels. The bot's is negative.


def _spelled(level: float) -> str:
    whole, quarters = divmod(round(level * STEPS_PER_LEVEL), STEPS_PER_LEVEL)
    return f"{whole}{_QUARTERS[quarters]}"


class Scale:
    """Plain levels, for a game that has no ranks or handicaps. `terms` are its form's values."""

    label = N_("Level")
    steps = tuple(STEPS)

    def worth(self, level: float) -> float:
        """Return a level's place on a scale whose steps are all equally hard to climb."""
        return level

    def level_at(self, worth: float) -> float:
        """Return the level that has this place. It undoes `worth`."""
        return worth

    def from_first_release(self, level: float) -> float:
        """Return the step that is about as strong as that level of the first release was."""
        return level

    def nearest(self, level: float) -> float:
        return min(self.steps, key=lambda step: abs(step - level))

    def caption(self, level: float) -> str:
        """Return a step's short name, as it stands in a sentence."""
        return _("level {level}").format(level=_spelled(level))

    def title(self, level: float) -> str:
        """Return a step's name as a choice in a dialog."""
        return _(_TITLES[int(level) - 1]).format(level=_spelled(level))

    def tick(self, level: float) -> str:
        """Return a whole level's mark on a slider, in three letters at most."""
        return _spelled(level)

    def typed(self, number: int) -> float | None:
        """Return the step that a player means by typing this number, if any."""
        return float(number) if number in LEVELS else None

    def odds(self, terms: Values) -> Odds | None:
        """Return what the terms are worth, or None if that is unknown."""
        return Odds(ELO_PER_LEVEL)

    def even_terms(self, terms: Values, gap: float) -> Values:
        """Return the changes that give an even game against a bot that is worth `gap` more."""
        return {}
