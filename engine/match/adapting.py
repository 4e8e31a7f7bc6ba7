"""Which level should give this player an even game, judging by their latest results."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from engine.core.options import Form, Option
from engine.core.settings import Settings
from engine.match.levels import LEVELS

REMEMBERED = 12
FADING = 0.75  # People improve, so each game counts this much less than the next.
LOGITS_PER_LEVEL = 1.5  # A step of about 260 Elo.
DOUBT = 1.8  # How many levels the player may well be from the one that they last chose.

Result = Sequence[float]  # The bot's level, and the player's points from 0 to 1.


def even_level(results: Sequence[Result]) -> int:
    """Return the likeliest strength. It never goes down after a win, nor up after a loss."""
    levels, points = np.array(results[::-1], float).T
    strengths = np.array(LEVELS)
    chances = 1 / (1 + np.exp(LOGITS_PER_LEVEL * (levels - strengths[:, None])))
    fit = points * np.log(chances) + (1 - points) * np.log1p(-chances)
    fit = fit @ FADING ** np.arange(len(results)) - ((strengths - levels[0]) / DOUBT) ** 2 / 2
    fit[(strengths - levels[0]) * (points[0] - 0.5) < 0] = -np.inf
    return int(strengths[fit.argmax()])


def _is_results(value: object) -> bool:
    allowed = [[level, points] for level in LEVELS for points in (0, 0.5, 1)]
    return isinstance(value, list) and all(result in allowed for result in value)


def results_form(games: Sequence[str]) -> Form:
    return Form("results", tuple(Option(game, game, (), [], check=_is_results) for game in games))


@dataclass(frozen=True)
class Ladder:
    """One game's results, which are kept with the settings."""

    settings: Settings
    form: Form
    game: str

    def add(self, level: int, points: float) -> int:
        """Keep a result, and return the level to offer next."""
        self.settings.amend(self.form, self.game, lambda old: [*old, [level, points]][-REMEMBERED:])
        return even_level(self.settings[self.form][self.game])
