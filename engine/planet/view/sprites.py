"""Painted pictures of what is too thin or too soft to model: wings, loose leaves and clouds."""

from functools import cache

import numpy as np

from effects.easing import smoothstep
from engine.core.baking import baked
from engine.core.scene_cache import scene_cache
from engine.render.mesh import Material, Texture
from engine.render.painting import blend, brush, pixels, plane, rgb
from engine.render.space import Array

WINGS = ("butterfly", "gull", "leaf")
_WHITE = np.ones(3)
# The middle and the radius of each puff of a cloud, from the back to the front.
_PUFFS = (
    (0.3, 0.08, 0.27),
    (-0.1, 0.13, 0.34),
    (0.76, -0.24, 0.19),
    (-0.78, -0.26, 0.17),
    (-0.5, -0.1, 0.25),
    (0.52, -0.17, 0.24),
    (0.14, -0.2, 0.25),
    (-0.24, -0.25, 0.21),
)


def _butterfly(x: Array, y: Array) -> Array:
    radius, turn = np.hypot(x, y), np.arctan2(y, x)
    fore = np.hypot(x - 0.3 - 0.45 * y, (y - 0.36) * 1.05) - 0.47
    hind = np.hypot(x - 0.27 + 0.2 * y, (y + 0.36) * 0.85) - 0.38
    outside = np.minimum(fore, hind)
    veins = 0.3 * smoothstep(0.85, 1, np.cos(15 * turn)) + 0.5 * smoothstep(0.5, 0, radius)
    spots = smoothstep(0.04, 0.02, np.hypot(outside + 0.075, 0.04 * np.sin(11 * turn)))
    border = smoothstep(-0.16, -0.13, outside) * (1 - spots) * smoothstep(0.1, 0.5, x)
    body = brush(x, y, np.array([(0, -0.5), (0, 0.1), (0, 0.35)]), (0.04, 0.09, 0.08))
    body += brush(x, y, np.array([(0, 0.35), (0.05, 0.7), (0.15, 0.88)]), (0.015, 0.015, 0.03))
    color = blend(_WHITE, (0.24, 0.17, 0.22), np.max([0.6 * veins, border, body.clip(0, 1)], 0))
    return pixels(color, smoothstep(0.02, -0.02, outside) + body)


def _gull(x: Array, y: Array) -> Array:
    bones = np.array([(0, 0.05), (0.2, 0.16), (0.42, 0.24), (0.7, 0.1), (0.97, -0.2)])
    wing = brush(x, 0.5 * y, bones * (1, 0.5), (0.12, 0.12, 0.11, 0.07, 0.01), 0.015)
    spine = np.array([(0, 0.47), (0, 0.35), (0, 0.05), (0, -0.25), (0, -0.38)])
    body = brush(x, 0.5 * y, spine, (0.01, 0.06, 0.09, 0.04, 0.08), 0.015)
    color = blend(_WHITE, (0.84, 0.88, 0.95), smoothstep(0.1, 0.3, x))
    return pixels(blend(color, (0.25, 0.27, 0.35), smoothstep(0.7, 0.78, x)), wing + body)


def _leaf(x: Array, y: Array) -> Array:
    inside = 0.9 * np.sin(np.pi * ((y + 0.7) / 1.65).clip(0, 1) ** 0.75) - x
    rib = smoothstep(0.12, 0.05, x) * (abs(y + 0.05) < 0.9)
    veins = np.maximum(rib, 0.6 * smoothstep(0.7, 1, np.cos(17 * y - 9 * x)))
    return pixels(blend(_WHITE, (0.7, 0.72, 0.62), veins), smoothstep(0, 0.06, inside) + rib)


@baked
def _wings() -> Array:
    x, y = plane(96)
    return np.vstack([paint((x + 1) / 2, y) for paint in (_butterfly, _gull, _leaf)])


@cache
def wings() -> Material:
    """Return the right half of each of WINGS, one under another. u runs outward, and v forward."""
    paint = Texture(_wings(), smoothing="always", is_broad=True)
    return Material(paint, is_translucent=True, is_two_sided=True, is_sunlit=True)


@baked
def _cloud() -> tuple[Array, Array]:
    """Return how much light falls on each texel of a cloud, from 0 to 255, and its cover."""
    x, y = (axis[80:240] for axis in plane(320))
    y = np.where(y > 0.26, -0.26 - 1.7 * (y - 0.26), -y)  # Flat underneath.
    light, cover = np.ones_like(x), np.zeros_like(x)
    for across, up, radius in _PUFFS:
        right, above = (x - across) / radius, (y - up) / radius
        outside = (np.hypot(right, above) - 1) * radius
        own = smoothstep(2.3, 0.5, np.hypot(right + 0.35, above - 0.75))
        # Only a puff's top stands out from those behind it.
        edge = smoothstep(0.005, -0.015 - 0.25 * smoothstep(0.9, -0.1, above), outside)
        light += (own - light) * np.maximum(edge, 1 - cover)
        cover = np.maximum(cover, smoothstep(0.005, -0.007, outside))
    light *= 0.3 + 0.7 * smoothstep(-0.52, -0.08, y)
    return (255 * light).astype(np.uint8), (255 * cover).astype(np.uint8)


@scene_cache(maxsize=2)
def cloud(darkness: float) -> Material:
    """Return a cloud that is twice as wide as it is high, in sunlight or moonlight."""
    light, cover = _cloud()
    shade, lit = (
        rgb(day) + (rgb(night) - rgb(day)) * darkness ** np.array([1.6, 1, 1])
        for day, night in (("b4cbf5", "252e68"), ("ffffff", "8290cc"))
    )
    colors = pixels(blend(shade, lit, np.linspace(0, 1, 256))).take(light, 0)
    premultiplied = (colors * (cover[..., None].astype(np.uint16) + 1) >> 8).astype(np.uint8)
    return Material(Texture(premultiplied, smoothing="always", is_broad=True), is_translucent=True)
