"""Labels on what they name or, while that is out of sight, around the window to point the way."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import pygame
from pygame import FRect, Rect

from engine.core.access import access, enlarged, roomier
from engine.core.scene_cache import scene_cache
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
_ALONG_SIGHT = 0.5, 0.3, 0.7, 0.15, 0.06
BORDER = 24  # A point nearer to the window's edge than this is out of sight.
CARDS, BARS = (250, 240), 130  # The room that panels take, at the top left and along the bottom.
LADDER = 360, 160  # And at the top right, beside a table.
TALK = 180  # And along the top, while someone talks to a dog that is free to walk.


class Waypoint(NamedTuple):
    name: str
    top: tuple[float, ...]  # The point on which its label sits.
    is_pointed_to: bool = True  # Even when it is out of sight.
    is_next: bool = False
    near_enough: float = NEAR_ENOUGH  # A dog that is nearer needs no label.


@scene_cache(maxsize=128)
def _label(
    name: str, step: int | None, look: tuple[tuple[int, int], float], is_next: bool = False
) -> Texture:
    """Return a label's picture for a `look`, which is the window's size and the text's.

    Its arrow is turned by `step`. With none, it has a tail that rests on what it names.
    """
    sheet, indent = Sheet(look[0]), 14 if step is None else 34
    fill, ink, tip = ("accent", "ink", "ink") if is_next else ("card", "text", "accent")
    box = FRect(0, 0, sheet.measure(name, 16, bold=True)[0] + indent + 14, 30)
    sheet.open(FRect(0, 0, box.width, 38 if step is None else 30))
    sheet.box(box, fill, radius=15)
    sheet.write(name, enlarged(16), ink, bold=True, midleft=(indent, 15))
    arrow = pygame.Surface((64, 64), pygame.SRCALPHA)
    if step is None:
        pygame.draw.polygon(arrow, COLORS[fill], [(0, 0), (63, 0), (32, 63)])
        tail = pygame.transform.smoothscale(
            arrow.premul_alpha(), (14 * sheet.scale, 8 * sheet.scale)
        )
        sheet.stamp(tail, midtop=box.midbottom)
    else:
        pygame.draw.polygon(arrow, COLORS[tip], [(32, 4), (54, 56), (32, 44), (10, 56)])
        arrow = pygame.transform.rotozoom(arrow, -360 * step / ARROW_STEPS, 0.32 * sheet.scale)
        sheet.stamp(arrow.premul_alpha(), center=(18, 15))
    return picture(sheet.finish())


def _is_over_the_hills(point: Sequence[float], eye: Sequence[float], terrain: Terrain) -> bool:
    """Return whether the line of sight to a labelled thing clears the ground."""
    x, y, z = (0.985 * part for part in point)  # What a label names lies a little under it.
    a, b, c = eye[0] - x, eye[1] - y, eye[2] - z
    return all(terrain.clearance(x + a * n, y + b * n, z + c * n) > 0 for n in _ALONG_SIGHT)


def _clear_of(box: Rect, taken: list[Rect], window: Rect, way: tuple[int, int]) -> Rect:
    """Return the box, moved along `way` or against it as little as it takes to overlap nothing."""
    if (box := box.clamp(window)).collidelist(taken) < 0:
        return box
    shifts = (sign * step * box.height // 2 for step in range(1, 48) for sign in (-1, 1))
    tries = (box.move(way[0] * shift, way[1] * shift).clamp(window) for shift in shifts)
    return next((each for each in tries if each.collidelist(taken) < 0), box)


def labels(
    waypoints: Sequence[Waypoint], dog: Walker, camera: Camera, has_talk: bool = False
) -> list[Overlay]:
    """Return the labels. None covers the dog, a host, a panel or another."""
    (width, height), scale = camera.size, scale_for(camera.size)
    window = Rect(0, 0, width, height - enlarged(BARS) * scale).inflate(-16 * scale, -16 * scale)
    window = window.clip(0, enlarged(TALK) * scale if has_talk else 0, width, height)
    position, look = dog.position, (camera.size, access.text_size)
    head, paws = (
        camera.pixel_of(at.tolist()) or (0, 0) for at in (position + 1.7 * dog.place, position)
    )
    tall = max(abs(paws[1] - head[1]), 8)
    taken = [
        Rect((0, 0), (roomier(CARDS[0]) * scale, enlarged(CARDS[1]) * scale)),
        Rect(head[0] - tall / 2, head[1], tall, tall),
    ]
    found, hosts, unseen, eye = [], [], [], camera.axes[3]

    def place(label: Texture, x: float, y: float, way: tuple[int, int] = (0, 1)) -> None:
        box = Rect((0, 0), label.pixels.shape[1::-1]).move_to(midbottom=(x, y))
        taken.append(box := _clear_of(box, taken, window, way))
        found.append(Overlay(label, box.left, box.top))

    is_globe = camera.distance > GLOBE_DISTANCE
    if is_globe:
        place(_label(_("You"), None, look), *head)
    axes = [way.tolist() for way in (sphere.right_of(dog.ahead, dog.place), dog.ahead, dog.place)]
    room = FRect(0, 0, width, height).inflate(-2 * BORDER * scale, -2 * BORDER * scale)
    for name, top, is_pointed_to, is_next, near_enough in waypoints:
        x, y, z = top
        right, ahead, up = [a * x + b * y + c * z for a, b, c in axes]
        is_near = sphere.RADIUS * math.atan2(math.hypot(right, ahead), up) <= near_enough
        if pixel := camera.pixel_of(top):  # Whoever sits under it is about the dog's size.
            size = tall * camera.distance / math.dist(top, eye)
            hosts.append(Rect(pixel[0] - size / 2, pixel[1], size, size))
        if is_near:
            hosts.append(Rect(width - LADDER[0] * scale, 0, width, LADDER[1] * scale))
        elif pixel and room.collidepoint(pixel) and _is_over_the_hills(top, eye, dog.terrain):
            place(_label(name, None, look, is_next), *pixel)
        elif is_pointed_to:
            unseen.append((name, is_next, math.atan2(right, ahead)))
    taken += hosts
    for name, is_next, bearing in unseen:
        step = round(bearing / math.tau * ARROW_STEPS) % ARROW_STEPS
        x, y = math.sin(bearing), -math.cos(bearing)
        if y > abs(x):  # Along the bottom it would lie on the ground, so it keeps to a corner.
            x = math.copysign(y, x)
        reach = 2 * max(abs(x), abs(y))  # On the very edge, it cannot seem to name what is seen.
        spot = width * (0.5 + x / reach), window.bottom * (0.5 + y / reach)
        along_edge = (0, 1) if abs(x) >= abs(y) else (1, 0)
        place(_label(name, step, look, is_next), *spot, along_edge)
    return found
