"""What a bot thinks of the positions along a line of play."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from enum import IntEnum
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from engine.match.errors import IllegalMove
from engine.match.tree import State

BUILT_IN = "built-in"  # The name of a game's own network or search.
CHECKSUM_SIGN = "+"  # In a network's identity, it stands between the name and the checksum.
Ownership = NDArray[np.float32]  # Side 1's, from -1 to 1 for each point.


class Effort(IntEnum):
    """The usual numbers of visits to a position. Any other number is an effort too."""

    GLANCE, LOOK, STUDY = 1, 48, 280


@dataclass(frozen=True)
class AnalysisMethod:
    """How one game is analysed: its phases, and its jobs as "module:function"."""

    phase_starts: Callable[[Any], tuple[int, int]]  # The moves before the middle and the end.
    worst_loss: float  # In its own unit. One slip beyond this would swamp the mean of the rest.
    assess: str
    advise: str  # Like `assess`, for hints and the coach. It must come soon, and is not kept.
    weigh_moves: str = ""  # This and the rest are for a game that has ranks.
    estimate_ranks: str = ""
    find_habits: str = ""
    variant_assess: Callable[[Any], str] = lambda start: ""  # Any stand-in for the first two.


def network_name(identity: str) -> str:
    """Return a network's name, without the checksum that tells it from others of that name."""
    return identity.partition(CHECKSUM_SIGN)[0]


class Candidate(NamedTuple):
    """A move, with the play expected after it. The lead and the win rate are side 1's."""

    line: tuple[Any, ...]
    lead: float
    win_rate: float
    visits: int


class Habit(NamedTuple):
    """A move that people of some rank play, its chance, and side 1's lead after it."""

    action: Any
    chance: float
    lead: float


@dataclass(frozen=True, eq=False)
class Assessment:
    """A game's `assess(start, actions, depths, effort)` job gives one for each of `depths`."""

    effort: int
    lead: float  # Of side 1, Black or Silver, in the game's own unit.
    line: tuple[Any, ...] = ()  # The actions of best play from here.
    ownership: Ownership | None = None
    win_rate: float = 0.5  # Side 1's.
    others: tuple[Candidate, ...] = ()  # The next best moves.
    visits: int = 1  # Fewer than `effort` if a slow network ran out of time.
    network: str = BUILT_IN
    ownership_after_pass: Ownership | None = None  # From a study, and never saved.

    @property
    def candidates(self) -> tuple[Candidate, ...]:
        """The moves that were read, with the best first."""
        best = Candidate(self.line, self.lead, self.win_rate, self.visits)
        return (best, *self.others) if self.line else ()

    def lead_of(self, side: int) -> float:
        return self.lead if side == 1 else -self.lead

    def fall_to(self, lead: float, side: int) -> float:
        """Return what that side loses if side 1's lead comes to `lead`."""
        return max(self.lead - lead if side == 1 else lead - self.lead, 0.0)


def cost(side: int, action: Any, before: Assessment, after: Assessment) -> float:
    """Return what a turn that began with `action` lost. The best move loses nothing."""
    if before.line[:1] == (action,):
        return 0.0
    deeper = (c.lead for c in before.others if c.line[0] == action and c.visits > after.visits)
    return before.fall_to(next(deeper, after.lead), side)


def playable(position: State, actions: Iterable[Any]) -> Iterator[Any]:
    """Yield the actions up to the first that is illegal, as a move is when a blast is due."""
    with suppress(IllegalMove):
        for action in actions:
            position = position.after(action)
            yield action
