"""A line of play acted out on the board, and then swept away. The game itself is untouched."""

from collections import deque
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from engine.core.translation import _
from engine.input.commands import InDemonstration
from engine.match.analysis import playable
from engine.match.markup import Marker
from engine.match.match import Match
from engine.match.record import Record
from engine.match.tree import P, Tree
from engine.table.board_view import BoardView
from engine.table.mode import Mode
from engine.ui.bars import Prompt
from engine.ui.sheet import button

PAUSE_SECONDS = 1.1
Demonstrate = Callable[[Sequence[Any], str], None]  # Shows some actions, under a title.


class Demonstration(Mode[P]):
    is_brisk = True

    def __init__(self, board: BoardView[P], actions: Sequence[Any], title: str) -> None:
        table = board.table
        super().__init__(Match(Record(Tree(table.match.position), table.match.record.seats)))
        self._table, self._commentary, self._title = table, board.commentary, title
        self._actions = list(playable(self.match.position, actions))
        self._due, self._paused = deque(self._actions), 0.0
        self.margins = table.modes.current.margins

    def update(self, seconds: float) -> float:
        if self._table.timeline.moment or not self._due:
            return float("inf")
        self._paused += seconds * self._table.preference("speed")
        if self._paused >= PAUSE_SECONDS or self.match.position.is_mid_turn:
            self._paused = 0.0
            self.match.play(self._due.popleft())
        return PAUSE_SECONDS - self._paused

    def markup(self) -> Sequence[Marker]:
        return self._commentary.numbers(self.match.tree.current)

    def _again(self) -> None:
        self._due, self._paused = deque(self._actions), 0.0
        self.match.go_to(self.match.tree.root)

    def prompt_place(self) -> Mapping[str, Any]:
        return {"bottom": 8}

    def prompt(self) -> Prompt:
        turns = [node for node in self.match.tree.current.line()[1:] if not node.before.is_mid_turn]
        text = f"{self._title}…"
        if turns:
            side = _(self._commentary.sides.titles[turns[-1].before.turn])
            move = self._commentary.describe(turns[-1].before, turns[-1].action)
            text = _("{title}, move {number}. {side}: {move}.")
            text = text.format(title=self._title, number=len(turns), side=side, move=move)
        back = button(InDemonstration.BACK, self._table.modes.pop, is_primary=True)
        return Prompt(text, (button(InDemonstration.AGAIN, self._again), back))


def demonstrator(board: BoardView[P]) -> Demonstrate:
    return lambda actions, title: board.table.modes.push(Demonstration(board, actions, title))
