"""A lesson at the table."""

from typing import TYPE_CHECKING, Any, ClassVar

from engine.match.errors import IllegalMove
from engine.match.lessons import Runner
from engine.match.puzzles import Hint, Verdict
from engine.match.tree import Node, P
from engine.table.teaching.exercise import Exercise, Ways
from engine.ui.sheet import Button

if TYPE_CHECKING:
    from engine.table.table import Table


class LessonActivity(Exercise[P]):
    preferences: ClassVar = {"beams": True}  # The cat speaks of them.

    def __init__(self, table: "Table[P]", runner: Runner[P], ways: Ways) -> None:
        super().__init__(table, ways)
        self.runner, self.shows_score = runner, runner.lesson.terms.get("scoreboard", False)

    def heading(self) -> tuple[str, str]:
        lesson = self.runner.lesson
        return lesson.title, f"{self.runner.index + 1} of {len(lesson.steps)}"

    def start_over(self) -> None:
        self.runner.restart()
        self._open_step()

    def _next_step(self) -> None:
        self.runner.advance(self.match.position)
        self._open_step()

    def _open_step(self) -> None:
        runner, tree = self.runner, self.match.tree
        if runner.start is not self.match.position:
            tree.root = tree.current = Node(runner.start)
            self.table.jump()
        self.act_out(runner.opening)
        self.set_task(runner.step.say, runner.signs)

    def take(self, action: Any) -> None:
        verdict = self.runner.judge(self.match.position, action)
        try:
            self.table.act(action)
        except IllegalMove:
            if not verdict:
                raise
            self.table.stage.speaker.play("refuse")
        if verdict:
            self.deliver(verdict)

    @property
    def has_hint(self) -> bool:
        return super().has_hint and self.match.tree.current is self.task.node

    def ask_for_hint(self) -> None:
        runner = self.runner
        signs = self.table.adviser.signs(runner.task, runner.solution[0], "good")
        self.hint = Hint(runner.step.hint, signs, runner.solution)

    def earns_tick(self, verdict: Verdict) -> bool:
        return verdict.outcome != "refuted" and self.runner.is_on_last_step

    def conclude(self, verdict: Verdict) -> None:
        if verdict.outcome == "refuted":
            self.console()
        elif not verdict.sentence:
            self._next_step()
        else:
            self.applaud(is_finished=self.runner.is_on_last_step)

    def after_success(self) -> tuple[str, tuple[Button, ...]]:
        if self.runner.is_on_last_step:
            return self.ways.farewell, self.ways.onward
        return "", (Button("Next", self._next_step),)
