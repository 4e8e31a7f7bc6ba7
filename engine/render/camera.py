"""Where the picture is taken from, and the way between pixels and the world."""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from engine.render import gl
from engine.render.space import Array, Vector, apply, pose

FAR = 420.0
LEVEL = (1.0, 0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 1.0)
Pixel = tuple[float, float]  # Counted from the top left.


@dataclass(frozen=True)
class Camera:
    """Looks at `target` from `distance`: at yaw 0 from +z, and at pitch 90 from straight above."""

    size: tuple[int, int]
    target: tuple[float, float, float]
    distance: float
    yaw: float = 0.0
    pitch: float = 45.0
    is_flat: bool = False  # No perspective.
    field_of_view: float = 32.0  # Degrees, from top to bottom.
    ground: tuple[float, ...] = LEVEL  # The rotation, row by row, that tilts all this on a planet.

    @cached_property
    def placement(self) -> Array:
        """From the camera's own space to the world: its columns are right, up, back and eye."""
        standing = pose(self.target)
        standing[:3, :3] = np.reshape(self.ground, (3, 3))
        return standing @ pose(yaw=self.yaw, pitch=-self.pitch) @ pose((0, 0, self.distance))

    @cached_property
    def view(self) -> Array:
        return np.linalg.inv(self.placement)

    @cached_property
    def projection(self) -> Array:
        zoom = 1 / math.tan(math.radians(self.field_of_view / 2))
        near = self.distance / 12
        matrix = np.diag([zoom * self.size[1] / self.size[0], zoom, 0, 0])
        if self.is_flat:
            matrix[:2] /= self.distance
            matrix[2:, 2:] = [[-2 / (FAR - near), -(FAR + near) / (FAR - near)], [0, 1]]
        else:
            depth = near - FAR
            matrix[2:, 2:] = [[(FAR + near) / depth, 2 * FAR * near / depth], [-1, 0]]
        return matrix

    @cached_property
    def to_clip(self) -> Array:
        return self.projection @ self.view

    def pixels_of(self, points: Vector) -> Array:
        """Return where points in front of the camera appear, counted from the top left."""
        depth = np.dot(points, self.to_clip[3, :3]) + self.to_clip[3, 3]
        flat = apply(self.to_clip, points)[..., :2] / np.asarray(depth)[..., None]
        return (flat * (1, -1) + 1) / 2 * self.size

    @cached_property
    def sides(self) -> Array:
        """The four planes around the view, as rows that give a point's distance within each."""
        clip = self.to_clip
        planes = clip[3] + clip[[0, 0, 1, 1]] * ((1,), (-1,), (1,), (-1,))
        return planes / np.sqrt(np.square(planes[:, :3]).sum(1, keepdims=True))

    def may_see(self, centres: Array, radius: float) -> Array:
        """Return whether each ball reaches into the view."""
        return (self.sides[:, :3].dot(centres.T) + self.sides[:, 3:]).min(0) > -radius

    def ray(self, pixel: Pixel) -> tuple[Array, Array]:
        """Return the points under `pixel` on the near and the far plane."""
        x, y = pixel[0], self.size[1] - pixel[1]
        # OpenGL's matrices are column-major.
        view, projection = self.view.T.copy(), self.projection.T.copy()
        viewport = np.array([0, 0, *self.size], np.int32)
        near, far = ends = np.zeros((2, 3, 1))
        for depth, end in enumerate(ends):
            gl.gluUnProject(x, y, depth, view, projection, viewport, *end)
        return near.ravel(), far.ravel()

    def pick(self, pixel: Pixel, height: float = 0.0) -> Array | None:
        """Return where the ray through `pixel` comes down on the level plane at `height`."""
        near, far = self.ray(pixel)
        if near[1] <= height or far[1] >= near[1]:
            return None
        return near + (far - near) * (near[1] - height) / (near[1] - far[1])
