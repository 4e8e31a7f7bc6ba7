"""Labels on what they name or, while that is out of sight, around the window to point the way."""

import math
from collections.abc import Sequence
from functools import lru_cache
from itertools import count
from typing import NamedTuple

import pygame
from pygame import FRect, Rect

from engine.core.translation import _
from engine.planet import sphere
from engine.planet.terrain import Terrain
from engine.planet.walking import Walker
from engine.render.camera import Camera
from engine.render.mesh import Overlay, Texture
from engine.render.painting import picture
from engine.ui.sheet import COLORS, Sheet, scale_for

NEAR_ENOUGH = 7.0
GLOBE_DISTANCE = 40
ARROW_STEPS = 32
DOWN = ARROW_STEPS // 2
_ALONG_SIGHT = 0.5, 0.3, 0.7, 0.15, 0.06
BORDER = 24  # A point nearer to the window's edge than this is out of sight.
CARDS, BARS = (250, 240), 130  # The room that panels take, at the top left and along the bottom.


class Goal(NamedTuple):
    name: str
    top: tuple[float, ...]  # The point on which its label sits.
    is_pointed_to: bool = True  # Even when it is out of sight.
    is_next: bool = False
    near_enough: float = NEAR_ENOUGH  # A dog that is nearer needs no label.


@lru_cache(maxsize=128)
def _label(name: str, step: int, size: tuple[int, int], is_next: bool = False) -> Texture:
    sheet = Sheet(size)
    fill, ink, tip = ("accent", "ink", "ink") if is_next else ("card", "text", "accent")
    sheet.card(FRect(0, 0, sheet.measure(name, 16, bold=True)[0] + 48, 30), fill, None, radius=15)
    sheet.text(name, 16, ink, bold=True, midleft=(34, 15))
    arrow = pygame.Surface((64, 64), pygame.SRCALPHA)
    pygame.draw.polygon(arrow, COLORS[tip], [(32, 4), (54, 56), (32, 44), (10, 56)])
    arrow = pygame.transform.rotozoom(arrow, -360 * step / ARROW_STEPS, 0.32 * sheet.scale)
    sheet.stamp(arrow.premul_alpha(), center=(18, 15))
    return picture(sheet.surface)


def _is_over_the_hills(point: Sequence[float], eye: Sequence[float], terrain: Terrain) -> bool:
    """Return whether the line of sight to a point clears the ground."""
    x, y, z = point
    a, b, c = eye[0] - x, eye[1] - y, eye[2] - z
    return all(terrain.clearance(x + a * n, y + b * n, z + c * n) > 0 for n in _ALONG_SIGHT)


def _clear_of(box: Rect, taken: list[Rect], window: Rect) -> Rect:
    """Return the box, moved up or down by as little as it takes to overlap nothing."""
    if (inside := box.clamp(window)).collidelist(taken) < 0:
        return inside
    shifts = (way * step * box.height // 2 for step in count() for way in (-1, 1))
    tries = (box.move(0, next(shifts)).clamp(window) for _try in range(48))
    return next((each for each in tries if each.collidelist(taken) < 0), box)


def waypoints(goals: Sequence[Goal], dog: Walker, camera: Camera) -> list[Overlay]:
    """Return the labels. None covers the dog, a panel or another."""
    (width, height), scale = camera.size, scale_for(camera.size)
    window = Rect(0, 0, width, height - BARS * scale).inflate(-16 * scale, -16 * scale)
    position = dog.position
    head, paws = (
        camera.pixel_of(at.tolist()) or (0, 0) for at in (position + 1.7 * dog.place, position)
    )
    tall = max(abs(paws[1] - head[1]), 8)
    taken = [
        Rect((0, 0), (CARDS[0] * scale, CARDS[1] * scale)),
        Rect(head[0] - tall / 2, head[1], tall, tall),
    ]
    found = []

    def place(label: Texture, x: float, y: float) -> None:
        box = Rect((0, 0), label.pixels.shape[1::-1]).move_to(midbottom=(x, y))
        taken.append(box := _clear_of(box, taken, window))
        found.append(Overlay(label, box.left, box.top))

    is_globe = camera.distance > GLOBE_DISTANCE
    if is_globe:
        place(_label(_("You"), DOWN, camera.size), *head)
    axes = [way.tolist() for way in (sphere.right_of(dog.ahead, dog.place), dog.ahead, dog.place)]
    room = FRect(0, 0, width, height).inflate(-2 * BORDER * scale, -2 * BORDER * scale)
    for name, top, is_pointed_to, is_next, near_enough in goals:
        x, y, z = top
        right, ahead, up = [a * x + b * y + c * z for a, b, c in axes]
        if sphere.RADIUS * math.atan2(math.hypot(right, ahead), up) <= near_enough:
            continue
        pixel = camera.pixel_of(top)
        if (
            pixel
            and room.collidepoint(pixel)
            and _is_over_the_hills(top, camera.axes[3], dog.terrain)
        ):
            place(_label(name, DOWN, camera.size, is_next), *pixel)
        elif is_pointed_to:
            bearing = math.atan2(right, ahead)
            step = round(bearing / math.tau * ARROW_STEPS) % ARROW_STEPS
            x, y = 0.5 + 0.46 * math.sin(bearing), 0.44 - 0.37 * math.cos(bearing)
            place(_label(name, step, camera.size, is_next), x * width, y * height)
    return found
