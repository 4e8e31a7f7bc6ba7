"""A puzzle at the table. The worker judges each try."""

from collections.abc import Callable
from typing import Any

from engine.core.translation import _
from engine.core.worker import Job
from engine.match.puzzles import Hint, Puzzle, Verdict
from engine.match.tree import P
from engine.table.board_view import BoardView
from engine.table.modes.exercise import Exits
from engine.table.modes.solving import Solving

LONGEST_BY_PAW = 4  # Actions. A ladder carried stone by stone would take half a minute.


class PuzzleMode(Solving[P]):
    def __init__(
        self,
        board: BoardView[P],
        puzzle: Puzzle[P],
        grade: str,
        jobs: str,
        exits: Exits,
        note: Callable[[bool], None],
    ) -> None:
        super().__init__(board, exits, note)
        self.puzzle, self._grade, self._jobs = puzzle, grade, jobs
        self._is_judging = False

    def heading(self) -> tuple[str, str]:
        return _(self.puzzle.kind), self._grade

    def start_over(self) -> None:
        self.begin(self.puzzle.start, self.puzzle.goal, self.puzzle.markup)

    @property
    def takes_moves(self) -> bool:
        return super().takes_moves and not self._is_judging

    def arrive(self) -> None:
        super().arrive()
        self._is_judging = False

    def take(self, action: Any) -> None:
        if not self.match.play(action).position.is_mid_turn:
            self._ask("judge")
            self._is_judging = True

    def ask_for_hint(self) -> None:
        self.note_first_try(is_right=False)
        self._ask("hint")

    def deliver(self, verdict: Verdict) -> None:
        if verdict.outcome != "on track":  # Before the tick, after which the puzzle is not new.
            self.note_first_try(is_right=verdict.outcome == "solved")
        super().deliver(verdict)

    def _ask(self, job: str) -> None:
        self.thinking.start(Job(f"{self._jobs}:{job}", (self.puzzle.id, self.match.tree.actions())))

    def update(self, seconds: float) -> float:
        match answer := self.thinking.poll():
            case Hint():
                self.hint = answer
            case Verdict():
                self.is_brisk, self._is_judging = len(answer.actions) > LONGEST_BY_PAW, False
                self.deliver(answer)
        return super().update(seconds)

    def task_after(self, verdict: Verdict) -> str:
        return f"{self.puzzle.goal}\n{verdict.sentence}".strip()
