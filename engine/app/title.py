"""The title menu, over the planet and its dog."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import pygame
from pygame import FRect

from engine.planet import sphere
from engine.planet.view.follow import Shot
from engine.planet.view.scene import Walk
from engine.render.renderer import Frame
from engine.ui.dialog import CONFIRM_KEYS
from engine.ui.sheet import Button, Panel, Sheet
from engine.ui.stage import Scene, Stage

STEPS = {pygame.K_UP: -1, pygame.K_DOWN: 1, pygame.K_TAB: 1}


@dataclass(frozen=True)
class Menu:
    buttons: tuple[Button, ...]

    def lay_out(self, sheet: Sheet) -> None:
        card = FRect(0, 0, 320, 146 + 54 * len(self.buttons))
        sheet.open(card := card.move_to(center=(sheet.window.width * 0.2, sheet.window.centery)))
        sheet.box(card, "card", "edge", radius=22)
        sheet.text("Laserpaws", 48, "accent", bold=True, center=(card.centerx, card.top + 54))
        sheet.text("A dog, a cat, and two lasers", 17, "dim", center=(card.centerx, card.top + 100))
        for index, button in enumerate(self.buttons):
            sheet.button(button, FRect(card.left + 30, card.top + 130 + 54 * index, 260, 44))


class Title(Scene):
    ambience = "meadow"

    def __init__(self, stage: Stage, walk: Walk, buttons: Sequence[Button]) -> None:
        self._stage, self._walk, self._buttons, self._focus = stage, walk, buttons, 0
        dog = walk.walker
        dog.heading = sphere.turned(dog.ahead, dog.place, 3.6)  # It turns to greet the player.
        target = dog.position - dog.place - 4.6 * sphere.right_of(dog.ahead, dog.place)
        self.shot = Shot(target, dog.place, dog.ahead, 27.0, 30.0).above(dog.terrain)
        walk.stir()
        walk.puppy.sit()

    def handle(self, event: pygame.Event) -> None:
        if event.type == pygame.MOUSEMOTION:
            self._walk.stir()
        elif event.type == pygame.KEYDOWN and event.key in CONFIRM_KEYS:
            self._buttons[self._focus].action()
        elif event.type == pygame.KEYDOWN:
            self._focus = (self._focus + STEPS.get(event.key, 0)) % len(self._buttons)

    def update(self, seconds: float) -> float:
        return self._walk.pass_time(seconds)

    def frame(self) -> Frame:
        return self._walk.picture(self.shot.camera(self._stage.size))

    def panels(self) -> list[Panel]:
        marked = (
            replace(button, is_primary=index == 0, has_focus=index == self._focus)
            for index, button in enumerate(self._buttons)
        )
        return [Menu(tuple(marked))]
