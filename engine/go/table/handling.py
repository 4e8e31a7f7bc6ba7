"""Turns the mouse and the keys at the Go table into actions."""

from collections.abc import Callable
from dataclasses import dataclass

import pygame

from engine.go.actions import Action
from engine.go.table.hand import Hand
from engine.go.table.layout import Layout
from engine.render.camera import Camera
from engine.render.space import Array
from engine.table.pointer import Pixel


@dataclass(frozen=True)
class Handling:
    hand: Hand
    layout: Layout
    camera: Callable[[], Camera]
    attempt: Callable[[Callable[[], Action | None]], None]

    def point_at(self, pixel: Pixel | None) -> None:
        self.hand.cursor = pixel and self.layout.point_under(pixel, self.camera())
        self.hand.uses_keys = False

    def grab(self, pixel: Pixel, button: int) -> None:
        """Stones are not dragged."""

    def move_cursor(self, across: int, down: int) -> Array:
        return self.layout.at(self.hand.move_cursor(across, down))

    def confirm(self) -> None:
        self.attempt(self.hand.confirm)

    def cancel(self) -> bool:
        return self.hand.cancel()

    def press_key(self, key: int) -> None:
        if key == pygame.K_TAB:
            self.hand.next_choice()
