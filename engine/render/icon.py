"""The window's icon: a paw print with a laser dot."""

import numpy as np
import pygame

from effects.easing import smoothstep
from engine.render import painting
from engine.render.painting import blend, rgb
from engine.render.space import Array

SIZE = 64
_TOES = ((-0.56, -0.08), (-0.23, -0.48), (0.23, -0.48), (0.56, -0.08))


def icon() -> pygame.Surface:
    x, y = painting.plane(SIZE)

    def disc(across: float, down: float, radius: float, stretch: float = 1) -> Array:
        return smoothstep(0.02, -0.02, np.hypot(x - across, (y - down) / stretch) - radius)

    paw = sum((disc(*toe, 0.17, 1.25) for toe in _TOES), disc(0, 0.32, 0.42, 0.82))
    color = blend(blend(rgb("45231c"), rgb("ffc163"), paw), rgb("f2331f"), disc(0, 0.32, 0.15))
    return painting.as_surface(painting.pixels(color, disc(0, 0, 0.97)))
