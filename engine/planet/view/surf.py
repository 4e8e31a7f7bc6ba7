"""Foam along the shore, and crests on the open sea.

Their meshes never change. The texture is a chart of one wave, with distance across and time down,
and scrolling it down the meshes makes the water move.
"""

from functools import cache

import numpy as np

from effects.easing import smoothstep
from engine.core.baking import baked
from engine.planet.sphere import RADIUS, Array
from engine.planet.view.ground import PATCH, Patch
from engine.render import painting, shapes
from engine.render.mesh import Item, Material, Mesh, Texture, joined
from engine.render.space import unit

WAVE_SECONDS = 5.0
INLAND, OFFSHORE = -1.0, 1.6  # The distances from the waterline that the chart's left half spans.
CRESTS, LIFT = 11, 0.04
_SWELL = unit(np.array([0.3, 0.9, 0.2]))  # The crests run toward this place.
_CREST = np.array([[(across, along) for across in (-0.9, 0.9)] for along in (-0.5, 0, 0.5)])
_CREST_UV = np.stack([0.75 + _CREST[..., 0] * 0.26, _CREST[..., 1] * 0.6], -1)


@cache
@baked
def _chart() -> Texture:
    x, y = painting.plane(256)
    out, time = INLAND + (x + 1) * (OFFSHORE - INLAND), (y + 1) / 2
    swash = -0.19 - 0.17 * np.sin(2 * np.pi * time)
    is_wet = smoothstep(-0.03, 0.03, out - swash)
    behind = out - swash - 0.04 * np.sin(6 * np.pi * time)
    lace = 0.55 * smoothstep(0.05, 0.01, abs(behind - 0.3 - 0.06 * np.sin(14 * np.pi * time)))
    lip = is_wet * np.maximum(smoothstep(0.22, 0.1, behind), lace)
    front = (out / OFFSHORE + time + 0.5) % 1 - 0.5
    roller = (
        smoothstep(0.045, 0.025, 0.7 * abs(front)) * smoothstep(OFFSHORE - 0.2, 0.5, out) * is_wet
    )
    foam = np.maximum(lip, 0.85 * roller)
    film = (
        is_wet * smoothstep(0.7, -0.1, out) * smoothstep(-1.2, -0.1, out)
    )  # Hides the sea's edge.
    damp = 0.14 * smoothstep(-0.6, -0.42, out) * (1 - is_wet)
    color = painting.blend(np.array([0.35, 0.25, 0.15]), (0.62, 0.92, 0.86), is_wet)
    across = (x - 0.5) / 0.45
    thickness = 0.045 * (1 - across**2)
    bow = time - 0.5 + 0.13 * across**2 + 0.018 * np.cos(9 * across)
    crest = 0.85 * smoothstep(0.008, -0.008, abs(bow) - thickness)
    alpha = np.where(x < 0, np.maximum(foam, film + damp), crest)
    color = painting.blend(color, (1, 1, 1), np.where(x < 0, foam, 1))
    return Texture(painting.pixels(color, alpha), repeats=True)


def items(meshes: list[Mesh], seconds: float) -> list[Item]:
    scroll = seconds / WAVE_SECONDS % 1
    material = Material(_chart(), is_translucent=True, is_sunlit=True, scroll=scroll)
    return [Item(mesh, material) for mesh in meshes]


def _halved(grid: Array) -> Array:
    """Return a grid with another row between each two, on a smooth curve through them."""
    before, after = grid[:-1], grid[1:]
    slopes = np.gradient(grid, axis=0)
    fine = grid.repeat(2, 0)[:-1]
    fine[1::2] = (before + after) / 2 + (slopes[:-1] - slopes[1:]) / 8
    return fine


def _lapped(grid: Array) -> Mesh:
    """Return the foam on a grid of points, each with its distance from the shore and its mottle."""
    triangles = shapes.grid_triangles(*grid.shape[:2])
    x, y, z, out, mottle = grid.reshape(-1, 5).T
    corners, points = out[triangles], np.c_[x, y, z]
    is_lapped = (corners.max(1) > -0.6) & (corners.min(1) < OFFSHORE - 0.5)
    across = ((out - INLAND) / (OFFSHORE - INLAND)).clip(0.02, 0.98) / 2
    return Mesh.of(points, triangles, unit(points), np.c_[across, 0.16 * mottle]).part(is_lapped)


def _shore(patch: Patch) -> Mesh:
    """Return foam that is finer than the ground, whose corners it rounds off."""
    layers = np.c_[patch.points + LIFT * patch.places, patch.covers[:, -1], patch.mottle]
    grid = layers.reshape(PATCH + 1, PATCH + 1, -1)
    fine = _halved(_halved(grid).swapaxes(0, 1)).swapaxes(0, 1)
    points = grid[..., :3]  # These must lie on the ground's own triangles.
    fine[1::2, ::2, :3] = (points[:-1] + points[1:]) / 2
    fine[::2, 1::2, :3] = (points[:, :-1] + points[:, 1:]) / 2
    fine[1::2, 1::2, :3] = (points[:-1, :-1] + points[1:, 1:]) / 2
    return _lapped(fine)


def _crests(patch: Patch) -> Mesh:
    random = np.random.default_rng(patch.number)
    places, out = patch.sample(random, CRESTS, patch.places, patch.covers[:, -1])
    up = unit(places[out > OFFSHORE + 0.5])
    across = unit(shapes.cross(up, _SWELL))
    axes = np.stack([across, shapes.cross(across, up)], 1) * random.uniform(
        0.6, 1.2, (len(up), 1, 1)
    )
    points = (up * (RADIUS + LIFT))[:, None, None] + _CREST @ axes[:, None]
    uv = _CREST_UV + random.random((len(up), 1, 1, 1)) * (0, 1)
    triangles: Array = shapes.grid_triangles(3, 2) + 6 * np.arange(len(up))[:, None, None]
    fading = np.array([0, 1, 0])[:, None, None]
    return Mesh.of(points, triangles.reshape(-1, 3), up[:, None, None], uv, fading)


def mesh(patch: Patch) -> Mesh | None:
    """Return the patch's foam and crests, if it has any."""
    if patch.covers[:, -1].max() < INLAND + 0.2:
        return None
    whole = joined([_shore(patch), _crests(patch)])
    return whole if len(whole.triangles) else None
