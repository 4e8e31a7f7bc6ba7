"""Setting up a position of plain Go."""

from dataclasses import replace

from engine.core.options import Values
from engine.core.translation import N_, _
from engine.go import board
from engine.go.board import BLACK, EMPTY, MAX_SIZE, SIDES, WHITE, Cells
from engine.go.position import Position
from engine.go.powers import Powers
from engine.go.setup import FORM, Setup
from engine.match.errors import IllegalMove
from engine.match.markup import Marker
from engine.match.set_up_kit import SetUpKit, Tool

_OPTIONS = {option.name: option for option in FORM.options}


def _check_liberties(cells: Cells, size: int, points: list[int]) -> None:
    for point in points:
        if cells[point] in (BLACK, WHITE) and not len(board.chain_at(cells, point)[1]):
            sentence = _("The stone at {point} would have no liberties.")
            raise IllegalMove(sentence.format(point=board.point_name(point, size)))


class GoKit(SetUpKit[Position]):
    tip = N_("Click a point to put a stone on it, and again to take it off.")
    options = (
        replace(_OPTIONS["size"], choices=range(5, MAX_SIZE + 1)),
        _OPTIONS["rules"],
        _OPTIONS["komi"],
    )

    def as_start(self, position: Position, turn: int) -> Position:
        plain = replace(position.setup, handicap=0, powers=Powers(), capture_goal=0)
        return Position(plain, position.cells, turn)

    def tools(self, position: Position) -> list[Tool]:
        return [Tool(_("Black"), BLACK), Tool(_("White"), WHITE)]

    def apply(self, position: Position, tool: Tool, place: str) -> Position:
        size, cells = position.setup.size, position.cells.copy()
        point = board.point_named(place, size)
        if cells[point] == tool.side == EMPTY:
            return position
        cells[point] = EMPTY if cells[point] == tool.side else tool.side
        if cells[point] != EMPTY:
            _check_liberties(cells, size, [point, *(point + side for side in SIDES)])
        return Position(position.setup, cells, position.turn)

    def cleared(self, position: Position) -> Position:
        return Position(position.setup, board.empty_cells(position.setup.size), position.turn)

    def terms(self, position: Position) -> Values:
        return {option.name: getattr(position.setup, option.name) for option in self.options}

    def with_terms(self, position: Position, values: Values) -> Position:
        """Return the position on those terms. The stones keep their places from the top left."""
        setup: Setup = replace(position.setup, **values)
        cells = board.empty_cells(setup.size)
        kept = board.all_points(min(setup.size, position.setup.size))
        cells[kept] = position.cells[kept]
        _check_liberties(cells, setup.size, kept.tolist())
        return Position(setup, cells, position.turn)

    def table_kind(self, position: Position) -> int:
        return position.setup.size

    def pointer(self, position: Position, tool: Tool, place: str) -> Marker:
        if tool.side and position.cells[board.point_named(place, position.setup.size)] == EMPTY:
            return Marker("ghost", place, side=tool.side)
        return super().pointer(position, tool, place)
