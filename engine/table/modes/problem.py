"""A problem from a file, at the table. Its own variations reply, and judge."""

from typing import Any

from engine.core.translation import _
from engine.match.problems import Problem
from engine.match.puzzles import Hint, Verdict
from engine.match.tree import P
from engine.table.board_view import BoardView
from engine.table.modes.exercise import Exits
from engine.table.modes.solving import Solving

CANDIDATES = 3  # A hint marks so many of the file's moves, of which at least one is right.
BORDER = 1.3  # Lines around the part that is shown, which takes in the coordinates at an edge.


class ProblemMode(Solving[P]):
    is_brisk = True  # Close up, the host's paw would fill the window.

    def __init__(
        self, board: BoardView[P], problem: Problem[P], heading: tuple[str, str], exits: Exits
    ) -> None:
        super().__init__(board.table, board, exits)
        self.problem, self._heading = problem, heading
        if corners := problem.view:
            first, last = map(board.spot, corners)
            self.table.orbit.close_in(first.place, last.place, BORDER * first.width)

    def heading(self) -> tuple[str, str]:
        return self._heading

    def start_over(self) -> None:
        self.begin(self.problem.start, self.problem.goal, self.problem.markup)

    def take(self, action: Any) -> None:
        if not self.match.play(action).position.is_mid_turn:
            self.deliver(self.problem.judge(self.match.tree.actions()))

    @property
    def has_hint(self) -> bool:
        return super().has_hint and self.problem.has_answer and not self.match.position.is_mid_turn

    def ask_for_hint(self) -> None:
        commentary, position = self.board.commentary, self.match.position
        answer, *others = self.problem.choices(self.match.tree.actions())
        tries = [answer, *others[-CANDIDATES + 1 :]]
        marks = {mark for turn in tries for mark in commentary.markup(position, turn[0], "good")}
        if others:
            self.hint = Hint(_("One of the marked moves works."), tuple(marks), answer)
        else:
            self.hint = Hint(*commentary.clue(position, answer[0]), answer)

    def task_after(self, verdict: Verdict) -> str:
        return verdict.sentence or self.problem.goal
