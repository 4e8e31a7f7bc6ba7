"""The title screen: the cat, and the way into each game."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from random import Random

import pygame
from pygame import FRect

from engine.actors.cat.pose import Pose
from engine.go.board import BLACK, WHITE, empty_cells, point_at
from engine.go.table import furniture, stones
from engine.go.table.layout import Layout
from engine.render.camera import Camera
from engine.render.renderer import Frame
from engine.render.space import Array
from engine.table import room
from engine.table.seat import Direction, Seat
from engine.ui.dialog import CONFIRM_KEYS
from engine.ui.sheet import Button, Panel, Sheet
from engine.ui.stage import Scene, Stage

LAYOUT = Layout(9)
STONES = {BLACK: ((2, 2), (3, 5), (2, 4), (5, 6), (6, 4)), WHITE: ((2, 5), (2, 6), (5, 2), (3, 6))}
STEPS = {pygame.K_UP: -1, pygame.K_DOWN: 1, pygame.K_TAB: 1}


@dataclass(frozen=True)
class Menu:
    buttons: tuple[Button, ...]

    def lay_out(self, sheet: Sheet) -> None:
        card = FRect(0, 0, 340, 150 + 56 * len(self.buttons))
        sheet.open(card := card.move_to(center=(sheet.window.width * 0.23, sheet.window.centery)))
        sheet.box(card, "card", "edge", radius=22)
        sheet.text("Laserpaws", 52, "accent", bold=True, center=(card.centerx, card.top + 56))
        sheet.text(
            "A board, a cat, and two lasers", 17, "dim", center=(card.centerx, card.top + 104)
        )
        for index, button in enumerate(self.buttons):
            sheet.button(button, FRect(card.left + 34, card.top + 134 + 56 * index, 272, 46))


class Title(Scene):
    def __init__(self, stage: Stage, buttons: Sequence[Button], random: Random) -> None:
        self._stage, self._buttons, self._focus = stage, buttons, 0
        half = LAYOUT.half_width
        self._seat = Seat(half, 0, random, looking=Pose(nod=-9, turn=-8))
        self._seat.actor.perform("greet")
        self._watched: Array | None = None
        cells = empty_cells(LAYOUT.size)
        for color, places in STONES.items():
            cells[[point_at(*place) for place in places]] = color
        self._still = [room.floor(), room.box_shadow(half, half), *room.props(half, half)]
        self._still += furniture.board(LAYOUT) + furniture.bowl(LAYOUT, WHITE, is_near=False)
        self._still += stones.resting(LAYOUT, cells)

    def _camera(self) -> Camera:
        width, height = self._stage.size
        aspect = min(width / height, 2.0)
        return Camera(
            (width, height), (-2.9 * aspect, 1.9, -8.5), 20 + 19 / aspect, yaw=-14, pitch=20
        )

    def handle(self, event: pygame.Event) -> None:
        if event.type == pygame.MOUSEMOTION:
            self._watched = self._camera().pick(event.pos)
        elif event.type == pygame.KEYDOWN and event.key in CONFIRM_KEYS:
            self._buttons[self._focus].action()
        elif event.type == pygame.KEYDOWN:
            self._focus = (self._focus + STEPS.get(event.key, 0)) % len(self._buttons)

    def update(self, seconds: float) -> float:
        return self._seat.update(seconds, Direction(self._watched))

    def frame(self) -> Frame:
        return Frame(self._camera(), room.DARKNESS, self._still, self._seat.items)

    def panels(self) -> list[Panel]:
        marked = (
            replace(button, is_primary=index == 0, has_focus=index == self._focus)
            for index, button in enumerate(self._buttons)
        )
        return [Menu(tuple(marked))]
