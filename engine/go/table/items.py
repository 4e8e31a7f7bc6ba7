"""Gathers everything on the Go table into the renderer's still and moving items."""

from collections.abc import Callable

from engine.core.memo import Memo
from engine.go.board import opponent
from engine.go.position import Position
from engine.go.powers import DECLINE, Blast
from engine.go.table import captures, furniture, highlights, stones
from engine.go.table.layout import Layout
from engine.go.table.picture import Picture, without
from engine.go.table.selection import Selection
from engine.match.analysis import Assessment
from engine.match.tree import Node
from engine.render.camera import Camera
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
        return self._still(shown, picture), picture.moving

    def at_rest(
        self,
        shown: Node[Position],
        dead: frozenset[int] | None,
        selection: Selection | None,
        shading: Assessment | None,
        camera: Camera,
    ) -> Things:
        position, layout, memo = shown.position, self._layout, self._memo
        cells, lit, moving = position.cells, highlights.last_move(layout, position), []
        if dead is not None:
            cells = without(cells, *dead)
            lit = memo("count", (position, dead), highlights.count, layout, position, dead)
        elif shading and shading.ownership is not None:
            ownership = shading.ownership
            lit = lit + memo("shading", shading, highlights.shading, layout, cells, ownership)
        if selection:
            choice = (position, selection.source)
            lit = lit + memo("choices", choice, highlights.choices, layout, selection)
            pointing = choice, selection.cursor, selection.uses_keys, camera
            moving = memo("cursor", pointing, highlights.cursor, layout, selection, camera)
            preview = selection.preview() if selection.source else None
            if preview and selection.source in dict(preview[1].change.pushes).values():
                cells = without(cells, selection.source)  # It would hide the stone pushed there.
        still = self._still(shown, Picture(cells))
        # A finished game's signs go over the winner's colour, which is among the moving things.
        return (still, lit + moving) if position.is_over else (still + lit, moving)

    def _still(self, shown: Node[Position], picture: Picture) -> list[Item]:
        layout, items = self._layout, self._board + picture.traces
        if isinstance(shown.action, Blast) and shown.action != DECLINE:
            items += highlights.scorch(layout, shown.action)
            items += highlights.trails(layout, shown.action, shown.position)
        if self._shows_bowls():
            items += self._bowls
            taken = picture.prisoners or captures.in_lids(shown.position)
            for is_near, color in self._sides.items():
                items += furniture.prisoners(layout, opponent(color), taken[color], is_near=is_near)
        return items + stones.resting(layout, picture.resting)
