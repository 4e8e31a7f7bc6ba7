"""A menu over the planet and its dog."""

import math
from typing import TYPE_CHECKING, Protocol

import pygame

from engine.planet import sphere
from engine.planet.view.follow import Viewpoint
from engine.render.renderer import Frame
from engine.ui.audio.soundscape import Soundscape
from engine.ui.main_loop import MainLoop
from engine.ui.scene import Scene
from engine.ui.sheet import Button, Panel, press

if TYPE_CHECKING:
    from engine.planet.view.outing import Outing


class Menu(Protocol):
    hides_planet: bool  # Which then stands still, and costs nothing to draw.

    def commands(self) -> list[Button]: ...

    def panels(self) -> list[Panel]: ...


class Title(Scene):
    def __init__(self, loop: MainLoop, outing: "Outing", menu: Menu) -> None:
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
        if self.menu.hides_planet:
            return math.inf
        loop, outing = self._loop, self._outing
        sliding = outing.sidestep.update(seconds, self.viewpoint, loop.covered, loop.size)
        return min(sliding, outing.pass_time(seconds))

    def frame(self) -> Frame:
        viewpoint = self._outing.sidestep.applied(self.viewpoint)
        return self._outing.picture(viewpoint.camera(self._loop.size))

    def panels(self) -> list[Panel]:
        return self.menu.panels()
