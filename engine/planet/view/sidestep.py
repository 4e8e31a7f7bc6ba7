"""When a dialog would cover the dog, the view slides until the dog is beside it or below it."""

import math
from dataclasses import replace

import numpy as np
from pygame import Rect, Vector2

from engine.core.access import left_of_glide
from engine.planet.sphere import Array
from engine.planet.view.follow import Viewpoint
from engine.planet.walking import Walker

FACE_HEIGHT, HEAD_RADIUS = 1.15, 0.9  # Whichever way the dog is turned.
SETTLING_SECONDS = 0.1


def _clear_spot(head: Rect, cover: Rect, window: Rect) -> Vector2:
    """Return a place for the head: at the right or the left if it fits, or else where is most room.

    It is never above the dialog, since the camera would have to sink into the ground.
    """
    right = Rect(cover.right, 0, window.right - cover.right, window.height)
    left = Rect(0, 0, cover.left, window.height)
    below = Rect(0, cover.bottom, window.width, window.bottom - cover.bottom)
    strip = max((right, left, below), key=lambda each: min(*each.size, 1.3 * head.width))
    if strip is below:
        return Vector2(head.centerx, strip.centery)
    return Vector2(strip.centerx, head.centery)


class Sidestep:
    def __init__(self, dog: Walker) -> None:
        self._dog, self._offset = dog, np.zeros(3)

    def _wanted(self, viewpoint: Viewpoint, cover: Rect | None, size: tuple[int, int]) -> Array:
        if not cover:
            return np.zeros(3)
        camera, face = viewpoint.camera(size), self._dog.position + FACE_HEIGHT * self._dog.place
        right, up = camera.placement[:3, :2].T
        at, beside = (camera.pixel_of(point.tolist()) for point in (face, face + right))
        if not (at and beside):
            return np.zeros(3)
        pixels = beside[0] - at[0]  # To a unit of the world, there.
        head = Rect(at, (0, 0)).inflate([2 * HEAD_RADIUS * pixels] * 2)
        if not head.colliderect(cover):
            return np.zeros(3)
        across, down = (_clear_spot(head, cover, Rect((0, 0), size)) - at) / pixels
        return down * up - across * right

    def update(
        self, seconds: float, viewpoint: Viewpoint, cover: Rect | None, size: tuple[int, int]
    ) -> float:
        """Slide clear of the pixels of `cover`, or back. Return how long nothing will change."""
        if not (cover or self._offset.any()):
            return math.inf
        wanted = self._wanted(viewpoint, cover, size)
        gap = (self._offset - wanted) * left_of_glide(seconds, SETTLING_SECONDS)
        is_moving = bool(abs(gap).max() > 0.002 * viewpoint.distance)
        self._offset = wanted + gap * is_moving
        return 0.0 if is_moving else math.inf

    def applied(self, viewpoint: Viewpoint) -> Viewpoint:
        if not self._offset.any():
            return viewpoint
        return replace(viewpoint, target=viewpoint.target + self._offset).above(self._dog.terrain)
