"""The keys that are held down, and the mouse, on a walk."""

import math

import pygame

from engine.planet.view.follow import FollowCamera
from engine.planet.walking import Walker
from engine.ui.sheet import scale_for

# By position on the keyboard, so that they are the same four keys on AZERTY.
WAYS = {
    **dict.fromkeys((pygame.KSCAN_W, pygame.KSCAN_UP), (0, 1)),
    **dict.fromkeys((pygame.KSCAN_S, pygame.KSCAN_DOWN), (0, -1)),
    **dict.fromkeys((pygame.KSCAN_A, pygame.KSCAN_LEFT), (-1, 0)),
    **dict.fromkeys((pygame.KSCAN_D, pygame.KSCAN_RIGHT), (1, 0)),
}
LOOKS = {pygame.KSCAN_J: -1, pygame.KSCAN_L: 1}
RUNS = {pygame.KSCAN_LSHIFT, pygame.KSCAN_RSHIFT}
LOOK_SPEED, DEGREES_PER_UNIT = 2.0, 0.3


class Steering:
    def __init__(self, walker: Walker, follower: FollowCamera) -> None:
        self._walker, self._follower = walker, follower
        self._is_dragging = False

    def handle(self, event: pygame.Event, size: tuple[int, int], density: float) -> None:
        if event.type == pygame.MOUSEBUTTONDOWN:
            self._is_dragging = not event.is_covered
        elif event.type == pygame.MOUSEMOTION and self._is_dragging and any(event.buttons):
            across, down = pygame.Vector2(event.rel) * density / scale_for(size) * DEGREES_PER_UNIT
            self._walker.look_round(math.radians(across))
            self._follower.tilt(down)
        elif event.type == pygame.MOUSEWHEEL:
            self._follower.zoom(event.precise_y)

    def drive(self, seconds: float, held: set[int]) -> bool:
        """Return whether any key is moving the dog or the camera."""
        ways = {WAYS[code] for code in held & WAYS.keys()}
        look = sum(LOOKS[code] for code in held & LOOKS.keys())
        if look:
            self._walker.look_round(look * LOOK_SPEED * min(seconds, 0.2))
        right, forward = sum(way[0] for way in ways), sum(way[1] for way in ways)
        self._walker.update(seconds, right, forward, is_running=bool(held & RUNS))
        return bool(ways or look)
