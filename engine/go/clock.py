"""One side's game clock, with overtime, and how long it allows for a move."""

import math
from dataclasses import dataclass, replace
from typing import Self

SAFE_SHARE = 0.85  # Of a move's fair share of the time left.


@dataclass(frozen=True)
class Clock:
    seconds: float = math.inf
    stones: float = 0  # To be played within `seconds`. In the main time there are none.
    overtime: tuple[float, float] | None = None  # The seconds and stones of each further period.

    @classmethod
    def agreed(cls, main: float, period: float, stones: float) -> Self:
        """GTP's settings, in which a period without stones means no limit."""
        if period and stones:
            return cls(main, 0, (period, stones))
        return cls(main) if main and not period else cls()

    def reported(self, seconds: float, stones: int) -> Self:
        """Return the clock as a client has it. In byo-yomi, `stones` counts one-move periods."""
        most = self.overtime[1] if self.overtime else stones
        return replace(self, seconds=seconds, stones=min(stones, most))

    def allowance(self, empty_points: int) -> float:
        fair = self.seconds / (self.stones or 10 + empty_points / 3)
        if self.overtime and not self.stones:
            fair = max(fair, self.overtime[0] / self.overtime[1])
        return SAFE_SHARE * fair

    def after_move(self, took: float) -> Self:
        seconds, stones = self.seconds - took, self.stones
        if self.overtime and not stones and seconds <= 0:
            seconds, stones = seconds + self.overtime[0], self.overtime[1]
        if self.overtime and stones == 1:
            return replace(self, seconds=self.overtime[0], stones=self.overtime[1])
        return replace(self, seconds=max(seconds, 0), stones=max(stones - 1, 0))
