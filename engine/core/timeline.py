"""The phase machine: a queue of timed phases that runs on elapsed time, never on frames."""

from collections import deque
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Generic, TypeVar

Subject = TypeVar("Subject")


@dataclass(frozen=True)
class Phase:
    name: str
    seconds: float
    sound: str | None = None  # Played as the phase begins.


@dataclass(frozen=True)
class Moment(Generic[Subject]):
    phase: Phase
    subject: Subject
    elapsed: float

    @property
    def alpha(self) -> float:
        return self.elapsed / self.phase.seconds


class Timeline(Generic[Subject]):
    """Plays phases one after another, calling `on_begin` exactly once for each."""

    def __init__(self, on_begin: Callable[[Moment[Subject]], None]) -> None:
        self.on_begin = on_begin
        self._queue: deque[tuple[Phase, Subject]] = deque()
        self._elapsed = 0.0

    @property
    def moment(self) -> Moment[Subject] | None:
        return Moment(*self._queue[0], self._elapsed) if self._queue else None

    def add(self, phases: Iterable[Phase], subject: Subject) -> None:
        was_idle = not self._queue
        self._queue.extend((phase, subject) for phase in phases)
        if was_idle:
            self._elapsed = 0.0
            self._announce()

    def advance(self, seconds: float) -> None:
        self._elapsed += seconds
        while self._queue and self._elapsed >= self._queue[0][0].seconds:
            self._elapsed -= self._queue.popleft()[0].seconds
            self._announce()

    def skip(self) -> None:
        """Drop all that is queued, in silence. The game is already past it."""
        self._queue.clear()

    def _announce(self) -> None:
        if moment := self.moment:
            self.on_begin(moment)
