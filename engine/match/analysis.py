"""What a bot thinks of the positions along a line of play."""

from dataclasses import dataclass
from enum import IntEnum
from typing import Any

import numpy as np
from numpy.typing import NDArray


class Effort(IntEnum):
    GLANCE, LOOK, STUDY = range(3)


@dataclass(frozen=True, eq=False)
class Assessment:
    """A game's `assess(start, actions, depths, effort)` job gives one for each of `depths`."""

    effort: Effort
    lead: float  # Of side 1, Black or Silver, in the game's own unit.
    line: tuple[Any, ...] = ()  # The actions of best play from here.
    ownership: NDArray[np.float32] | None = None  # Side 1's, from -1 to 1 for each point.

    def lead_of(self, side: int) -> float:
        return self.lead if side == 1 else -self.lead


def cost(side: int, action: Any, before: Assessment, after: Assessment) -> float:
    """Return what a turn that began with `action` lost. The best move loses nothing."""
    if before.line[:1] == (action,):
        return 0.0
    return max(before.lead_of(side) - after.lead_of(side), 0.0)
