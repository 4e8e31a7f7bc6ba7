"""The keys, the wheel and the slider that move through a game."""

from collections.abc import Callable
from typing import Generic

import pygame
from pygame import FRect

from engine.match.trail import Trail
from engine.match.tree import Node, P
from engine.table.review import layout
from engine.table.review.graph import share_under
from engine.ui.keys import ARROWS, COMMAND_MODS
from engine.ui.sheet import scale_for
from engine.ui.stage import Stage

STEPS = {
    **dict.fromkeys((pygame.K_LEFT, pygame.K_COMMA), -1),
    **dict.fromkeys((pygame.K_RIGHT, pygame.K_PERIOD), 1),
    pygame.K_PAGEUP: -10,
    pygame.K_PAGEDOWN: 10,
}
SCROLLS = {pygame.K_LEFTBRACKET: -3, pygame.K_RIGHTBRACKET: 3}


class Navigation(Generic[P]):
    def __init__(
        self,
        stage: Stage,
        trail: Trail[P],
        look_at: Callable[[Node[P] | None], None],
        scroll: Callable[[int], None],
    ) -> None:
        self._stage, self._trail, self._look_at, self._scroll = stage, trail, look_at, scroll
        self.arrows_point = False  # They move the board's cursor, to try a move by keyboard.
        self._mouse, self._is_scrubbing = (0.0, 0.0), False

    def step(self, turns: int) -> None:
        self._look_at(self._trail.stepped(turns))

    def handle(self, event: pygame.Event) -> bool:
        scale = scale_for(self._stage.size)
        window = FRect((0, 0), [side / scale for side in self._stage.size])
        if event.type in (pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN):
            self._mouse = (event.pos[0] / scale, event.pos[1] / scale)
        match event.type:
            case pygame.KEYDOWN if not event.mod & pygame.KMOD_SHIFT:
                return self._press(event.key)
            case pygame.MOUSEWHEEL if not pygame.key.get_mods() & COMMAND_MODS:
                is_on_notes = layout.notes_box(window, 0).collidepoint(self._mouse)
                (self._scroll if is_on_notes else self.step)(-event.y)
                return True
            case pygame.MOUSEBUTTONDOWN if event.button == pygame.BUTTON_LEFT:
                self._is_scrubbing = layout.graph_box(window).collidepoint(self._mouse)
            case pygame.MOUSEMOTION:
                self._is_scrubbing &= bool(event.buttons[0])
            case _:
                return False
        if self._is_scrubbing:
            depth = share_under(self._mouse[0], window) * (len(self._trail.nodes) - 1)
            self._look_at(self._trail.turn_at(round(depth)))
        return self._is_scrubbing

    def _press(self, key: int) -> bool:
        trail = self._trail
        if self.arrows_point and key in ARROWS:
            return False
        if key in STEPS:
            self.step(STEPS[key])
        elif key in (pygame.K_UP, pygame.K_DOWN):
            self._look_at(trail.beside(ARROWS[key][1]))
        elif key in (pygame.K_HOME, pygame.K_END):
            self._look_at(trail.nodes[0 if key == pygame.K_HOME else -1])
        elif key in SCROLLS:
            self._scroll(SCROLLS[key])
        elif key == pygame.K_x:
            self.arrows_point = not self.arrows_point
        else:
            return False
        return True
