"""Gathers everything on the Khet table into the renderer's still and moving items."""

from dataclasses import replace

from engine.core.memo import Memo
from engine.khet.pieces import Color
from engine.khet.state import State
from engine.khet.table import ending, furniture, highlights, trays
from engine.khet.table.animation import KhetMoment, Picture
from engine.khet.table.figures import Pieces
from engine.khet.table.input import KhetInput
from engine.khet.table.preview import preview
from engine.match.tree import Node
from engine.render.mesh import Item
from engine.table.phases import SWEEP, Things


class BoardItems:
    def __init__(self, hand: KhetInput) -> None:
        self._hand, self._figures, self._layout = hand, hand.figures, hand.figures.layout
        self._memo: Memo[list[Item]] = Memo()
        self._rested: Memo[Things] = Memo()

    def _board(self, shown: Node[State], pieces: Pieces, *, is_armed: bool) -> list[Item]:
        layout, move = self._layout, shown.position.position.moved or shown.before.position.moved
        return [
            *furniture.board(layout, self._figures.rules),
            *furniture.emblems(layout, pieces),
            *furniture.button(is_lit=is_armed),
            *trays.at_rest(self._figures, trays.losses(shown)),
            *self._memo("last move", move, highlights.last_move, layout, move),
        ]

    def in_motion(self, shown: Node[State], moment: KhetMoment, picture: Picture) -> Things:
        standing, moving = self._figures.picture(picture.pieces, picture.carries)
        if moment.phase is SWEEP:
            shown = moment.subject
            moving += ending.colors(self._layout, shown.position, moment.alpha)
        board = self._board(shown, picture.pieces, is_armed=False)
        return board + standing, moving + picture.lights

    def at_rest(
        self, shown: Node[State], *, is_awaited: bool, beams_for: Color | None, has_badges: bool
    ) -> Things:
        """Return the table between actions. The beams are previewed `beams_for` a side, if any."""
        state, hand, layout, memo = shown.position, self._hand, self._layout, self._memo
        position, carries = state.position, [hand.carry] if hand.carry else []
        standing, moving = self._rested(
            "pieces", (shown, carries), lambda: self._figures.picture(position.pieces(), carries)
        )
        board = self._board(shown, position.pieces(), is_armed=is_awaited and state.is_mid_turn)
        still = board + ending.colors(layout, state) + standing
        if state.is_playing and beams_for:
            aim = position, hand.considered, beams_for
            dashes = memo("beams", aim, preview, layout, *aim)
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
