"""A player's strength on the scale of levels, with its doubt, and how a result changes it."""

import math
from dataclasses import dataclass
from functools import lru_cache
from typing import Self

from engine.match.levels import LEVELS
from engine.match.scale import Odds, Scale

# Standard deviations, in a level's worth.
FIRST_DOUBT = 1.8  # About the first opponent that a player picks.
CLAIMED_DOUBT = 1.25  # About what they say of themselves.
DRIFT = 0.15  # Of a level. People improve, and beginners fastest, so it is added before each game.

LIKELY = 1.28  # Deviations. Four in five cases lie within so many.
LOGIT_PER_ELO = math.log(10) / 400
NORMAL_PER_LOGIT = 1.7  # A normal curve of this deviation is the nearest to the logistic one.
WORST_UPSET = 1.5  # Deviations. A greater one is more likely a whim than a measure.


@dataclass(frozen=True)
class Rating:
    scale: Scale
    level: float
    doubt: float

    @classmethod
    def before(cls, scale: Scale, opponent: float, odds: Odds) -> Self:
        """Return the rating of someone known only by the first game that they picked."""
        even = scale.level_at(scale.worth(opponent) - odds.head_start)
        return cls(scale, on_scale(even), FIRST_DOUBT)

    @property
    def worth(self) -> float:
        return self.scale.worth(self.level)

    @property
    def likely(self) -> tuple[float, float]:
        """The levels between which the player's lies, four times in five."""
        reach, level_at = LIKELY * self.doubt, self.scale.level_at
        return level_at(self.worth - reach), level_at(self.worth + reach)


def on_scale(level: float) -> float:
    return min(max(level, LEVELS[0]), LEVELS[-1])


def _luck(odds: Odds) -> float:
    """Return the deviation of one game's outcome from the players' gap, in levels."""
    return NORMAL_PER_LOGIT / (LOGIT_PER_ELO * odds.elo_per_level)


def win_chance(rating: Rating, opponent: float, odds: Odds) -> float:
    lead = rating.worth + odds.head_start - rating.scale.worth(opponent)
    return (1 + math.erf(lead / math.hypot(_luck(odds), rating.doubt) / math.sqrt(2))) / 2


@lru_cache(maxsize=8192)  # A history is rated from its start whenever it grows.
def rated(rating: Rating, opponent: float, odds: Odds, points: float) -> Rating:
    """Return the rating after a game against that level, in which the player won 0 to 1 points."""
    from openskill.models import ThurstoneMostellerFull  # Here, to keep it out of the start-up.

    scale, opponent = rating.scale, rating.scale.worth(opponent) - odds.head_start
    reach = WORST_UPSET * math.hypot(_luck(odds), rating.doubt)
    if points < 1:
        opponent = max(opponent, rating.worth - reach)
    if points > 0:
        opponent = min(opponent, rating.worth + reach)
    # The default gamma shrinks the doubt slowly, to suit games among many unknown players.
    model = ThurstoneMostellerFull(
        beta=_luck(odds) / math.sqrt(2),
        tau=scale.worth(rating.level + DRIFT) - rating.worth,
        gamma=lambda *team: 1.0,
        epsilon=0.01,
    )
    teams = [[model.rating(rating.worth, rating.doubt)], [model.rating(opponent, DRIFT)]]
    [[player], _bot] = model.rate(teams, ranks=[1 - points, points])
    return Rating(scale, on_scale(scale.level_at(player.mu)), player.sigma)
