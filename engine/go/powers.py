"""Lasers and pops: when they come and what they do to the stones. See docs/go-rules.md."""

from dataclasses import dataclass
from typing import Literal, Self

from engine.core.jit import jitable
from engine.go import board
from engine.go.board import AREA, AROUND, BLACK, EMPTY, PASS, WHITE, Cells, opponent

Mode = Literal["both", "cat", "none"]
FIRST_BLAST_TURN = 5


@dataclass(frozen=True)
class Blast:
    """A blast pops the stone at `source` onto `target`, or with no source is a laser."""

    target: int
    source: int = PASS

    @property
    def is_pop(self) -> bool:
        return self.source != PASS


DECLINE = Blast(PASS)


@dataclass(frozen=True)
class Powers:
    """Powers say who blasts, and on which of their own turns, counted from one."""

    mode: Mode = "none"
    laser_color: int = WHITE
    turns: range = range(0)
    reach: int = 0
    delay: int = 0  # The laser's blasts come this many turns later than `turns` says.

    @classmethod
    def standard(cls, mode: Mode, laser_color: int, size: int) -> Self:
        if mode == "none":
            return cls()
        turns = range(FIRST_BLAST_TURN, size * size // 4 + 1, round(2 * size / 3))
        # Blasting second is an advantage, which makes up for a laser being weaker than a pop.
        delay = int(mode == "both" and laser_color == BLACK)
        return cls(mode, laser_color, turns, size // 3, delay)

    def turns_of(self, color: int) -> range:
        if color == self.laser_color:
            start, stop = self.turns.start + self.delay, self.turns.stop + self.delay
            return range(start, stop, self.turns.step)
        return self.turns if self.mode == "both" else range(0)

    def is_laser_turn(self, color: int, turn: int) -> bool:
        """Return whether this turn brings a laser, as every other blast of that side does."""
        return color == self.laser_color and turn in self.turns_of(color)[::2]

    def in_reach(self, source: int, target: int) -> bool:
        (row, column), (to_row, to_column) = map(board.row_and_column, (source, target))
        return max(abs(row - to_row), abs(column - to_column)) <= self.reach


@jitable
def is_pushed(cells: Cells, target: int, step: int) -> bool:
    stone = cells[target + step]
    return bool(EMPTY < stone <= WHITE and cells[target + 2 * step] == EMPTY)


@jitable
def strike(cells: Cells, target: int, source: int) -> None:
    """Destroy the target. A popped stone takes its place."""
    if source == PASS:
        cells[target] = EMPTY
    else:
        cells[target], cells[source] = cells[source], EMPTY


@jitable
def push_away(cells: Cells, target: int) -> None:
    # The eight rays share no point, so one after another is the same as all at once.
    for step in AROUND:
        if is_pushed(cells, target, step):
            cells[target + 2 * step], cells[target + step] = cells[target + step], EMPTY


@jitable
def capture_after_blast(cells: Cells, mover: int) -> tuple[int, int]:
    """Remove smothered chains, the opponent's first. Return enemy stones captured and own lost."""
    captured = lost = 0
    for point in range(AREA):
        if cells[point] == opponent(mover):
            captured += board.capture_if_surrounded(cells, point)
    for point in range(AREA):
        if cells[point] == mover:
            lost += board.capture_if_surrounded(cells, point)
    return captured, lost
