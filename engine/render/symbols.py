"""Flat markup, such as arrows and brackets: lying on a board, or facing the viewer."""

from functools import cache

import numpy as np
import pygame

from effects.easing import smoothstep
from engine.render import painting, shapes, writing
from engine.render.camera import Camera
from engine.render.mesh import Item, Material, Mesh, Texture
from engine.render.painting import plane
from engine.render.space import Array, Vector

_FACING = np.array([(-1, 1), (-1, -1), (1, -1), (1, 1)]) / 2


@cache
def shape(name: str) -> Texture:
    x, y = plane(64)
    radius, box, around = np.hypot(x, y), np.maximum(abs(x), abs(y)), np.arctan2(x, y)
    if name == "tile":
        return painting.mask(smoothstep(0.96, 0.92, box) * (0.3 + 0.7 * smoothstep(0.6, 0.88, box)))
    if name.endswith("clockwise"):  # Two arrows that chase each other.
        phase = (around if name == "anticlockwise" else -around) % np.pi
        girth = np.where(phase > 2.1, 0.3 * (2.85 - phase) / 0.75, 0.08 - (phase < 0.2))
        return painting.mask(smoothstep(0.03, -0.03, abs(radius - 0.68) - girth))
    outside = {
        "cross": np.maximum(abs(abs(x) - abs(y)) - 0.24, radius - 0.9),
        "bolt": np.maximum(abs(x + 0.5 * y - 0.17 * np.sign(y)) - 0.3 * (1 - abs(y)), abs(y) - 0.9),
        "dot": radius - 0.34,
        "square": box - 0.8,
        "box": abs(box - 0.8) - 0.1,
        "frame": abs(box - 0.66) - 0.11,
        "triangle": abs(np.maximum(y, 0.866 * abs(x) - 0.5 * y) - 0.39) - 0.1,
        "head": abs(x) + y / 2 - 0.47,
        "sparkle": np.sqrt(abs(x)) + np.sqrt(abs(y)) - 1,
        "brackets": np.maximum(abs(box - 0.84) - 0.08, 0.4 - np.minimum(abs(x), abs(y))),
        "arrow": np.maximum(np.where(y > 0.1, abs(x) + y - 0.92, abs(x) - 0.26), -0.9 - y),
        "scorch": (radius - 0.5 - 0.1 * np.sin(7 * around) - 0.08 * np.sin(12 * around + 1)) / 8,
    }[name]
    return painting.mask(smoothstep(0.04, -0.04, outside))


def lettered(text: str) -> Texture:
    """Return a few white letters, as large as fit."""
    image, square = writing.write(text[:12], 76, "white", bold=True), (96, 96)
    image = pygame.transform.smoothscale_by(image, min(1, 84 / max(image.width, 1)))
    canvas = pygame.Surface(square, pygame.SRCALPHA)
    canvas.blit(image, image.get_rect(center=canvas.get_rect().center))
    return painting.picture(canvas.premul_alpha(), "always")


def flat(places: Array | list[Array], width: float, color: Vector, texture: Texture) -> list[Item]:
    material = Material(texture, is_translucent=True)
    return [Item(shapes.decals(np.array(places), width, color), material)] if len(places) else []


def facing(centres: Vector, widths: float | Array, colors: Vector, camera: Camera) -> Mesh:
    square = _FACING @ camera.placement[:3, :2].T
    corners = np.reshape(centres, (-1, 1, 3)) + square * np.reshape(widths, (-1, 1, 1))
    return shapes.quads(corners, colors)
