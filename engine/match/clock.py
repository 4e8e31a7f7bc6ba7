"""Game clocks as values: absolute, Fischer, byo-yomi and, for GTP, Canadian overtime."""

import math
import re
from dataclasses import dataclass, replace
from typing import Self

from engine.core.translation import _

SAFE_SHARE = 0.85  # Of a move's fair share of the time left.
LONGEST_SECONDS = 100 * 3600
_DURATION = r"((?:\d{1,6}(?:\.\d{1,3})?[hms]){1,3})"
_SPEC = re.compile(rf"{_DURATION}(?:\+(?:([1-9]\d?)x)?{_DURATION})?")
_UNITS = {"h": 3600, "m": 60, "s": 1}


def _seconds(duration: str) -> float:
    parts = re.findall(r"(.+?)([hms])", duration)
    return sum(float(number) * _UNITS[unit] for number, unit in parts)


@dataclass(frozen=True)
class TimeControl:
    main: float = math.inf
    increment: float = 0  # Gained by each turn.
    periods: int = 0  # Of overtime. One is spent only by running out.
    period: float = 0
    stones: int = 1  # To be played within a period.

    @classmethod
    def parse(cls, spec: str) -> Self | None:
        """Read `10m`, `5m+3s`, `10m+3x30s` or `none`. Raise ValueError for anything else."""
        if (spec := "".join(spec.lower().split())) == "none":
            return None
        if found := _SPEC.fullmatch(spec):
            main, periods, extra = _seconds(found[1]), int(found[2] or 0), _seconds(found[3] or "")
            if (extra if periods else main) >= 1 and max(main, extra) <= LONGEST_SECONDS:
                return cls(main, 0, periods, extra) if periods else cls(main, extra)
        sentence = _("{text!r} is no clock: give one like 10m, 5m+3s or 10m+3x30s, from 1s to 100h")
        raise ValueError(sentence.format(text=spec[:20]))

    def __str__(self) -> str:
        main = f"{self.main:g}s" if self.main % 60 else f"{self.main / 60:g}m"
        if self.periods:
            return f"{main}+{self.periods}x{self.period:g}s"
        return f"{main}+{self.increment:g}s" if self.increment else main

    def read(self, seconds: str, periods: str) -> "Clock":
        """Return the clock that a record notes, or raise ValueError."""
        noted = re.fullmatch(r"(\d{1,8}(?:\.\d*)?) (\d{0,2})", f"{seconds} {periods}")
        if not noted or int(noted[2] or 0) > self.periods:
            raise ValueError(_("the time left, {text}, makes no sense").format(text=seconds[:20]))
        return self.clock(float(noted[1]), int(noted[2] or 0))

    def clock(self, seconds: float | None = None, overtime: int = 0) -> "Clock":
        """Return a clock at the start, or at a reading such as `Clock.overtime` describes."""
        clock = Clock(self, self.main if seconds is None else seconds, self.periods)
        if overtime and (self.stones > 1 or not self.periods):
            return replace(clock, periods=0, stones=overtime)
        return replace(clock, periods=overtime - 1, stones=1) if overtime else clock.spend(0)


@dataclass(frozen=True)
class Clock:
    """One side's time."""

    control: TimeControl
    seconds: float
    periods: int  # That have not begun.
    stones: int = 0  # To be played within `seconds`. In the main time there are none.

    @property
    def overtime(self) -> int:
        """The byo-yomi periods left, or in Canadian overtime the stones. In the main time, 0."""
        return self.periods + 1 if self.stones and self.control.stones == 1 else self.stones

    @property
    def is_out(self) -> bool:
        return self.seconds <= 0

    @property
    def is_low(self) -> bool:
        """Whether the game, or a period, is about to be lost."""
        if self.stones:
            return self.seconds <= min(10, self.control.period / 2)
        return not self.periods and self.seconds <= min(max(self.control.main / 10, 10), 60)

    def spend(self, seconds: float) -> Self:
        left, periods, stones = self.seconds - seconds, self.periods, self.stones
        while left <= 0 and periods:
            left, periods, stones = left + self.control.period, periods - 1, self.control.stones
        return replace(self, seconds=max(left, 0), periods=periods, stones=stones)

    def after_turn(self) -> Self:
        if self.stones == 1:
            return replace(self, seconds=self.control.period, stones=self.control.stones)
        gained = self.seconds + self.control.increment
        return replace(self, seconds=gained, stones=max(self.stones - 1, 0))

    def allowance(self, turns_left: float) -> float:
        """Return the seconds to think for, if the game should last that many more of our turns."""
        fair = self.seconds / (self.stones or turns_left)
        if self.periods and not self.stones:
            fair = max(fair, self.control.period / self.control.stones)
        return SAFE_SHARE * (fair + min(self.control.increment, self.seconds / 2))
