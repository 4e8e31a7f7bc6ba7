"""A lesson at the table."""

from typing import Any, ClassVar

from engine.core.translation import _
from engine.input.commands import AtGo, AtKhet
from engine.match.errors import IllegalMove
from engine.match.lessons import Runner
from engine.match.puzzles import Hint, Verdict
from engine.match.tree import P
from engine.table.board_view import BoardView
from engine.table.modes.exercise import Exercise, Exits
from engine.table.modes.speech import BESIDE_SCORE
from engine.ui.sheet import Button

KEYS_IN_HINTS = {
    "cursor": AtGo.CURSOR,
    "confirm": AtGo.CONFIRM,
    "accept": AtGo.ACCEPT,
    "fire": AtKhet.FIRE,
    "turn": AtKhet.TURN,
}


class LessonMode(Exercise[P]):
    preferences: ClassVar = {"beams": True}  # The host speaks of them.

    def __init__(self, board: BoardView[P], runner: Runner[P], exits: Exits) -> None:
        super().__init__(board, exits)
        self.runner, self.shows_score = runner, runner.lesson.terms.get("scoreboard", False)
        if self.shows_score:
            self.margins = BESIDE_SCORE

    def heading(self) -> tuple[str, str]:
        lesson, number = self.runner.lesson, self.runner.index + 1
        return _(lesson.title), _("{number} of {all}").format(number=number, all=len(lesson.steps))

    def start_over(self) -> None:
        self.runner.restart()
        self._open_step()

    def _next_step(self) -> None:
        self.runner.advance(self.match.position)
        self._open_step()

    def _open_step(self) -> None:
        runner = self.runner
        if runner.start is not self.match.position:
            self.match.restart(runner.start)
        self.act_out(runner.opening)
        self.set_task(_(runner.step.say), runner.markup)

    def take(self, action: Any) -> None:
        verdict = self.runner.judge(self.match.position, action)
        try:
            self.match.play(action)
        except IllegalMove:
            if not verdict:
                raise
            self.table.loop.speaker.play("refuse")
        if verdict:
            self.deliver(verdict)

    @property
    def has_hint(self) -> bool:
        return super().has_hint and self.match.tree.current is self.task.node

    def ask_for_hint(self) -> None:
        runner = self.runner
        markup = self.board.commentary.markup(runner.task, runner.solution[0], "good")
        keys = {name: command.cap for name, command in KEYS_IN_HINTS.items()}
        self.hint = Hint(_(runner.step.hint).format(**keys), markup, runner.solution)

    def earns_tick(self, verdict: Verdict) -> bool:
        return verdict.outcome != "refuted" and self.runner.is_on_last_step

    def conclude(self, verdict: Verdict) -> None:
        if not verdict.sentence:
            self._next_step()
        else:
            self.applaud(is_finished=self.runner.is_on_last_step)

    def after_success(self) -> tuple[str, tuple[Button, ...]]:
        if self.runner.is_on_last_step:
            return self.exits.farewell, self.exits.onward
        return "", (Button(_("Next"), self._next_step),)
