"""A puzzle at the table. The worker judges each try."""

from typing import Any

from engine.core.translation import _
from engine.core.worker import Job, JobRunner
from engine.match.puzzles import Hint, Puzzle, Verdict
from engine.match.tree import P
from engine.table.board_view import BoardView
from engine.table.modes.exercise import Exits
from engine.table.modes.solving import Solving
from engine.table.table import Table
from engine.ui.bars import Prompt

LONGEST_BY_PAW = 4  # Actions. A ladder carried stone by stone would take half a minute.


class PuzzleMode(Solving[P]):
    def __init__(
        self,
        table: Table[P],
        board: BoardView[P],
        puzzle: Puzzle[P],
        number: str,
        jobs: str,
        exits: Exits,
    ) -> None:
        super().__init__(table, board, exits)
        self.puzzle, self._number, self._jobs = puzzle, number, jobs
        self._runner = JobRunner(table.services.worker)
        self._is_judging = False

    def heading(self) -> tuple[str, str]:
        return _(self.puzzle.kind), self._number

    def start_over(self) -> None:
        self.begin(self.puzzle.start, self.puzzle.goal, self.puzzle.markup)

    @property
    def takes_moves(self) -> bool:
        return super().takes_moves and not self._is_judging

    def arrive(self) -> None:
        super().arrive()
        self._runner.cancel()
        self._is_judging = False

    def take(self, action: Any) -> None:
        if not self.match.play(action).position.is_mid_turn:
            self._ask("judge")
            self._is_judging = True

    def ask_for_hint(self) -> None:
        self._ask("hint")

    def _ask(self, job: str) -> None:
        self._runner.start(Job(f"{self._jobs}:{job}", (self.puzzle.id, self.match.tree.actions())))

    def update(self, seconds: float) -> float:
        match answer := self._runner.poll():
            case Hint():
                self.hint = answer
            case Verdict():
                self.is_brisk, self._is_judging = len(answer.actions) > LONGEST_BY_PAW, False
                self.deliver(answer)
        return super().update(seconds)

    def prompt(self) -> Prompt | None:
        is_waiting = self._runner.job and not self.table.timeline.moment
        return Prompt(_("Let me think…")) if is_waiting else super().prompt()

    def task_after(self, verdict: Verdict) -> str:
        return f"{self.puzzle.goal}\n{verdict.sentence}".strip()
