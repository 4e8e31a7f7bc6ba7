"""Turns the mouse and the keys at the Khet table into actions."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
import pygame

from effects.easing import smooth
from engine.khet.pieces import Move, Square, Turn
from engine.khet.position import Position
from engine.khet.state import FIRE, Fire
from engine.khet.table import marks
from engine.khet.table.figures import Carry, Figures
from engine.khet.table.grip import PieceGrip
from engine.khet.table.hand import Hand
from engine.khet.table.layout import BUTTON, BUTTON_RADIUS
from engine.render.camera import Camera
from engine.render.space import Array
from engine.table.pointer import Pixel

GLIDE_SECONDS = 0.25
HOME_SQUARE = Square(4, 3)
TURN_KEYS = {pygame.K_q: Turn.ANTICLOCKWISE, pygame.K_e: Turn.CLOCKWISE}


@dataclass
class Handling:
    """`attempt` takes the action that a function returns, or tells the player why not."""

    hand: Hand
    figures: Figures
    camera: Callable[[], Camera]
    attempt: Callable[[Callable[[], Move | Fire | None]], None]
    grip: PieceGrip | None = None  # Set once a press has become a drag.
    released: Carry | None = None  # Where the mouse let go of the piece whose move is being shown.
    badge: Turn | None = None
    _is_on_button: bool = False
    _held_in: Position | None = None
    _gliding: Carry | None = None
    _glided: float = 0.0

    def take_up(self, position: Position) -> None:
        self.hand.take_up(position)
        self.grip = self._gliding = self.badge = None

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
        hand = self.hand
        if self.grip:
            return self.grip.move()
        if hand.selected and self.badge:
            return hand.turn(self.badge)
        return hand.step_to(hand.cursor) if hand.selected and hand.cursor else None

    def point_at(self, pixel: Pixel | None) -> None:
        hand, camera = self.hand, self.camera()
        hand.cursor, hand.uses_keys, self.badge, self._is_on_button = None, False, None, False
        if pixel is None:
            return
        self.badge = marks.badge_under(
            pixel, marks.badge_places(self.figures.layout, hand, camera), camera
        )
        level = camera.pick(pixel, float(BUTTON[1]))
        self._is_on_button = level is not None and bool(
            np.linalg.norm(level - BUTTON) < 1.5 * BUTTON_RADIUS
        )
        touch = None if self.badge else self.figures.touch(hand.position.pieces(), pixel, camera)
        if touch and touch.square.is_on_board:
            hand.cursor, hand.is_on_top = touch.square, touch.is_on_top
            ground = camera.pick(pixel)
            behind = None if ground is None else self.figures.layout.square_at(ground)
            if touch.square not in (targets := hand.targets()) and behind in targets:
                hand.cursor = behind  # A tall piece must not hide a lit square.

    def move_cursor(self, across: int, down: int) -> Array:
        hand = self.hand
        start = hand.cursor or hand.selected
        hand.cursor = self.figures.layout.stepped(start, across, down) if start else HOME_SQUARE
        hand.uses_keys, hand.is_on_top, self.badge, self._is_on_button = True, False, None, False
        return self.figures.layout.at(hand.cursor)

    def confirm(self) -> None:
        if self._is_on_button and not self.badge and self.hand.cursor is None:
            self.attempt(lambda: FIRE)
        elif turn := self.badge:
            self.turn(turn)
        else:
            self.attempt(self.hand.confirm)

    def turn(self, turn: Turn) -> None:
        self.attempt(lambda: self.hand.turn(turn))

    def cancel(self) -> bool:
        was_holding = bool(self.hand.selected)
        self._glide_back(self.carry)
        self.hand.selected = self.grip = self.badge = None
        return was_holding

    def press_key(self, key: int) -> None:
        if key == pygame.K_TAB:
            self.hand.next_choice()
        elif key in TURN_KEYS:
            self.turn(TURN_KEYS[key])

    def grab(self, pixel: Pixel, button: int) -> PieceGrip | None:
        position = self.hand.position
        self.point_at(pixel)
        touch = self.figures.touch(position.pieces(), pixel, self.camera())
        if button == pygame.BUTTON_MIDDLE or not (touch and position.piece_at(touch.square)):
            return None
        is_turning = button == pygame.BUTTON_RIGHT
        grip = PieceGrip(
            touch, is_turning, self.figures.layout, self.camera, self._drag, self._drop
        )
        self._held_in = position
        return grip

    def _drag(self, grip: PieceGrip) -> None:
        if self._held_in is self.hand.position:  # An undo may have changed the board under it.
            self.grip, self._gliding = grip, None
            self.hand.select(grip.carry.square, top_only=grip.carry.top_only)

    def _drop(self, grip: PieceGrip) -> None:
        if self.grip is grip:
            self.grip = self.hand.selected = None
            self._glide_back(grip.carry)  # Unless the move is legal, and `take_up` ends that.
            self.released = grip.carry
            self.attempt(grip.move)
            self.released = None

    def _glide_back(self, carry: Carry | None) -> None:
        self._gliding, self._glided = carry, 0.0
