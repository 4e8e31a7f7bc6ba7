"""A kept picture of the sky, for drafts.

In software, shading the sky took 6 ms a frame, and copying it takes less than one. It looks the
same from one step of a walk to the next, since it travels with the camera.
"""

from pygame import Rect

from engine.render.camera import Camera
from engine.render.canvas import Canvas, PictureBuffer
from engine.render.mesh import Item
from engine.render.painter import Painter
from engine.render.space import IDENTITY, unit

SLACK = 0.015  # The radians by which the sky may turn in the view before it is drawn again.


class SkyPicture(PictureBuffer):
    def __init__(self, size: tuple[int, int]) -> None:
        super().__init__(size, is_software=True)
        self._key: object = None
        self._axes = IDENTITY[:3, :3]

    def show(self, dome: Item, camera: Camera, painter: Painter, window: Canvas) -> None:
        """Fill the window with the dome."""
        whole, key = Rect((0, 0), self.size), (dome.mesh, camera.field_of_view, camera.is_flat)
        axes = unit((camera.view @ dome.matrix)[:3, :3])
        if key != self._key or abs(axes - self._axes).max() > SLACK:
            self._key, self._axes = key, axes
            self.select(whole)
            painter.clear()
            painter.draw([dome], camera, self, is_draft=True)
        window.copy_from(self, whole)
