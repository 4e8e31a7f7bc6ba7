"""A large page on a walk stands at the right, and the camera shows the dog beside it."""

import math

from pygame import FRect

from engine.planet import sphere
from engine.planet.view.activity import Activity, Director
from engine.planet.view.follow import Viewpoint
from engine.planet.view.outing import Outing
from engine.ui.main_loop import MainLoop
from engine.ui.scene import Modal
from engine.ui.sheet import EDGE, scale_for

PAGE_WIDTH = 720
DISTANCE, PITCH, FIELD_OF_VIEW, CHEST = 7.0, 14.0, 54.0, 1.0
FACING = 2.6  # From straight ahead: toward the camera, and a little toward the page.


def page_box(window: FRect, height: float) -> FRect:
    return FRect(0, 0, PAGE_WIDTH, height).move_to(midright=(window.right - EDGE, window.centery))


class Posing(Activity):
    """The dog sits beside the page. Once that has closed, any earlier activity goes on."""

    def __init__(self, loop: MainLoop, outing: Outing, director: Director) -> None:
        self._loop, self._director, self._earlier = loop, director, director.activity
        self._dog, self._size = outing.walker, loop.size
        outing.pose_for_title()
        self._dog.heading = sphere.turned(self._dog.ahead, self._dog.place, FACING)
        self.subject = self._dog.position + CHEST * self._dog.place
        self.viewpoint = self._beside_page()

    def _beside_page(self) -> Viewpoint:
        dog, height = self._dog, self._size[1]
        covered = (PAGE_WIDTH + EDGE) * scale_for(self._size)
        shift = DISTANCE * math.tan(math.radians(FIELD_OF_VIEW / 2)) * covered / height
        target = dog.position + CHEST * dog.place + shift * sphere.right_of(dog.ahead, dog.place)
        view = Viewpoint(target, dog.place, dog.ahead, DISTANCE, PITCH, FIELD_OF_VIEW)
        return view.above(dog.terrain)

    def update(self, seconds: float, *, is_steered: bool) -> float:
        if not self._loop.front:
            self._director.begin(self._earlier)
        elif self._size != self._loop.size:
            self._size = self._loop.size
            self._director.look(self._beside_page())
        return 0.0 if self._director.is_gliding else math.inf


def open_beside_dog(page: Modal, loop: MainLoop, outing: Outing, director: Director) -> None:
    loop.open(page)
    if not isinstance(director.activity, Posing):
        director.begin(Posing(loop, outing, director))
