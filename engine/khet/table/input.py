"""Turns the mouse and the keys at the Khet table into actions."""

import math
from collections.abc import Callable
from dataclasses import dataclass

import pygame

from effects.easing import smooth
from engine.khet.pieces import Move, Square, Turn
from engine.khet.position import Position
from engine.khet.state import FIRE, Fire
from engine.khet.table import highlights
from engine.khet.table.figures import Carry, Figures
from engine.khet.table.furniture import BUTTON, BUTTON_RADIUS
from engine.khet.table.grip import PieceGrip
from engine.khet.table.selection import Selection
from engine.render.camera import Camera, Pixel
from engine.render.space import Array
from engine.table.controls import BoardInput

GLIDE_SECONDS = 0.25
HOME_SQUARE = Square(4, 3)


@dataclass
class KhetInput(BoardInput):
    """`attempt` takes the action that a function returns, or tells the player why not."""

    selection: Selection
    figures: Figures
    camera: Callable[[], Camera]
    attempt: Callable[[Callable[[], Move | Fire | None]], None]
    grip: PieceGrip | None = None  # Set once a press has become a drag.
    released: Carry | None = None  # Where the mouse let go of the piece whose move is being shown.
    badge: Turn | None = None
    _is_on_button: bool = False
    _pressed: PieceGrip | None = None  # An undo lets go of it, since the board changes under it.
    _gliding: Carry | None = None
    _glided: float = 0.0

    def set_position(self, position: Position) -> None:
        self.selection.set_position(position)
        self.grip = self._pressed = self._gliding = self.badge = None

    def update(self, seconds: float) -> bool:
        """Return whether a piece is gliding back."""
        self._glided += seconds / GLIDE_SECONDS
        if self._glided >= 1:
            self._gliding = None
        return self._gliding is not None

    @property
    def carry(self) -> Carry | None:
        if gliding := self._gliding:
            return gliding.toward(Carry(gliding.square, gliding.top_only), smooth(self._glided))
        return self.grip.carry if self.grip else None

    @property
    def considered(self) -> Move | None:
        """The move that letting go, or a click, would make."""
        selection = self.selection
        if self.grip:
            return self.grip.move()
        if selection.selected and self.badge:
            return selection.turn(self.badge)
        target = selection.selected and selection.cursor
        return selection.step_to(target) if target else None

    def _put_cursor(self, square: Square | None, *, by_keys: bool) -> None:
        selection = self.selection
        selection.cursor, selection.uses_keys, selection.is_on_top = square, by_keys, False
        self.badge, self._is_on_button = None, False

    def point_at(self, pixel: Pixel | None) -> None:
        selection, camera = self.selection, self.camera()
        self._put_cursor(None, by_keys=False)
        if pixel is None:
            return
        self.badge = highlights.badge_under(pixel, self.figures.layout, selection, camera)
        level = camera.pick(pixel, float(BUTTON[1]))
        self._is_on_button = level is not None and math.dist(level, BUTTON) < 1.5 * BUTTON_RADIUS
        touch = self.figures.touch(selection.position.pieces(), pixel, camera)
        if touch and touch.square.is_on_board and not self.badge:
            selection.cursor, selection.is_on_top = touch.square, touch.is_on_top

    def move_cursor(self, across: int, down: int) -> Array:
        start, layout = self.selection.cursor or self.selection.selected, self.figures.layout
        square = layout.stepped(start, across, down) if start else HOME_SQUARE
        self._put_cursor(square, by_keys=True)
        return layout.at(square)

    def confirm(self) -> None:
        if self._is_on_button and not self.badge and self.selection.cursor is None:
            self.attempt(lambda: FIRE)
        elif turn := self.badge:
            self.turn(turn)
        else:
            self.attempt(self.selection.confirm)

    def turn(self, turn: Turn) -> None:
        self.attempt(lambda: self.selection.turn(turn))

    def cancel(self) -> bool:
        was_holding = bool(self.selection.selected)
        self._glide_back(self.carry)
        self.selection.selected = self.grip = self.badge = None
        return was_holding

    def grab(self, pixel: Pixel, button: int) -> bool:
        position = self.selection.position
        self.point_at(pixel)
        touch = self.figures.touch(position.pieces(), pixel, self.camera())
        if button == pygame.BUTTON_MIDDLE or not (touch and position.piece_at(touch.square)):
            return False
        self._pressed = PieceGrip(touch, button == pygame.BUTTON_RIGHT, self.figures.layout)
        return True

    def drag_to(self, pixel: Pixel) -> None:
        if grip := self._pressed:
            grip.drag_to(pixel, self.camera())
            self.grip, self._gliding = grip, None
            self.selection.select(grip.carry.square, top_only=grip.carry.top_only)

    def drop(self) -> None:
        if grip := self.grip:
            self.grip = self.selection.selected = None
            self._glide_back(grip.carry)  # Unless the move is legal, and `set_position` ends that.
            self.released = grip.carry
            self.attempt(grip.move)
            self.released = None

    def _glide_back(self, carry: Carry | None) -> None:
        self._gliding, self._glided = carry, 0.0
