"""The variation tree under the board, scrolled to the current turn."""

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import product
from typing import Generic, NamedTuple

from pygame import Color, FRect

from engine.core.memo import Memo
from engine.match.grading import says_right
from engine.match.match import Match
from engine.match.tree import Node, P, is_move
from engine.match.tree_grid import Cell, TreeGrid
from engine.table.modes.review import layout
from engine.ui.sheet import Sheet

PITCH, ROWS, PADDING, RADIUS = 27, 4, 6, 10
HEIGHT = ROWS * PITCH + 2 * PADDING
GREEN = "#40e08c"


def _box(window: FRect) -> FRect:
    graph = layout.graph_box(window)
    return FRect(graph.left, graph.bottom - HEIGHT, graph.width, HEIGHT)


def _columns(window: FRect) -> int:
    return int((_box(window).width - 2 * PADDING) // PITCH)


class _Dot(NamedTuple):
    cell: Cell  # From the panel's top left corner.
    color: str
    ink: str
    number: str
    is_right: bool
    has_notes: bool


@dataclass(frozen=True)
class TreePanel:
    dots: tuple[_Dot, ...]
    links: tuple[tuple[Cell, Cell], ...]  # Each goes down from the first cell, and then across.
    current: Cell

    def lay_out(self, sheet: Sheet) -> None:
        inside = sheet.card(_box(sheet.window)).inflate(-2 * PADDING, -2 * PADDING)

        def centre(cell: Cell) -> tuple[float, float]:
            return inside.left + (cell[0] + 0.5) * PITCH, inside.top + (cell[1] + 0.5) * PITCH

        lit = FRect(0, 0, PITCH + 1, PITCH + 1).move_to(center=centre(self.current))
        sheet.box(lit, "accent", radius=8)
        for start, end in self.links:
            (left, top), (right, bottom) = centre(start), centre(end)
            for line in (FRect(left, top, 0, bottom - top), FRect(left, bottom, right - left, 0)):
                if part := line.inflate(2, 2).clip(inside.inflate(0, PADDING)):
                    sheet.box(part, "dim", radius=1)
        for dot in self.dots:
            x, y = centre(dot.cell)
            if dot.is_right:
                sheet.dot((x, y), RADIUS + 3, GREEN, None)
            sheet.dot((x, y), RADIUS, dot.color, "dim")
            size = 11 if len(dot.number) < 3 else 9
            sheet.text(dot.number, size, dot.ink, bold=True, center=(x, y))
            if dot.has_notes:
                sheet.dot((x + 8, y - 8), 4, "#58b4ff", "ink")


class TreeView(Generic[P]):
    def __init__(self, match: Match[P], colors: Mapping[int, str]) -> None:
        self._match, self._colors = match, colors
        self._grids: Memo[TreeGrid[P]] = Memo()
        self._panels: Memo[TreePanel] = Memo()
        self._corner = (0, 0)  # The cell at the top left.

    @property
    def _grid(self) -> TreeGrid[P]:
        return self._grids("grid", self._match.edits.version, TreeGrid, self._match.tree.root)

    def node_at(self, at: tuple[float, float], window: FRect) -> Node[P] | None:
        inside = _box(window).inflate(-2 * PADDING, -2 * PADDING)
        column, row = int((at[0] - inside.left) // PITCH), int((at[1] - inside.top) // PITCH)
        if not (0 <= column < _columns(window) and 0 <= row < ROWS):
            return None
        return self._grid.nodes.get((self._corner[0] + column, self._corner[1] + row))

    def panel(self, window: FRect) -> TreePanel:
        key = self._match.tree.current, self._match.edits.version, _columns(window)
        return self._panels("tree", key, self._panel, _columns(window))

    def _panel(self, columns: int) -> TreePanel:
        grid = self._grid
        column, row = grid.cells[self._match.tree.current]
        # It scrolls only when the current turn nears an edge, so that dots stay under the mouse.
        left = max(min(max(self._corner[0], column - columns + 6), column - 3), 0)
        top = max(min(max(self._corner[1], row - ROWS + 2), row - 1), 0)
        self._corner = left, top

        def shown(cell: Cell) -> Cell:
            return cell[0] - left, cell[1] - top

        dots, links = [], []
        for cell in product(range(left, left + columns + 1), range(top, top + ROWS)):
            if node := grid.nodes.get(cell):
                dots += [self._dot(node, shown(cell))] if cell[0] < left + columns else []
                if node.parent and cell not in grid.forks:
                    links.append((shown((cell[0] - 1, cell[1])), shown(cell)))
        links += [
            (shown(fork), shown(first))
            for first, fork in grid.forks.items()
            if left <= first[0] <= left + columns and fork[1] < top + ROWS and first[1] >= top
        ]
        return TreePanel(tuple(dots), tuple(links), shown((column, row)))

    def _dot(self, node: Node[P], cell: Cell) -> _Dot:
        turn, color, number = node.turn(), "edge", ""
        if is_move(move := turn[0].action):
            color = self._colors[getattr(move, "color", turn[0].before.turn)]
            number = str(node.number)
        ink = "ink" if color.startswith("#") and Color(color).grayscale().r > 160 else "#ffffff"
        has_notes = any(step.comment or step.markup for step in turn)
        return _Dot(cell, color, ink, number, says_right(node), has_notes)
