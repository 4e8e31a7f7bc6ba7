"""The coach looks at each of the player's turns before the reply, and offers to undo a blunder."""

from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING, Generic

import pygame

from engine.match.analysis import Assessment, Effort, cost
from engine.match.match import Match
from engine.match.signs import Sign
from engine.match.tree import Node, P, Resign
from engine.table.demonstration import Demonstration
from engine.table.mind import Question
from engine.ui.bars import Prompt
from engine.ui.sheet import Button

if TYPE_CHECKING:
    from engine.table.table import Table


@dataclass
class _Doubt(Generic[P]):
    turn: list[Node[P]]  # From the position before it to the one after.
    loss: float = 0.0
    better: tuple[Sign, ...] = ()
    advice: str = ""
    sequel: Assessment | None = None  # Set once it has proved a blunder.


class Coach(Generic[P]):
    def __init__(self, table: "Table[P]", match: Match[P]) -> None:
        self._table, self._match = table, match
        self._doubt: _Doubt[P] | None = None

    @property
    def is_busy(self) -> bool:
        return self._doubt is not None

    def arrive(self) -> None:
        if self._doubt and self._doubt.turn[-1] is not self._match.tree.current:
            self._doubt = None

    def watch(self) -> None:
        """The player has just acted."""
        node = self._match.tree.current
        is_turn = node.before.is_playing and not isinstance(node.action, Resign)
        if self._table.preference("coach") and is_turn and not node.position.is_mid_turn:
            self._doubt = _Doubt(node.line()[-1 - len(node.turn()) :])

    def question(self) -> Question | None:
        if not self._doubt or self._doubt.sequel:
            return None
        line = self._doubt.turn[-1].line()
        depths = [len(line) - len(self._doubt.turn), len(line) - 1]
        hear = partial(self._hear, self._doubt)
        return self._table.adviser.question(line, depths, Effort.LOOK, hear)

    def _hear(self, doubt: _Doubt[P], answer: list[Assessment]) -> None:
        (before, after), start = answer, doubt.turn[0].position
        doubt.loss = cost(start.turn, doubt.turn[1].action, before, after)
        if doubt.loss >= self._table.adviser.blunder(start):
            adviser, best = self._table.adviser, before.line[0]
            doubt.sequel, doubt.better = after, adviser.signs(start, best, "good")
            doubt.advice = f"Better: {adviser.deed(start, best)}. {adviser.reason(start, before)}"
        else:
            self._let_be()

    def _let_be(self) -> None:
        self._doubt = None
        self._table.mind.retry()

    def signs(self) -> tuple[Sign, ...]:
        if not (self._doubt and self._doubt.sequel):
            return ()
        first = self._doubt.turn[1]
        return self._table.adviser.signs(first.before, first.action, "bad") + self._doubt.better

    def prompt(self) -> Prompt | None:
        doubt, table = self._doubt, self._table
        if not (doubt and doubt.sequel):
            return None
        buttons = [Button("Undo (U)", partial(table.go_to, doubt.turn[0]), is_primary=True)]
        if doubt.sequel.line:
            buttons.append(Button("Show (W)", partial(self._show, doubt.sequel), (pygame.K_w,)))
        buttons.append(Button("Play on (A)", self._let_be, (pygame.K_a,)))
        text = f"Psst! That gives up {table.adviser.amount(doubt.loss)}. {doubt.advice}"
        return Prompt(text, tuple(buttons))

    def _show(self, sequel: Assessment) -> None:
        self._match.take_hint()
        Demonstration.begin(self._table, self._match.position, sequel.line, "What would follow")
