"""A puzzle at the table. The thinking process judges each try."""

from typing import TYPE_CHECKING, Any, Literal

from engine.match.puzzles import Hint, Puzzle, Verdict
from engine.match.tree import P
from engine.table.mind import Question
from engine.table.teaching.exercise import Exercise, Ways
from engine.ui.sheet import Button

if TYPE_CHECKING:
    from engine.table.table import Table

LONGEST_BY_PAW = 4  # Actions. A ladder carried stone by stone would take half a minute.


class PuzzleActivity(Exercise[P]):
    def __init__(
        self, table: "Table[P]", puzzle: Puzzle[P], number: str, jobs: str, ways: Ways
    ) -> None:
        super().__init__(table, ways)
        self.puzzle, self._number, self._jobs = puzzle, number, jobs
        self._awaited: Literal["judge", "hint"] | None = None
        self._was_shown = False

    def heading(self) -> tuple[str, str]:
        return self.puzzle.kind, self._number

    def start_over(self) -> None:
        self.table.go_to(self.match.tree.root)
        self.set_task(self.puzzle.goal, self.puzzle.signs)
        self._was_shown = False

    @property
    def takes_moves(self) -> bool:
        return super().takes_moves and self._awaited != "judge"

    def arrive(self) -> None:
        super().arrive()
        self._awaited = None

    def take(self, action: Any) -> None:
        self.table.act(action)
        if not self.match.position.is_mid_turn:
            self._awaited = "judge"

    def ask_for_hint(self) -> None:
        self._awaited = "hint"
        self.table.mind.retry()

    def show_me(self, hint: Hint) -> None:
        self._was_shown = True
        super().show_me(hint)

    def question(self) -> Question | None:
        if not self._awaited:
            return None
        arguments = self.puzzle.id, self.match.tree.actions()
        return Question(f"{self._jobs}:{self._awaited}", arguments, self._hear)

    def _hear(self, answer: Verdict | Hint) -> None:
        self._awaited = None
        if isinstance(answer, Hint):
            self.hint = answer
        else:
            self.is_brisk = len(answer.actions) > LONGEST_BY_PAW
            self.deliver(answer)

    def musing(self) -> str:
        return "Let me think…" if self._awaited and not self.table.timeline.moment else ""

    def earns_tick(self, verdict: Verdict) -> bool:
        return verdict.outcome == "solved" and not self._was_shown

    def conclude(self, verdict: Verdict) -> None:
        if verdict.outcome == "on track":
            self.set_task(f"{self.puzzle.goal}\n{verdict.sentence}".strip(), verdict.signs)
        elif verdict.outcome == "refuted":
            self.console()
        else:
            self.applaud(is_finished=not self._was_shown)

    def after_success(self) -> tuple[str, tuple[Button, ...]]:
        if self._was_shown:
            again = Button("My turn", self.start_over)
            return "Now do it yourself, to earn the tick.", (again, self.ways.onward[0])
        return self.ways.farewell, self.ways.onward
