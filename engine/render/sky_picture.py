"""A kept picture of the sky, for drafts.

In software, shading the sky took 6 ms a frame, and copying it takes less than one. It looks the
same from one step of a walk to the next, since it travels with the camera.
"""

import math

from pygame import Rect

from engine.render.camera import Camera
from engine.render.canvas import PictureBuffer
from engine.render.mesh import Item
from engine.render.painter import Painter

SLACK = 0.02  # The radians by which the sky may turn in the view before it is drawn again.


class SkyPicture(PictureBuffer):
    def __init__(self, size: tuple[int, int]) -> None:
        super().__init__(size, is_software=True)
        self._key: object = None
        self._axis = [0.0, 0.0, 0.0]

    def paint(self, dome: Item, camera: Camera, painter: Painter) -> None:
        """Fill this canvas with the dome, unless it looks the same as last time."""
        key = dome.mesh, camera.field_of_view, camera.is_flat
        # The dome is the same all round, so only its axis matters.
        x, y, z, _ = camera.view.dot(dome.matrix[:, 1]).tolist()
        axis = [part / math.hypot(x, y, z) for part in (x, y, z)]
        if key != self._key or math.dist(axis, self._axis) > SLACK:
            self._key, self._axis = key, axis
            self.select(Rect((0, 0), self.size))
            painter.clear()
            painter.draw([dome], camera, self, is_draft=True)
