"""Which parts of the window have changed since the last frame."""

from collections.abc import Callable, Iterable, Sequence
from typing import Generic, TypeVar

import numpy as np
from pygame import Rect

from engine.render.camera import Camera
from engine.render.mesh import Item, Overlay

T = TypeVar("T")


def item_areas(items: Sequence[Item], camera: Camera) -> list[Rect]:
    matrices = camera.to_clip @ np.array([item.matrix for item in items])
    corners = matrices @ np.array([item.mesh.corners for item in items]).transpose(0, 2, 1)
    depth = corners[:, 3:]
    flat = (corners[:, :2] / np.maximum(depth, 1e-3)).clip(-1.1, 1.1)
    boxes = np.concatenate([flat.min(2), flat.max(2)], 1)
    boxes[depth.min((1, 2)) <= 0] = (-1, -1, 1, 1)  # Part of it is behind the camera.
    width, height = camera.size
    return [
        Rect(left - 1, height - top - 2, right - left + 3, top - bottom + 3)
        for left, bottom, right, top in ((boxes + 1) * np.tile((width, height), 2) / 2).tolist()
    ]


def overlay_areas(overlays: Sequence[Overlay], camera: Camera) -> list[Rect]:
    return [Rect((each.left, each.top), each.picture.pixels.shape[1::-1]) for each in overlays]


class Layer(Generic[T]):
    """The things last drawn in one layer, with the area that each covers."""

    def __init__(self, measure: Callable[[Sequence[T], Camera], list[Rect]]) -> None:
        self._measure = measure
        self.areas: dict[T, Rect] = {}

    def update(self, things: Sequence[T], camera: Camera) -> list[Rect]:
        """Return the areas of the things that have come or gone."""
        before = self.areas
        new = [thing for thing in things if thing not in before]
        arrivals = dict(zip(new, self._measure(new, camera), strict=True)) if new else {}
        self.areas = {t: arrivals[t] if t in arrivals else before[t] for t in things}
        return [*arrivals.values(), *(a for t, a in before.items() if t not in self.areas)]

    def within(self, area: Rect) -> list[T]:
        return [thing for thing, covered in self.areas.items() if covered.colliderect(area)]


def merged(areas: Iterable[Rect], window: Rect) -> list[Rect]:
    """Return rectangles in the window that cover all of `areas` and do not overlap."""
    apart: list[Rect] = []
    for area in filter(None, (area.clip(window) for area in areas)):
        while (index := area.collidelist(apart)) >= 0:
            area = area.union(apart.pop(index))
        apart.append(area)
    return apart


def tiles(area: Rect, size: tuple[int, int]) -> list[Rect]:
    """Return the area, cut into pieces no larger than `size`."""
    lefts, tops = range(area.left, area.right, size[0]), range(area.top, area.bottom, size[1])
    return [Rect((left, top), size).clip(area) for top in tops for left in lefts]
