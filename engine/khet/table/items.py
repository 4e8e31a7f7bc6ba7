"""Gathers everything on the Khet table into the renderer's still and moving items."""

from contextlib import suppress
from dataclasses import replace

from engine.core.memo import Memo
from engine.khet.pieces import Move, Turn
from engine.khet.position import Position
from engine.khet.state import COLORS, State
from engine.khet.table import beams, furniture, highlights
from engine.khet.table.animation import Picture
from engine.khet.table.figures import Carry, Figures
from engine.khet.table.selection import Selection
from engine.match.errors import IllegalMove
from engine.match.tree import Node
from engine.render.camera import Camera
from engine.render.mesh import Item
from engine.table.phases import Things


class BoardItems:
    def __init__(self, figures: Figures) -> None:
        self._figures, self._layout = figures, figures.layout
        self._memo: Memo[list[Item]] = Memo()
        self._rested: Memo[Things] = Memo()

    def _board(self, shown: Node[State], *, is_armed: bool) -> list[Item]:
        state = shown.position
        move = state.position.moved or shown.before.position.moved
        board = furniture.board(self._layout, self._figures.rules, COLORS.get(state.winner or 0))
        traces = self._memo("last move", move, highlights.last_move, self._layout, move)
        return board + traces + furniture.button(is_lit=is_armed)

    def in_motion(self, shown: Node[State], picture: Picture) -> Things:
        standing, carried = self._figures.picture(picture.pieces, picture.carries)
        return standing + self._board(shown, is_armed=False), carried + picture.lights

    def at_rest(self, shown: Node[State], carry: Carry | None, *, is_armed: bool) -> Things:
        position = shown.position.position

        def arrange() -> Things:
            return self._figures.picture(position.pieces(), [carry] if carry else [])

        standing, carried = self._rested("pieces", (shown, carry), arrange)
        return standing + self._board(shown, is_armed=is_armed), carried

    def highlights(self, selection: Selection) -> Things:
        layout, memo, now = self._layout, self._memo, replace(selection)  # It will change.
        choice = now.position, now.selected, now.top_only
        still = memo("choices", choice, highlights.choices, layout, now)
        return still, memo("cursor", now, highlights.cursor, layout, now)

    def beams(self, position: Position, considered: Move | None) -> list[Item]:
        """Return both beams as they are now, or would be after a move that is being considered."""

        def trace() -> list[Item]:
            after = position
            with suppress(IllegalMove):
                after = position.play(considered) if considered else position
            return beams.preview(self._layout, after)

        return self._memo("beams", (position, considered), trace)

    def badges(self, selection: Selection, lit: Turn | None, camera: Camera) -> list[Item]:
        key = selection.position, selection.selected, lit, camera
        return self._memo("badges", key, highlights.badges, self._layout, selection, lit, camera)
