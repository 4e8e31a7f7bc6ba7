"""What the player points at and has chosen so far, and the action that this comes to."""

from contextlib import suppress
from dataclasses import dataclass

from engine.core.translation import _
from engine.go.actions import Action, Mark, Play
from engine.go.board import EMPTY, PASS, flood, point_at, row_and_column
from engine.go.position import Position
from engine.go.powers import Blast
from engine.match.errors import IllegalMove


@dataclass
class Selection:
    position: Position
    cursor: int | None = None
    uses_keys: bool = False
    source: int = PASS  # The stone chosen to leap.
    dead: frozenset[int] | None = None  # None until the bot has made its proposal.

    def set_position(self, position: Position, proposed: frozenset[int] | None) -> None:
        self.position, self.source = position, PASS
        self.dead = proposed if position.marked is None else position.marked

    def move_cursor(self, across: int, down: int) -> int:
        last = self.position.setup.size - 1
        if self.cursor is None:
            self.cursor = point_at(last // 2, last // 2)
        else:
            row, column = row_and_column(self.cursor)
            row, column = min(max(row + down, 0), last), min(max(column + across, 0), last)
            self.cursor = point_at(row, column)
        self.uses_keys = True
        return self.cursor

    def next_choice(self) -> None:
        if choices := self.choices():
            self.cursor = next((p for p in choices if p > (self.cursor or 0)), choices[0])
            self.uses_keys = True

    @property
    def is_choosing_source(self) -> bool:
        blasts = self.position.blasts
        return bool(blasts) and blasts[0].is_pop and self.source == PASS

    def choices(self) -> list[int]:
        """Return the stones to light up during a blast."""
        blasts = self.position.blasts
        if self.is_choosing_source:
            return sorted({blast.source for blast in blasts})
        return sorted(blast.target for blast in blasts if blast.source == self.source)

    def preview(self) -> tuple[Blast, Position] | None:
        """Return the blast that confirming would take, and its outcome."""
        if self.cursor and self.position.blasts:
            with suppress(IllegalMove):
                blast = Blast(self.cursor, self.source)
                return blast, self.position.blast(blast)
        return None

    def confirm(self) -> Action | None:
        """Return the action, or None if this only changed a choice. May raise IllegalMove."""
        if self.cursor is None:
            return None
        if self.position.stage == "blast":
            return self._choose_for_blast(self.cursor)
        if self.position.stage == "count":
            return self._mark_dead(self.cursor)
        return Play(self.cursor)

    def _choose_for_blast(self, point: int) -> Blast | None:
        position = self.position
        if position.blasts[0].is_pop and position.cells[point] == position.turn:
            if all(blast.source != point for blast in position.blasts):
                raise IllegalMove(position.objection_to(Blast(PASS, point)))
            self.source = PASS if point == self.source else point
            return None
        if self.is_choosing_source:
            raise IllegalMove(_("First pick one of your lit stones to leap."))
        return Blast(point, self.source)

    def _mark_dead(self, point: int) -> Mark | None:
        if self.dead is None or self.position.cells[point] == EMPTY:
            return None
        chain = frozenset(flood(self.position.cells, point)[0].tolist())
        return Mark(self.dead ^ chain)

    def cancel(self) -> bool:
        had_source, self.source = self.source != PASS, PASS
        return had_source
