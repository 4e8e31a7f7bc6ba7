"""Gathers everything on the Khet table into the renderer's still and moving items."""

from dataclasses import replace

from engine.core.memo import Memo
from engine.khet.state import COLORS, State
from engine.khet.table import beams, furniture, highlights
from engine.khet.table.animation import Picture
from engine.khet.table.figures import Pieces
from engine.khet.table.input import KhetInput
from engine.match.tree import Node
from engine.render.mesh import Item
from engine.table.phases import Things


class BoardItems:
    def __init__(self, hand: KhetInput) -> None:
        self._hand, self._figures, self._layout = hand, hand.figures, hand.figures.layout
        self._memo: Memo[list[Item]] = Memo()
        self._rested: Memo[Things] = Memo()

    def _board(self, shown: Node[State], pieces: Pieces, *, is_armed: bool) -> list[Item]:
        state = shown.position
        move = state.position.moved or shown.before.position.moved
        board = furniture.board(self._layout, self._figures.rules, COLORS.get(state.winner or 0))
        traces = self._memo("last move", move, highlights.last_move, self._layout, move)
        return (
            board
            + furniture.emblems(self._layout, pieces)
            + traces
            + furniture.button(is_lit=is_armed)
        )

    def in_motion(self, shown: Node[State], picture: Picture) -> Things:
        standing, carried = self._figures.picture(picture.pieces, picture.carries)
        return self._board(
            shown, picture.pieces, is_armed=False
        ) + standing, carried + picture.lights

    def at_rest(
        self, shown: Node[State], *, is_awaited: bool, shows_beams: bool, has_badges: bool
    ) -> Things:
        state, hand, layout, memo = shown.position, self._hand, self._layout, self._memo
        position, carries = state.position, [hand.carry] if hand.carry else []
        still, moving = self._rested(
            "pieces", (shown, carries), lambda: self._figures.picture(position.pieces(), carries)
        )
        is_armed = is_awaited and state.is_mid_turn
        still = self._board(shown, position.pieces(), is_armed=is_armed) + still
        if state.is_playing and shows_beams:
            aim = position, hand.considered
            dashes = memo("beams", aim, beams.preview, layout, *aim)
            # Still items are drawn before the markup, and so do not cross its numbers.
            still, moving = (still + dashes, moving) if has_badges else (still, moving + dashes)
        if state.is_playing and is_awaited:
            now = replace(hand.selection)  # A copy, since the selection itself will change.
            choice, view = (position, now.selected, now.top_only), (hand.badge, hand.camera())
            still += memo("choices", choice, highlights.choices, layout, now)
            moving = memo("cursor", now, highlights.cursor, layout, now) + moving
            if not hand.grip:
                moving += memo("badges", (choice, view), highlights.badges, layout, now, *view)
        return still, moving
