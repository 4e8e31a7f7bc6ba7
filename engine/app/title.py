"""A menu over the planet and its dog."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

import pygame
from pygame import FRect

from engine.core.translation import _
from engine.input.commands import InDialog
from engine.planet import sphere
from engine.planet.view.follow import Viewpoint
from engine.planet.view.outing import Outing
from engine.render.renderer import Frame
from engine.ui.audio.soundscape import Soundscape
from engine.ui.main_loop import MainLoop
from engine.ui.scene import Scene
from engine.ui.sheet import Button, Panel, Sheet, button, focused, press


@dataclass(frozen=True)
class _Card:
    buttons: tuple[Button, ...]

    def lay_out(self, sheet: Sheet) -> None:
        card = FRect(0, 0, 320, 146 + 54 * len(self.buttons))
        card.center = sheet.window.width * 0.2, sheet.window.centery
        sheet.card(card, radius=22)
        sheet.text("Laserpaws", 48, "accent", bold=True, center=(card.centerx, card.top + 54))
        sheet.text(_("A dog, a cat, and two lasers"), 17, "dim", center=card.move(0, 100).midtop)
        for index, each in enumerate(self.buttons):
            sheet.button(each, FRect(card.left + 30, card.top + 130 + 54 * index, 260, 44))


class Menu(Protocol):
    hides_planet: bool  # Which then stands still, and costs nothing to draw.

    def commands(self) -> list[Button]: ...

    def panels(self) -> list[Panel]: ...


@dataclass
class MainMenu:
    buttons: Sequence[Button]
    focus: int = 0
    hides_planet: bool = False

    def _move_focus(self, steps: int) -> None:
        self.focus = (self.focus + steps) % len(self.buttons)

    def commands(self) -> list[Button]:
        return [
            button(InDialog.CONFIRM, self.buttons[self.focus].action),
            button(InDialog.FOCUS, self._move_focus),
        ]

    def panels(self) -> list[Panel]:
        return [_Card(focused(self.buttons, self.focus))]


class Title(Scene):
    def __init__(self, loop: MainLoop, outing: Outing, menu: Menu) -> None:
        self._loop, self._outing, self.menu = loop, outing, menu
        outing.pose_for_title()
        dog = outing.walker
        target = dog.position + 0.9 * dog.place - 3.4 * sphere.right_of(dog.ahead, dog.place)
        wanted = Viewpoint(target, dog.place, dog.ahead, distance=15, pitch=22)
        self.viewpoint = wanted.above(dog.terrain)

    def soundscape(self) -> Soundscape:
        return self._outing.soundscape()

    def handle(self, event: pygame.Event) -> None:
        if event.type == pygame.MOUSEMOTION:
            self._outing.stir()
        press(self.menu.commands(), event)

    def update(self, seconds: float) -> float:
        return math.inf if self.menu.hides_planet else self._outing.pass_time(seconds)

    def frame(self) -> Frame:
        return self._outing.picture(self.viewpoint.camera(self._loop.size))

    def panels(self) -> list[Panel]:
        return self.menu.panels()
