"""A problem from a file, at the table. Its own variations reply, and judge."""

from typing import Any

import numpy as np

from engine.core.translation import _
from engine.match.problems import Problem
from engine.match.puzzles import Hint, Verdict
from engine.match.tree import P
from engine.render import shapes
from engine.render.mesh import Item, Material
from engine.table.board_view import BoardView
from engine.table.markup_view import Spot
from engine.table.modes.exercise import Exits
from engine.table.modes.solving import Solving

CANDIDATES = 3  # A hint marks so many moves, of which at least one is right.
BORDER = 1.9  # Lines around the part that is shown, which takes in an edge and its coordinates.
LEAST_REACH = 3  # Lines shown each way from its middle, or a few stones would fill the window.
VEIL, VEIL_HEIGHT = (0.08, 0.045, 0.02, 0.72), 0.03  # In lines.


def _veil_around(first: Spot, last: Spot, half_size: tuple[float, float]) -> Item:
    """Return a shade over the board, but for the area between two spots and its own edges."""
    line, half = first.width, np.array(half_size)
    low, high = np.sort([first.place[::2], last.place[::2]], 0) + [[-line / 2], [line / 2]]
    left, far = np.where(low < line - half, -half, low)
    right, near = np.where(high > half - line, half, high)
    x, z = half_size
    boxes = (-x, x, -z, far), (-x, x, near, z), (-x, left, far, near), (right, x, far, near)
    y = VEIL_HEIGHT * line
    corners = [[(a, y, c), (a, y, d), (b, y, d), (b, y, c)] for a, b, c, d in boxes]
    shade = Material(is_translucent=True, is_two_sided=True)
    return Item(shapes.quads(np.array(corners), VEIL), shade)


class ProblemMode(Solving[P]):
    is_brisk = True  # Close up, the host's paw would fill the window.

    def __init__(
        self, board: BoardView[P], problem: Problem[P], heading: tuple[str, str], exits: Exits
    ) -> None:
        super().__init__(board, exits)
        self.problem, self._heading = problem, heading
        self._veil: list[Item] = []
        if corners := problem.view:
            first, last = map(board.spot, corners)
            half = np.maximum(abs(last.place - first.place)[::2] / 2, LEAST_REACH * first.width)
            self.table.orbit.close_in(
                (first.place + last.place)[::2] / 2, half + BORDER * first.width
            )
            if problem.sets_view:
                self._veil = [_veil_around(first, last, board.half_size(problem.start))]

    def veil(self) -> list[Item]:
        return self._veil if self.table.orbit.is_close_up else []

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
        rivals = [turn[0] for turn in others[-CANDIDATES + 1 :]]
        rivals = rivals or commentary.decoys(position, answer[0], CANDIDATES - 1)
        tries = answer[0], *rivals
        marks = {mark for move in tries for mark in commentary.markup(position, move, "good")}
        if rivals:
            self.hint = Hint(_("One of the marked moves works."), tuple(marks), answer)
        else:
            self.hint = Hint(*commentary.clue(position, answer[0]), answer)

    def task_after(self, verdict: Verdict) -> str:
        return verdict.sentence or self.problem.goal
