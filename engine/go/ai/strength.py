"""What a level means in Go. data/go_levels.json holds the ten, and the ranks lie between them."""

import math
from dataclasses import dataclass, replace

import data
from engine.go.position import Position
from engine.go.ranks import rank_of
from engine.match.clock import Clock
from engine.match.levels import LEVELS


@dataclass(frozen=True)
class Strength:
    rank: float | None = None  # That of the people whom it imitates. With none, it plays its best.
    style: str = ""
    temperature: float = 1.0  # At 1, it draws a move as often as those people play it.
    wide_temperature: float = 1.0  # The same on 19x19, where there are more ways to go wrong.
    misses_atari: float = 0.0  # How often it fails to see an atari, on top of what people do.
    blast_slack: float = 0.0  # A blast that is so many points worse is e times less likely.
    views: int = 1  # The symmetries in its first impression, and in its choice of a blast.
    visits: int = 1  # Above one, it searches, within `seconds`.
    seconds: float = math.inf
    foresight: int = 0  # The moves that it tries against a blast that is about to come.
    resigns: bool = False

    def within(self, clock: Clock | None, position: Position) -> "Strength":
        """Return this strength, thinking for no longer than the clock allows."""
        allowance = clock.allowance(position.turns_left) if clock else self.seconds
        return replace(self, seconds=min(self.seconds, allowance))


_LEVELS = [Strength(**fields) for fields in data.load("go_levels")]


def strength_at(level: float, style: str = "") -> Strength:
    """Return the strength of a level, or of a step between two. The top imitates nobody."""
    if level == LEVELS[-1]:
        return _LEVELS[-1]
    below, above, share = _LEVELS[int(level) - 1], _LEVELS[int(level)], level % 1

    def between(name: str) -> float:
        return float(getattr(below, name) * (1 - share) + getattr(above, name) * share)

    return replace(
        below,
        rank=rank_of(level),
        style=style,
        temperature=between("temperature"),
        wide_temperature=between("wide_temperature"),
        misses_atari=between("misses_atari"),
        blast_slack=between("blast_slack"),
        visits=round(below.visits ** (1 - share) * above.visits**share),
    )
