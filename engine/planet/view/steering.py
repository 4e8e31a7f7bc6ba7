"""The keys that are held down, the sticks and the mouse, on a walk."""

import math

import pygame

from engine.input.commands import OnWalk
from engine.planet.view.follow import FollowCamera
from engine.planet.walking import Walker
from engine.ui.main_loop import MainLoop
from engine.ui.sheet import scale_for

STEERING = (OnWalk.TROT, OnWalk.TROT_TOO, OnWalk.LOOK)
LOOK_SPEED, TILT_SPEED, DEGREES_PER_UNIT = 2.0, 60.0, 0.3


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

    def drive(self, seconds: float, loop: MainLoop, *, is_free: bool) -> bool:
        """Return whether any key or stick is moving the dog or the camera."""
        if not is_free:
            self._walker.update(seconds, 0, 0)
            return False
        ways = loop.held(OnWalk.TROT) | loop.held(OnWalk.TROT_TOO)
        right, back = sum((pygame.Vector2(*way) for way in ways), loop.axes.left)
        look = loop.axes.right + (sum(way for (way,) in loop.held(OnWalk.LOOK)), 0)
        if look:
            self._walker.look_round(look.x * LOOK_SPEED * min(seconds, 0.2))
            self._follower.tilt(look.y * TILT_SPEED * min(seconds, 0.2))
        self._walker.update(seconds, right, -back, is_running=bool(loop.held(OnWalk.RUN)))
        return bool(ways or loop.axes.left or look)
