"""Mouse and keyboard at a table: the camera's share is taken here, and the rest handed on."""

import math
from dataclasses import dataclass
from typing import Any, Protocol

import pygame

from engine.input.commands import Anywhere, AtTable
from engine.render.camera import Pixel
from engine.render.space import Array, apply, pose
from engine.table.table import Table
from engine.ui.sheet import Button, button, scale_for

DEGREES_PER_UNIT = 0.3
STICK_SPEEDS = pygame.Vector2(130, -70)  # Degrees of yaw and of pitch in a second.
DRAG_THRESHOLD = 9  # Units of the window. A hand wobbles this much in a quick click.


class BoardInput(Protocol):
    """How one game takes the mouse and the keys."""

    def point_at(self, pixel: Pixel | None) -> None: ...

    def grab(self, pixel: Pixel, button: int) -> bool:
        """Return whether a piece is under the pixel, for a drag to carry."""
        return False

    def drag_to(self, pixel: Pixel) -> None:
        return None

    def drop(self) -> None:
        return None

    def move_cursor(self, across: int, down: int) -> Array:
        """Return where the cursor has come to."""

    def confirm(self) -> None:
        """Act on what is pointed at."""

    def cancel(self) -> bool:
        """Let go of whatever is selected, and return whether anything was."""


@dataclass
class Press:
    """One press of a mouse button, from down to up."""

    button: int
    start: Pixel
    is_spent: bool  # It skipped an animation, so its release must do nothing.
    has_piece: bool  # Which a drag then moves, in place of the camera.
    last: Pixel | None = None  # Set once it has become a drag.

    def drag_to(self, pixel: Pixel, scale: float) -> Pixel | None:
        """Return how far it has moved, in the window's units, or None if it may yet be a click."""
        if self.last is None and math.dist(pixel, self.start) < DRAG_THRESHOLD * scale:
            return None
        (x, y), self.last = self.last or self.start, pixel
        return (pixel[0] - x) / scale, (pixel[1] - y) / scale

    @property
    def is_click(self) -> bool:
        return self.last is None and not self.is_spent


class Controls:
    def __init__(self, table: Table[Any], board: BoardInput) -> None:
        self._table, self._orbit, self._board = table, table.orbit, board
        self._press: Press | None = None
        self._mouse: Pixel | None = None

    def handle(self, event: pygame.Event) -> None:
        match event.type:
            case pygame.MOUSEMOTION:
                self._move(event)
            case pygame.MOUSEBUTTONDOWN if (
                event.button <= 3 and not event.is_covered and not self._is_carrying
            ):
                skipped = event.button == pygame.BUTTON_LEFT and self._table.skip()
                has_piece = self._table.awaits_player and self._board.grab(event.pos, event.button)
                self._press = Press(event.button, event.pos, skipped, has_piece)
            case pygame.MOUSEBUTTONUP if self._press and self._press.button == event.button:
                self._release(self._press)
            case pygame.MOUSEWHEEL:
                toward = self._mouse and self._table.camera.pick(self._mouse)
                self._orbit.zoom(event.precise_y, toward)
            case pygame.WINDOWLEAVE if self._mouse:
                self._point(None)

    @property
    def _is_carrying(self) -> bool:
        return bool(self._press and self._press.has_piece and self._press.last)

    def steer(self, seconds: float) -> bool:
        """Orbit by the gamepad's right stick, and return whether it is pushed."""
        if stick := self._table.loop.axes.right:
            self._orbit.turn(*(stick.elementwise() * STICK_SPEEDS * min(seconds, 0.2)))
        return bool(stick)

    def follow_camera(self) -> None:
        """Point afresh, since the board has moved under a mouse that has not."""
        if self._mouse:
            self._point(self._mouse)

    def _point(self, pixel: Pixel | None) -> None:
        self._mouse = pixel
        self._board.point_at(pixel)

    def _move(self, event: pygame.Event) -> None:
        if self._press and not any(event.buttons):  # Its release went to a dialog.
            self._press = None
            self._board.cancel()
        if not self._press:
            self._point(None if event.is_covered else event.pos)
        elif moved := self._press.drag_to(event.pos, scale_for(self._table.camera.size)):
            self._point(None)
            if self._press.has_piece:
                self._board.drag_to(event.pos)
            elif self._press.button == pygame.BUTTON_MIDDLE:
                camera = self._table.camera
                drift = (-moved[0], 0, -moved[1])
                self._orbit.slide(apply(pose(yaw=camera.yaw, scale=camera.distance / 1300), drift))
            else:
                self._orbit.turn(-moved[0] * DEGREES_PER_UNIT, moved[1] * DEGREES_PER_UNIT)

    def _release(self, press: Press) -> None:
        self._press = None
        if press.has_piece and press.last:
            self._board.drop()
        elif press.is_click and press.button == pygame.BUTTON_LEFT:
            self._point(press.start)
            self._confirm()
        elif press.is_click:
            self._board.cancel()

    def _confirm(self) -> None:
        if self._table.awaits_player:
            self._board.confirm()
        else:
            self._table.modes.current.use_tool()

    def commands(self, game: Any) -> list[Button]:
        """Return the camera's commands, and the cursor's from a game's group of them."""
        orbit = self._orbit
        return [
            button(AtTable.ORBIT, lambda way: orbit.turn(15 * way[0], -8 * way[1])),
            button(AtTable.ZOOM, lambda notches: orbit.zoom(notches, None)),
            button(AtTable.RESET_CAMERA, orbit.reset),
            button(game.CURSOR, self._move_cursor),
            button(game.CONFIRM, self._skip_or_confirm),
            button(Anywhere.MENU, self._escape),
        ]

    def _skip_or_confirm(self) -> None:
        if not self._table.skip():
            self._confirm()

    def _move_cursor(self, way: tuple[int, int]) -> None:
        across, down = way
        for _ in range(round(self._table.camera.yaw / 90) % 4):  # As the player sees them.
            across, down = down, -across
        self._mouse = None
        self._orbit.keep_in_view(self._board.move_cursor(across, down))

    def _escape(self) -> None:
        if not (self._table.skip() or self._board.cancel()):
            self._table.modes.current.escape()
