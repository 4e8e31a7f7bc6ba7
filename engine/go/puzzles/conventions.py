"""How SGF sets a problem: its marks for right and wrong, and the part of the board to show."""

from contextlib import suppress
from typing import Any, ClassVar

from engine.core.translation import N_
from engine.go import board
from engine.go.board import BLACK, COLOR_NAMES, PASS, WHITE
from engine.go.position import Position
from engine.go.sgf.values import read_points, text_of
from engine.match.answer_tree import Conventions
from engine.match.grading import grade_of
from engine.match.tree import Node

ROOM = 1  # Lines shown beyond the stones.
NEAR_EDGE = 3  # An edge so few lines away is shown too.


class GoConventions(Conventions[Position]):
    roles: ClassVar = {BLACK: N_("You are Black."), WHITE: N_("You are White.")}
    side_names: ClassVar = COLOR_NAMES

    def is_set_up(self, position: Position) -> bool:
        return WHITE in position.cells  # Black's stones alone are a handicap.

    def most_problems(self, text: bytes) -> int:
        return text.count(b"AW[")  # Each needs white stones of its own.

    def fingerprint(self, position: Position) -> str:
        rows = board.diagram(position.cells, position.setup.size)
        return f"{'/'.join(rows)} {position.turn} {position.ko}"

    def grade(self, node: Node[Position], *, is_solvers: bool) -> bool | None:
        properties = node.extras or {}
        # A good or bad move of the opponent's says nothing of the solver's line.
        if "WV" in properties or (is_solvers and "BM" in properties):
            return False
        said = grade_of(f"{node.comment}\n{text_of(properties, 'N')}", is_solvers=is_solvers)
        return True if said is None and is_solvers and "TE" in properties else said

    def has_view(self, start: Node[Position]) -> bool:
        return bool(_viewed(start))

    def view(self, start: Node[Position], actions: list[Any]) -> tuple[str, str] | None:
        cells, size = start.position.cells, start.position.setup.size
        viewed = _viewed(start)
        points = viewed or board.points_of(cells, BLACK) + board.points_of(cells, WHITE)
        points += [action.point for action in actions if getattr(action, "point", PASS) != PASS]
        lines = zip(*map(board.row_and_column, points), strict=True)
        rows, columns = (
            (min(each), max(each)) if viewed else _widened(min(each), max(each), size)
            for each in lines
        )
        if max(last - first + 1 for first, last in (rows, columns)) >= size - 2 * (not viewed):
            return None
        first, last = (board.point_at(*corner) for corner in zip(rows, columns, strict=True))
        return board.point_name(first, size), board.point_name(last, size)


def _viewed(start: Node[Position]) -> list[int]:
    """Return the points of the `VW` that is in force at this node."""
    for node in reversed(start.line()):
        if "VW" in (node.extras or {}):
            with suppress(ValueError):
                return read_points(node.extras["VW"], start.position.setup.size)
    return []


def _widened(first: int, last: int, size: int) -> tuple[int, int]:
    first = 0 if first <= NEAR_EDGE else first - ROOM
    last = size - 1 if last >= size - 1 - NEAR_EDGE else last + ROOM
    return first, last
