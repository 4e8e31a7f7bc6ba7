"""Labels around the window that point the way, and on the globe one that finds the dog."""

import math
from functools import lru_cache

import pygame
from pygame import FRect

from engine.core.translation import _
from engine.planet import sphere
from engine.planet.sphere import Array
from engine.planet.walking import Walker
from engine.render.camera import Camera
from engine.render.mesh import Overlay, Texture
from engine.render.painting import picture
from engine.ui.sheet import COLORS, Sheet

NEAR_ENOUGH = 7.0
GLOBE_DISTANCE = 40
ARROW_STEPS = 32


@lru_cache(maxsize=128)
def _label(name: str, step: int, size: tuple[int, int]) -> Texture:
    sheet = Sheet(size)
    sheet.card(FRect(0, 0, sheet.measure(name, 16, bold=True)[0] + 48, 30), edge=None, radius=15)
    sheet.text(name, 16, bold=True, midleft=(34, 15))
    arrow = pygame.Surface((64, 64), pygame.SRCALPHA)
    pygame.draw.polygon(arrow, COLORS["accent"], [(32, 4), (54, 56), (32, 44), (10, 56)])
    arrow = pygame.transform.rotozoom(arrow, -360 * step / ARROW_STEPS, 0.32 * sheet.scale)
    sheet.stamp(arrow.premul_alpha(), center=(18, 15))
    return picture(sheet.surface)


def _centred(label: Texture, x: float, y: float) -> Overlay:
    height, width = label.pixels.shape[:2]
    return Overlay(label, round(x - width / 2), round(y - height / 2))


def waypoints(goals: dict[str, Array], dog: Walker, camera: Camera) -> list[Overlay]:
    (width, height), found = camera.size, []
    for rank, (name, goal) in enumerate(goals.items()):
        if sphere.distance(dog.place, goal) > NEAR_ENOUGH:
            bearing = sphere.bearing(goal, dog.ahead, dog.place)
            label = _label(name, round(bearing / math.tau * ARROW_STEPS) % ARROW_STEPS, camera.size)
            x, y = 0.5 + 0.43 * math.sin(bearing), 0.4 - 0.33 * math.cos(bearing)
            y += 0.05 * rank  # So that two that point the same way do not overlap.
            found.append(_centred(label, x * width, y * height))
    if camera.distance > GLOBE_DISTANCE:
        x, y = camera.pixels_of(dog.position)
        label = _label(_("You"), ARROW_STEPS // 2, camera.size)
        found.append(_centred(label, x, y - 0.05 * height))
    return found
