"""What a bang does to its surroundings: it lights them for an instant, and shakes the picture."""

import math
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from effects import explosion
from effects.easing import smoothstep, span
from engine.core.scene_cache import scene_cache
from engine.render import painting
from engine.render.camera import Camera
from engine.render.mesh import Item, Material, Texture
from engine.render.space import Array, unit

FLASH_SECONDS = 0.2
FLASH_REACH = 2.9  # In widths of what blew up.
SHAKE = 0.007  # Of the window's height.
FIRE, FROST, GOLD = (1.0, 0.55, 0.18), (0.3, 0.75, 1.0), (1.0, 0.78, 0.25)
_LEVELS, _BEARINGS = 8, 12  # Few enough for their lights to be found in a cache.


@dataclass(frozen=True)
class Impact:
    centre: Array
    scale: float  # The width of what blew up.
    elapsed: float  # Since the bang.
    power: float = 1.0  # Up to 2, for a big capture.
    color: tuple[float, float, float] = FIRE
    lights_faces: bool = True

    @property
    def brightness(self) -> float:
        return 1 - span(self.elapsed, 0.05, FLASH_SECONDS)

    def shake(self, camera: Camera) -> tuple[int, int]:
        """Return how many pixels the picture is jolted by."""
        across, down = explosion.shake(self.elapsed)
        size = SHAKE * camera.size[1] * self.power
        return round(across * size), round(down * size)

    def on_pieces(self, pieces: Iterable[Item], camera: Camera) -> list[Item]:
        """Return the light that falls on each of these, which is less the farther off it is."""
        glows = []
        for piece in pieces if self.brightness else ():
            place = piece.matrix[:3] @ piece.mesh.corners.mean(0)
            distance = math.dist(place, self.centre) / self.scale
            strength = self.brightness * (1 - span(distance, 1.2, FLASH_REACH))
            glows += self.on_figure([piece], place, camera, strength)
        return glows

    def on_figure(
        self, parts: Iterable[Item], place: Array, camera: Camera, strength: float
    ) -> list[Item]:
        """Return a second coat for the solid parts of something at `place`, which adds light."""
        if not (level := round(_LEVELS * strength)):
            return []
        x, y, _ = camera.view[:3, :3] @ (self.centre - place)
        light = _side_light(round(math.atan2(y, x) / math.tau * _BEARINGS), level, self.color)
        return [
            Item(part.mesh, Material(part.material.paint, light, is_translucent=True), part.matrix)
            for part in parts
            if not part.material.is_translucent
        ]


@scene_cache(maxsize=256)
def _side_light(bearing: int, level: int, color: tuple[float, float, float]) -> Texture:
    """Return a sphere map that is lit from one side. Its alpha of zero makes it add."""
    x, y = painting.plane(24)
    angle = bearing / _BEARINGS * math.tau
    normals = np.stack([x, y, np.sqrt(np.maximum(1 - x * x - y * y, 0))], -1)
    facing = smoothstep(0.15, 1, normals @ unit(np.array([math.cos(angle), math.sin(angle), 0.6])))
    glow = facing[..., None] * (*color, 0) + facing[..., None] ** 6 * (0.2, 0.2, 0.2, 0)
    return Texture((glow * level / _LEVELS * 127).astype(np.uint8))
