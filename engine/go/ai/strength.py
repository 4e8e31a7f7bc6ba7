"""What a level means in Go.

data/go_levels.json holds the ten levels, with what differs between 9x9 and 19x19. Other ranks and
boards lie between those.
"""

import math
from dataclasses import dataclass, replace

import data
from engine.go.position import Position
from engine.go.ranks import rank_of
from engine.match.clock import Clock
from engine.match.levels import LEVELS

VISITS_PER_VIEW = 32


@dataclass(frozen=True)
class Strength:
    rank: float | None = None  # It imitates people of this rank. With none, it plays its best.
    style: str = ""
    temperature: float = 1.0  # At 1, it draws a move as often as those people play it.
    policy_weight: float = 0.0  # Of the network's own logits, which stand in for reading.
    misses_atari: float = 0.0  # How often it fails to see an atari, on top of what people do.
    blast_slack: float = 0.0  # A blast that is so many points worse is e times less likely.
    views: int = 1  # The symmetries in its first impression, and in its choice of a blast.
    visits: int = 1  # Above one, it searches, within `seconds`.
    seconds: float = math.inf
    foresight: int = 0  # The moves that it tries against a blast that is about to come.
    resigns: bool = False

    def with_visits(self, visits: int) -> "Strength":
        """Return this strength with so many visits. A small search cannot spare many views."""
        views = min(self.views, 1 + visits // VISITS_PER_VIEW) if visits > 1 else self.views
        return replace(self, visits=visits, views=views)

    def within(self, clock: Clock | None, position: Position) -> "Strength":
        """Return this strength, thinking for no longer than the clock allows."""
        allowance = clock.allowance(position.turns_left) if clock else self.seconds
        return replace(self, seconds=min(self.seconds, allowance))


LEARNT_SIZE, WIDEST_SIZE = 9, 19
STYLE_COST = 0.06  # In policy weight. Without it, a style lost about 16 points a game on 19x19.
_ROWS = data.load("go_levels")
_SMALL, _WIDE = (
    [Strength(**row["any"], **row.get(str(size), {})) for row in _ROWS]
    for size in (LEARNT_SIZE, WIDEST_SIZE)
)


def strength_at(level: float, size: int, style: str = "") -> Strength:
    """Return the strength of a level, or of a step between two. The top imitates nobody."""
    if level == LEVELS[-1]:
        return _WIDE[-1]
    below, width = int(level) - 1, (size - LEARNT_SIZE) / (WIDEST_SIZE - LEARNT_SIZE)
    small, wide = (_blend(table[below], table[below + 1], level % 1) for table in (_SMALL, _WIDE))
    if style:
        wide = replace(wide, policy_weight=wide.policy_weight + STYLE_COST)
    return replace(_blend(small, wide, min(max(width, 0), 1)), rank=rank_of(level), style=style)


def _blend(first: Strength, second: Strength, share: float) -> Strength:
    def between(name: str) -> float:
        return float(getattr(first, name) * (1 - share) + getattr(second, name) * share)

    return replace(
        first,
        temperature=between("temperature"),
        policy_weight=between("policy_weight"),
        misses_atari=between("misses_atari"),
        blast_slack=between("blast_slack"),
        visits=round(first.visits ** (1 - share) * second.visits**share),
    )
