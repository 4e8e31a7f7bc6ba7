"""Where the picture is taken from, and the way between pixels and the world."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np

from engine.render import gl
from engine.render.space import Array, Vector, pose, transform

FAR = 420.0
LEVEL = (1.0, 0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 1.0)
_CORNER = np.array([1.0, -1.0])
Pixel = tuple[float, float]  # Counted from the top left.


@lru_cache(maxsize=2)
def _lens(
    size: tuple[int, int], distance: float, field_of_view: float, *, is_flat: bool
) -> tuple[Array, Array]:
    """Return a camera's projection, and the four planes around its view, in its own space."""
    zoom, near = 1 / math.tan(math.radians(field_of_view / 2)), distance / 12
    matrix = np.diag([zoom * size[1] / size[0], zoom, 0, 0])
    if is_flat:
        matrix[:2] /= distance
        matrix[2:, 2:] = [[-2 / (FAR - near), -(FAR + near) / (FAR - near)], [0, 1]]
    else:
        depth = near - FAR
        matrix[2:, 2:] = [[(FAR + near) / depth, 2 * FAR * near / depth], [-1, 0]]
    planes = matrix[3] + matrix[[0, 0, 1, 1]] * ((1,), (-1,), (1,), (-1,))
    return matrix, planes / np.linalg.norm(planes[:, :3], axis=1, keepdims=True)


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
        (x, y, z), ground = self.target, self.ground
        standing = transform((*ground[:3], x), (*ground[3:6], y), (*ground[6:], z))
        yaw, pitch, far = math.radians(self.yaw), math.radians(self.pitch), self.distance
        level = far * math.cos(pitch)
        eye = level * math.sin(yaw), far * math.sin(pitch), level * math.cos(yaw)
        return standing.dot(pose(eye, yaw=self.yaw, pitch=-self.pitch))

    @cached_property
    def axes(self) -> list[list[float]]:
        """The columns of its placement, as plain numbers."""
        return self.placement[:3].T.tolist()

    @cached_property
    def view(self) -> Array:
        *axes, (x, y, z) = self.axes
        return transform(*[(a, b, c, -a * x - b * y - c * z) for a, b, c in axes])

    @cached_property
    def projection(self) -> Array:
        return _lens(self.size, self.distance, self.field_of_view, is_flat=self.is_flat)[0]

    @cached_property
    def to_clip(self) -> Array:
        return self.projection.dot(self.view)

    def pixels_of(self, points: Vector) -> Array:
        """Return where points in front of the camera appear, counted from the top left."""
        clip, (width, height) = (
            np.dot(points, self.to_clip[:, :3].T) + self.to_clip[:, 3],
            self.size,
        )
        return (clip[..., :2] / clip[..., 3:] + _CORNER) * (width / 2, -height / 2)

    def pixel_of(self, point: Sequence[float]) -> Pixel | None:
        """Return where one point appears, without numpy, or None if it is behind the camera."""
        x, y, z = point
        right, up, _, depth = [a * x + b * y + c * z + d for a, b, c, d in self._clip_rows]
        if depth <= 0:
            return None
        return (1 + right / depth) * self.size[0] / 2, (1 - up / depth) * self.size[1] / 2

    @cached_property
    def _clip_rows(self) -> list[list[float]]:
        return self.to_clip.tolist()

    @cached_property
    def sides(self) -> Array:
        """The four planes around the view, as rows that give a point's distance within each."""
        lens = _lens(self.size, self.distance, self.field_of_view, is_flat=self.is_flat)
        return lens[1].dot(self.view)

    def may_see(self, centres: Array, radius: float) -> Array:
        """Return whether each ball reaches into the view."""
        return np.minimum.reduce(self.sides[:, :3].dot(centres.T) + self.sides[:, 3:]) > -radius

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
