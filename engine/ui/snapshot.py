"""Pictures of models, for panels."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np

from engine.render.camera import Camera
from engine.render.mesh import Item
from engine.render.renderer import Renderer
from engine.render.space import Array

CORNER = 8  # The radius to which a picture's corners are rounded.
StillLife = tuple[list[Item], Camera]


@dataclass(frozen=True)
class Snapshot:
    """A sheet's `Picture` of what `arrange` makes of `subject`. Its camera's size is in units."""

    renderer: Renderer
    arrange: Callable[..., StillLife]
    subject: object = None

    def __call__(self, density: int) -> Array:
        taken, key = self.renderer.snapshots, (self, density)
        if key not in taken:
            taken[key] = _taken(self, density)
        return taken[key]


def _taken(snapshot: Snapshot, density: int) -> Array:
    items, camera = snapshot.arrange(snapshot.subject)
    size = (camera.size[0] * density, camera.size[1] * density)
    pixels = snapshot.renderer.snapshot(items, replace(camera, size=size))
    x, y = (abs(np.arange(side) + 0.5 - side / 2) / density - side / density / 2 for side in size)
    past_corner = np.hypot((x + CORNER).clip(0), (y[:, None] + CORNER).clip(0)) - CORNER
    return (pixels * (0.5 - past_corner * density).clip(0, 1)[..., None]).astype(np.uint8)
