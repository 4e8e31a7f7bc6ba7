"""Gathers everything on the Go table into the renderer's still and moving items."""

from collections.abc import Callable

from engine.core.memo import Memo
from engine.go.board import EMPTY, Cells, opponent
from engine.go.position import Position
from engine.go.powers import DECLINE, Blast
from engine.go.table import furniture, highlights, stones
from engine.go.table.animation import Picture
from engine.go.table.layout import Layout
from engine.go.table.selection import Selection
from engine.match.analysis import Assessment
from engine.match.tree import Node
from engine.render.mesh import Item
from engine.table.phases import Things


class BoardItems:
    def __init__(self, layout: Layout, near_color: int, shows_bowls: Callable[[], bool]) -> None:
        self._layout, self._sides = layout, {True: near_color, False: opponent(near_color)}
        self._board, self._bowls = list(furniture.board(layout)), list[Item]()
        self._shows_bowls = shows_bowls
        for is_near, color in self._sides.items():
            self._bowls += furniture.bowl(layout, color, is_near=is_near)
            self._bowls += furniture.lid(layout, is_near=is_near)
        self._memo: Memo[list[Item]] = Memo()

    def in_motion(self, shown: Node[Position], picture: Picture) -> Things:
        return self._still(shown, picture.resting, picture.traces), picture.moving

    def at_rest(
        self,
        shown: Node[Position],
        dead: frozenset[int] | None,
        selection: Selection | None,
        shading: Assessment | None,
    ) -> Things:
        position, layout, memo = shown.position, self._layout, self._memo
        cells, lit, moving = position.cells, highlights.last_move(layout, position), []
        if dead is not None:
            cells = cells.copy()
            cells[list(dead)] = EMPTY
            lit = memo("count", (position, dead), highlights.count, layout, position, dead)
        elif shading and shading.ownership is not None:
            ownership = shading.ownership
            lit = lit + memo("shading", shading, highlights.shading, layout, cells, ownership)
        if selection:
            choice = (position, selection.source)
            lit = lit + memo("choices", choice, highlights.choices, layout, selection)
            pointing = choice, selection.cursor, selection.uses_keys
            moving = memo("cursor", pointing, highlights.cursor, layout, selection)
        return self._still(shown, cells, []) + lit, moving

    def _still(self, shown: Node[Position], cells: Cells, traces: list[Item]) -> list[Item]:
        layout, items = self._layout, self._board + traces
        if isinstance(shown.action, Blast) and shown.action != DECLINE:
            items += highlights.scorch(layout, shown.action.target)
            items += highlights.trails(layout, shown.action, shown.position)
        if self._shows_bowls():
            items += self._bowls
            for is_near, color in self._sides.items():
                taken = shown.position.prisoners[color]
                items += furniture.prisoners(layout, opponent(color), taken, is_near=is_near)
        return items + stones.resting(layout, cells)
