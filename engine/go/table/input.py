"""Turns the mouse and the keys at the Go table into actions."""

from collections.abc import Callable
from dataclasses import dataclass

from engine.go.actions import Action
from engine.go.table.layout import Layout
from engine.go.table.selection import Selection
from engine.render.camera import Camera, Pixel
from engine.render.space import Array
from engine.table.controls import BoardInput


@dataclass(frozen=True)
class GoInput(BoardInput):
    selection: Selection
    layout: Layout
    camera: Callable[[], Camera]
    attempt: Callable[[Callable[[], Action | None]], None]

    def point_at(self, pixel: Pixel | None) -> None:
        self.selection.cursor = pixel and self.layout.point_under(pixel, self.camera())
        self.selection.uses_keys = False

    def move_cursor(self, across: int, down: int) -> Array:
        return self.layout.at(self.selection.move_cursor(across, down))

    def confirm(self) -> None:
        self.attempt(self.selection.confirm)

    def cancel(self) -> bool:
        return self.selection.cancel()
