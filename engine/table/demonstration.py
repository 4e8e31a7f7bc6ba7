"""A line of play acted out on the board, and then swept away. The game itself is untouched."""

from collections import deque
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import pygame

from engine.match.match import Match
from engine.match.record import Record
from engine.match.signs import Sign
from engine.match.tree import P, Tree
from engine.table.activity import Activity
from engine.ui.bars import Prompt
from engine.ui.keys import ENTER_KEYS
from engine.ui.sheet import Button, Panel

if TYPE_CHECKING:
    from engine.table.table import Table

PAUSE_SECONDS = 1.1


class Demonstration(Activity[P]):
    is_brisk = True

    def __init__(self, table: "Table[P]", start: P, actions: Sequence[Any], title: str) -> None:
        record = table.match.record
        super().__init__(table, Match(Record(Tree(start), record.cat, record.level)))
        self._interrupted, self._actions, self._title = table.activity, actions, title
        self.margins = self._interrupted.margins
        self._due, self._paused = deque(actions), 0.0

    @classmethod
    def begin(cls, table: "Table[P]", start: P, actions: Sequence[Any], title: str) -> None:
        table.switch(cls(table, start, actions, title))

    @property
    def takes_moves(self) -> bool:
        return False

    def update(self, seconds: float) -> float:
        if self.table.timeline.moment or not self._due:
            return float("inf")
        self._paused += seconds
        if self._paused >= PAUSE_SECONDS or self.match.position.is_mid_turn:
            self._paused = 0.0
            self.table.act(self._due.popleft())
        return PAUSE_SECONDS - self._paused

    def signs(self) -> Sequence[Sign]:
        return self.table.adviser.numbers(self.match.tree.current)

    def escape(self) -> None:
        self.table.switch(self._interrupted)

    def end(self) -> None:
        self._interrupted.end()

    def _again(self) -> None:
        self._due, self._paused = deque(self._actions), 0.0
        self.table.go_to(self.match.tree.root)

    def panels(self) -> list[Panel]:
        turns = [node for node in self.match.tree.current.line()[1:] if not node.before.is_mid_turn]
        text = f"{self._title}…"
        if turns:
            who = self.table.color_names[(last := turns[-1]).before.turn]
            deed = self.table.adviser.deed(last.before, last.action)
            text = f"{self._title}, move {len(turns)}. {who}: {deed}."
        buttons = (
            Button("Again (W)", self._again, (pygame.K_w,)),
            Button("Back (Esc)", self.escape, (pygame.K_ESCAPE, *ENTER_KEYS), is_primary=True),
        )
        return [Prompt(text, buttons, bottom=8)]
