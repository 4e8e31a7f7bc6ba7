"""The keys, the wheel and the slider that move through a game."""

from collections.abc import Callable
from functools import partial
from typing import Any, Generic

import pygame
from pygame import FRect

from engine.core.translation import _
from engine.input.commands import Anywhere, InReview
from engine.input.keys import CONTROL
from engine.match.line_cursor import LineCursor
from engine.match.tree import Node, P
from engine.table import menus
from engine.table.board_view import BoardView
from engine.table.modes.review import layout
from engine.table.modes.review.graph import is_on_plot, share_under
from engine.ui.bars import Prompt
from engine.ui.main_loop import MainLoop
from engine.ui.sheet import Button, button, scale_for


class Navigation(Generic[P]):
    def __init__(
        self,
        loop: MainLoop,
        cursor: LineCursor[P],
        look_at: Callable[[Node[P] | None], None],
        scroll: Callable[[int], None],
    ) -> None:
        self._loop, self._cursor, self._look_at, self._scroll = loop, cursor, look_at, scroll
        self.arrows_point = False  # They move the board's cursor, to try a move by keyboard.
        self._mouse, self._is_scrubbing = (0.0, 0.0), False

    def step(self, turns: int) -> None:
        self._look_at(self._cursor.stepped(turns))

    def handle(self, event: pygame.Event) -> bool:
        scale = scale_for(self._loop.size)
        window = FRect((0, 0), [side / scale for side in self._loop.size])
        if event.type in (pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN):
            self._mouse = (event.pos[0] / scale, event.pos[1] / scale)
        match event.type:
            case pygame.MOUSEWHEEL if not pygame.key.get_mods() & CONTROL:
                is_on_notes = layout.notes_box(window).collidepoint(self._mouse)
                (self._scroll if is_on_notes else self.step)(-event.y)
                return True
            case pygame.MOUSEBUTTONDOWN if event.button == pygame.BUTTON_LEFT:
                self._is_scrubbing = is_on_plot(self._mouse, window)
            case pygame.MOUSEMOTION:
                self._is_scrubbing &= bool(event.buttons[0])
            case _:
                return False
        if self._is_scrubbing:
            self._scrub(share_under(self._mouse[0], window))
        return self._is_scrubbing

    def _scrub(self, share: float) -> None:
        """Go to a place on the graph, which is always that of the main line."""
        cursor = self._cursor
        self._look_at(cursor.nodes[cursor.depth_on_main_line])
        cursor.keep_to_main_line()
        self._look_at(cursor.turn_at(round(share * (len(cursor.nodes) - 1))))

    def escape(self, board: BoardView[P]) -> None:
        """Give the arrows back to stepping, or else open the menu."""
        if self.arrows_point:
            self.arrows_point = False
            board.input.point_at(None)
        else:
            menus.open_menu(board.table)

    def prompt(self, game: Any) -> Prompt | None:
        text = _("{cursor} to move the cursor, {confirm} to play, {back} to step again.").format(
            cursor=game.CURSOR.cap, confirm=game.CONFIRM.cap, back=Anywhere.MENU.cap
        )
        return Prompt(text) if self.arrows_point else None

    def buttons(self) -> tuple[Button, ...]:
        cursor = self._cursor
        return tuple(
            Button(label, partial(self.step, turns), None, cursor.node is not end)
            for label, turns, end in (("<", -1, cursor.nodes[0]), (">", 1, cursor.nodes[-1]))
        )

    def commands(self) -> list[Button]:
        cursor, look_at, arrows_step = self._cursor, self._look_at, not self.arrows_point
        return [
            button(InReview.STEP, self.step, arrows_step),
            button(InReview.VARIATION, lambda steps: look_at(cursor.beside(steps)), arrows_step),
            button(InReview.NUDGE, self.step),
            button(InReview.LEAP, self.step),
            button(InReview.ENDS, lambda end: look_at(cursor.nodes[end])),
            button(InReview.SCROLL, self._scroll),
            button(InReview.POINT, lambda: setattr(self, "arrows_point", arrows_step)),
        ]
