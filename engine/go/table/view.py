"""Gathers everything on the Go table into the renderer's still and moving items."""

from engine.core.memo import Memo
from engine.go.board import EMPTY, Cells, opponent
from engine.go.position import Position
from engine.go.powers import DECLINE, Blast
from engine.go.table import furniture, marks, stones
from engine.go.table.hand import Hand
from engine.go.table.layout import Layout
from engine.go.table.staging import Picture
from engine.match.analysis import Assessment
from engine.match.tree import Node
from engine.render.mesh import Item
from engine.table.script import Things


class View:
    def __init__(self, layout: Layout, near_color: int) -> None:
        self._layout, self._sides = layout, {True: near_color, False: opponent(near_color)}
        self._furniture = list(furniture.board(layout))
        for is_near, color in self._sides.items():
            self._furniture += furniture.bowl(layout, color, is_near=is_near)
            self._furniture += furniture.lid(layout, is_near=is_near)
        self._memo: Memo[list[Item]] = Memo()

    def in_motion(self, shown: Node[Position], picture: Picture) -> Things:
        return self._still(shown, picture.resting, picture.traces), picture.moving

    def at_rest(
        self,
        shown: Node[Position],
        dead: frozenset[int] | None,
        hand: Hand | None,
        shading: Assessment | None,
    ) -> Things:
        position, layout, memo = shown.position, self._layout, self._memo
        cells, signs, moving = position.cells, marks.last_move(layout, position), []
        if dead is not None:
            cells = cells.copy()
            cells[list(dead)] = EMPTY
            signs = memo("count", (position, dead), marks.count, layout, position, dead)
        elif shading and shading.ownership is not None:
            signs = signs + memo(
                "shading", shading, marks.shading, layout, cells, shading.ownership
            )
        if hand:
            choice = (position, hand.source)
            signs = signs + memo("choices", choice, marks.choices, layout, hand)
            moving = memo(
                "cursor", (choice, hand.cursor, hand.uses_keys), marks.cursor, layout, hand
            )
        return self._still(shown, cells, []) + signs, moving

    def _still(self, shown: Node[Position], cells: Cells, traces: list[Item]) -> list[Item]:
        layout, items = self._layout, self._furniture + traces
        if isinstance(shown.action, Blast) and shown.action != DECLINE:
            items += marks.scorch(layout, shown.action.target)
            items += marks.trails(layout, shown.action, shown.position)
        for is_near, color in self._sides.items():
            taken = shown.position.prisoners[color]
            items += furniture.prisoners(layout, opponent(color), taken, is_near=is_near)
        return items + stones.resting(layout, cells)
