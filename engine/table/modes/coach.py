"""The coach looks at each of the player's turns before the reply, and offers to undo a blunder."""

from functools import partial
from typing import Generic

from engine.core.translation import _, sentences
from engine.core.worker import JobRunner, Worker
from engine.input.commands import InGame
from engine.match.analysis import Assessment, Effort, cost
from engine.match.markup import Marker
from engine.match.match import Match
from engine.match.tree import Node, P
from engine.table.commentary import Commentary
from engine.table.modes.demonstration import Demonstrate
from engine.ui.bars import Prompt
from engine.ui.sheet import button


class Coach(Generic[P]):
    def __init__(
        self, match: Match[P], worker: Worker, commentary: Commentary[P], show: Demonstrate
    ) -> None:
        self._match, self._commentary, self._demonstrate = match, commentary, show
        self._runner = JobRunner(worker)
        self._turn: list[Node[P]] = []  # From the position before it to the one after.
        self.prompt: Prompt | None = None
        self.markup: tuple[Marker, ...] = ()

    @property
    def is_busy(self) -> bool:
        return bool(self._turn)

    def arrive(self) -> None:
        if self._turn and self._turn[-1] is not self._match.tree.current:
            self._dismiss()

    def _dismiss(self) -> None:
        self._runner.cancel()
        self._turn, self.prompt, self.markup = [], None, ()

    def watch(self, node: Node[P]) -> None:
        """Begin to judge the turn that the player has ended with this node, if they have."""
        if node.before.is_playing and not node.position.is_mid_turn:
            line = node.line()
            self._turn = line[-1 - len(node.turn()) :]
            depths = [len(line) - len(self._turn), len(line) - 1]
            job = self._commentary.assessing(line, depths, Effort.LOOK, is_advice=True)
            self._runner.start(job)

    def update(self) -> None:
        if not (answer := self._runner.poll()):
            return
        (before, after), commentary = answer, self._commentary
        start, played = self._turn[0].position, self._turn[1].action
        if (loss := cost(start.turn, played, before, after)) < commentary.blunder(start):
            self._dismiss()
            return
        best = before.line[0]
        better = _("Better: {move}.").format(move=commentary.describe(start, best))
        reason = commentary.reason(start, before)
        said = _("Psst!"), commentary.loss(loss), better, reason.text
        undo = partial(self._match.resume_at, self._turn[0])
        buttons = (
            button(InGame.UNDO_BLUNDER, undo, is_primary=True),
            *([button(InGame.SHOW_REFUTATION, partial(self._show, after))] if after.line else []),
            button(InGame.PLAY_ON, self._dismiss),
        )
        self.markup = reason.markup + commentary.markup(start, played, "bad")
        self.markup += commentary.markup(start, best, "good")
        self.prompt = Prompt(sentences(*said), buttons)

    def _show(self, after: Assessment) -> None:
        self._match.advise("line")
        self._demonstrate(after.line, _("What would follow"))
