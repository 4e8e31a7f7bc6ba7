"""Help that the player of a game asks for: a hint, an estimate, a warning."""

from functools import partial
from typing import Generic

from engine.core.translation import _, sentences
from engine.core.worker import JobRunner, Worker
from engine.input.bindings import Command
from engine.input.commands import InGame
from engine.match.analysis import Assessment, Effort
from engine.match.events import Advice
from engine.match.markup import Marker
from engine.match.match import Match
from engine.match.tree import P
from engine.table.commentary import Commentary
from engine.ui.bars import Prompt
from engine.ui.sheet import Button, button


class Hints(Generic[P]):
    def __init__(self, match: Match[P], worker: Worker, commentary: Commentary[P]) -> None:
        self._match, self._runner, self._commentary = match, JobRunner(worker), commentary
        self._wanted: Advice | None = None
        self._assessment: Assessment | None = None
        self._words = ""
        self._markup: tuple[Marker, ...] = ()

    @property
    def estimate(self) -> Assessment | None:
        return self._assessment if self._wanted == "estimate" else None

    def forget(self) -> bool:
        """Put the advice away, and return whether there was any."""
        self._runner.cancel()
        wanted, self._wanted, self._assessment = self._wanted, None, None
        self._markup = ()
        return wanted is not None

    def buttons(self, *, is_awaited: bool) -> tuple[Button, ...]:
        position = self._match.position
        may_ask = is_awaited and position.is_playing and not position.is_provisional
        kinds: dict[Advice, Command] = {"hint": InGame.HINT, "estimate": InGame.ESTIMATE}
        return tuple(
            button(command, partial(self._toggle, kind), may_ask, has_focus=kind == self._wanted)
            for kind, command in kinds.items()
        )

    def _toggle(self, kind: Advice) -> None:
        is_new = kind != self._wanted
        self.forget()
        if is_new:
            line = self._match.tree.current.line()
            effort = Effort.STUDY if kind == "hint" else Effort.LOOK
            job = self._commentary.assessing(line, [len(line) - 1], effort, is_advice=True)
            self._runner.start(job)
            self._words = _("{name} is thinking it over…").format(name=self._match.record.host.name)
            self._wanted = kind
            self._match.advise(kind)

    def update(self) -> None:
        if not (answer := self._runner.poll()):
            return
        commentary, position, self._assessment = self._commentary, self._match.position, answer[0]
        if self._wanted == "hint":
            best, reason = answer[0].line[0], commentary.reason(position, answer[0])
            hint = _("Hint: {move}.").format(move=commentary.describe(position, best))
            self._words = sentences(hint, reason.text)
            self._markup = reason.markup + commentary.markup(position, best, "good")
        else:
            standing = commentary.standing(answer[0])
            self._words = _("My estimate: {sentence}").format(sentence=standing)

    def prompt(self, usual: Prompt | None) -> Prompt | None:
        """Return any advice, with the buttons of the prompt whose place it takes."""
        return Prompt(self._words, usual.buttons if usual else ()) if self._wanted else None

    def markup(self) -> tuple[Marker, ...]:
        return self._markup
