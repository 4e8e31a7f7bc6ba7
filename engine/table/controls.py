"""Mouse and keyboard at a table: the camera's share is taken here, and the rest handed on."""

from collections.abc import Callable
from typing import Protocol

import pygame

from engine.render.camera import Camera
from engine.table.orbit import Orbit
from engine.table.pointer import Pixel, Press
from engine.ui.dialog import CONFIRM_KEYS
from engine.ui.sheet import scale_for

ARROWS = {
    pygame.K_UP: (0, -1),
    pygame.K_RIGHT: (1, 0),
    pygame.K_DOWN: (0, 1),
    pygame.K_LEFT: (-1, 0),
}
ZOOM_KEYS = {
    **dict.fromkeys((pygame.K_PLUS, pygame.K_EQUALS, pygame.K_KP_PLUS, pygame.K_PAGEUP), 1),
    **dict.fromkeys((pygame.K_MINUS, pygame.K_KP_MINUS, pygame.K_PAGEDOWN), -1),
}
DEGREES_PER_UNIT = 0.3


class Player(Protocol):
    """What a table lets the person at it do."""

    @property
    def camera(self) -> Camera: ...

    def skip(self) -> bool:
        """Cut short whatever is being shown, and say whether anything was."""

    def point_at(self, pixel: Pixel | None) -> None: ...

    def move_cursor(self, across: int, down: int) -> None: ...

    def confirm(self) -> None:
        """Act on what is pointed at."""

    def cancel(self) -> bool:
        """Let go of whatever is selected, and say whether anything was."""

    def press_key(self, key: int) -> None: ...


class Controls:
    def __init__(self, player: Player, orbit: Orbit, leave: Callable[[], None]) -> None:
        self._player, self._orbit, self._leave = player, orbit, leave
        self._press: Press | None = None
        self._mouse: Pixel | None = None

    def handle(self, event: pygame.Event) -> None:
        match event.type:
            case pygame.MOUSEMOTION:
                self._move(event)
            case pygame.MOUSEBUTTONDOWN if event.button <= 3 and not event.is_covered:
                skipped = event.button == pygame.BUTTON_LEFT and self._player.skip()
                self._press = Press(event.button, event.pos, is_spent=skipped)
            case pygame.MOUSEBUTTONUP if self._press and self._press.button == event.button:
                self._release(self._press)
            case pygame.MOUSEWHEEL:
                toward = self._mouse and self._player.camera.pick(self._mouse)
                self._orbit.zoom(event.precise_y, toward)
            case pygame.WINDOWLEAVE if self._mouse:
                self._point(None)
            case pygame.KEYDOWN:
                self._key(event.key, is_shifted=bool(event.mod & pygame.KMOD_SHIFT))

    def follow_camera(self) -> None:
        """The board has moved under a mouse that has not."""
        if self._mouse:
            self._point(self._mouse)

    def _point(self, pixel: Pixel | None) -> None:
        self._mouse = pixel
        self._player.point_at(pixel)

    def _move(self, event: pygame.Event) -> None:
        if not any(event.buttons):
            self._press = None  # Its release went to a dialog.
        if not self._press:
            self._point(None if event.is_covered else event.pos)
        elif moved := self._press.drag_to(event.pos, scale_for(self._player.camera.size)):
            self._point(None)
            self._orbit.turn(-moved[0] * DEGREES_PER_UNIT, moved[1] * DEGREES_PER_UNIT)

    def _release(self, press: Press) -> None:
        self._press = None
        if press.is_click and press.button == pygame.BUTTON_LEFT:
            self._point(press.start)
            self._player.confirm()
        elif press.is_click:
            self._player.cancel()

    def _key(self, key: int, *, is_shifted: bool) -> None:
        if key in ARROWS and is_shifted:
            self._orbit.turn(15 * ARROWS[key][0], -8 * ARROWS[key][1])
        elif key in ARROWS:
            across, down = ARROWS[key]
            for _ in range(round(self._player.camera.yaw / 90) % 4):  # As the player sees them.
                across, down = down, -across
            self._mouse = None
            self._player.move_cursor(across, down)
        elif key in CONFIRM_KEYS:
            if not self._player.skip():
                self._player.confirm()
        elif key in ZOOM_KEYS:
            self._orbit.zoom(ZOOM_KEYS[key], None)
        elif key in (pygame.K_c, pygame.K_HOME):
            self._orbit.reset()
        elif key == pygame.K_ESCAPE:
            if not (self._player.skip() or self._player.cancel()):
                self._leave()
        else:
            self._player.press_key(key)
