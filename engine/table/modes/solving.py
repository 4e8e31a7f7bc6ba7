"""What puzzles and problems share: several turns toward one goal, and a tick if none was shown."""

from abc import abstractmethod

from engine.core.translation import _
from engine.match.markup import Marker
from engine.match.puzzles import Hint, Verdict
from engine.match.tree import P
from engine.table.modes.exercise import Exercise
from engine.ui.sheet import Button


class Solving(Exercise[P]):
    _was_shown = False

    @abstractmethod
    def task_after(self, verdict: Verdict) -> str:
        """Return what to say while the player is on track."""

    def begin(self, start: P, goal: str, markup: tuple[Marker, ...]) -> None:
        self.match.restart(start)
        self.set_task(goal, markup)
        self._was_shown = False

    def show_me(self, hint: Hint) -> None:
        self._was_shown = True
        super().show_me(hint)

    def earns_tick(self, verdict: Verdict) -> bool:
        return verdict.outcome == "solved" and not self._was_shown

    def conclude(self, verdict: Verdict) -> None:
        if verdict.outcome == "on track":
            self.set_task(self.task_after(verdict), verdict.markup)
        else:
            self.applaud(is_finished=not self._was_shown)

    def after_success(self) -> tuple[str, tuple[Button, ...]]:
        if self._was_shown:
            again = Button(_("My turn"), self.start_over)
            return _("Now do it yourself, to earn the tick."), (again, self.exits.onward[0])
        return self.exits.farewell, self.exits.onward
