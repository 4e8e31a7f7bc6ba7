"""Day and night, and the sky that goes with them. It is the same hour all over the planet."""

import math
from dataclasses import dataclass
from functools import cache

import numpy as np

from effects.easing import span
from engine.core.scene_cache import scene_cache
from engine.planet import sphere
from engine.planet.sphere import RADIUS, Array
from engine.render import painting, shapes, symbols
from engine.render.camera import Camera
from engine.render.mesh import Daylight, Item, Material, Mesh, joined
from engine.render.painting import rgb
from engine.render.space import pose, unit

DAY_SECONDS = 480
NIGHT = 0.71 * DAY_SECONDS, 0.8 * DAY_SECONDS  # With some of the dark still to come.
SKY_DISTANCE = 380.0
NIGHT_DIMMING = 0.45, 0.4, 0.17
_TOWARD_VIEWER = np.array([-0.35, 0.1, 0.85, 0])
SPACE = rgb("0b0f2a")
# Hour of the day from 0 to 1; zenith, horizon, ambient and sun; and how dark it is.
_HOURS = [
    (0.00, "4f9df0", "d3f1ff", "c4bfc4", "5e583e", 0.0),
    (0.52, "4f9df0", "d3f1ff", "c4bfc4", "5e583e", 0.0),
    (0.62, "5a62b8", "ffbd8a", "9087a6", "9a6438", 0.35),
    (0.70, "101643", "3d4f9a", "515d94", "2b3458", 1.0),
    (0.86, "101643", "3d4f9a", "515d94", "2b3458", 1.0),
    (0.93, "6f86d6", "ffd2c0", "9a95b2", "8a6a52", 0.25),
    (1.00, "4f9df0", "d3f1ff", "c4bfc4", "5e583e", 0.0),
]
_TABLE = np.array([np.hstack([*map(rgb, row[1:5]), row[5]]) for row in _HOURS])
_ABOVE_HORIZON = np.array([-0.12, 0.0, 0.12, 0.35, 0.7, 1.2, 2.2])


@dataclass(frozen=True)
class Lighting:
    zenith: tuple[float, ...]
    horizon: tuple[float, ...]
    ambient: tuple[float, ...]
    sun: tuple[float, ...]
    darkness: float

    def daylight(self, sun: Array, camera: Camera, lamplit: float) -> Daylight:
        """Return the light. The night dims the animals, unless they are `lamplit`, from 0 to 1."""
        # It leans toward the viewer, so that nothing is seen only from its dull side.
        toward_sun = unit(sun + camera.placement.dot(_TOWARD_VIEWER)[:3])
        dimming = self.darkness * (1 - lamplit)
        tint = tuple([1 - share * dimming for share in NIGHT_DIMMING])
        return Daylight(self.ambient, self.sun, tuple(toward_sun.tolist()), tint)


def next_night(seconds: float) -> float:
    """Return the planet's time when it is next dark, which may be now."""
    is_dark = NIGHT[0] <= seconds % DAY_SECONDS <= NIGHT[1]
    return seconds if is_dark else seconds + (NIGHT[0] + 1 - seconds) % DAY_SECONDS


@scene_cache(maxsize=4)
def lighting_at(second: int) -> Lighting:
    times = [row[0] for row in _HOURS]
    row, share = divmod(np.interp(second % DAY_SECONDS / DAY_SECONDS, times, range(len(times))), 1)
    before, after = _TABLE[int(row) : int(row) + 2]
    now = tuple((before + (after - before) * share).tolist())
    return Lighting(now[0:3], now[3:6], now[6:9], now[9:12], float(now[12]))


@cache
def _stars() -> Mesh:
    random = np.random.default_rng(3)
    places = unit(random.normal(size=(700, 3)))
    widths = 0.002 + 0.005 * random.random((700, 1, 1)) ** 4
    widths[0] = 0.05  # The moon.
    across = unit(shapes.cross(places, np.array([0.0, 1.0, 0.0])))
    axes = np.stack([across, shapes.cross(across, places)], 1)
    corners = places[:, None] + (shapes.QUAD_UV * (2, -2) - (1, -1)) @ axes * widths
    return shapes.quads(corners, np.c_[random.uniform(0.75, 1, (700, 3)), np.zeros(700)])


@scene_cache(maxsize=2)
def _starlight(strength: float) -> Mesh:
    return _stars().tinted(4 * (strength,))


def _in_space(height: float) -> float:
    return span(height, RADIUS + 20, RADIUS + 54)


@scene_cache(maxsize=16)
def _dome(height: float, lighting: Lighting) -> Mesh:
    """Return the sky as seen from `height` above the centre. From afar, air is a thin glow."""
    in_space, horizon = _in_space(height), math.asin(min(RADIUS / height, 1))
    depth = (1 - in_space) * 0.75 + in_space * 0.3 * horizon
    beyond = np.linspace(horizon + 2.2 * depth, math.pi, 4)[1:]
    angles = np.append(horizon + depth * _ABOVE_HORIZON, beyond)
    far = np.add(lighting.zenith, (SPACE - lighting.zenith) * in_space)
    glow = np.append(np.exp(-2.4 * _ABOVE_HORIZON.clip(0)), [0, 0, 0])
    above = painting.blend(far, lighting.zenith, np.sqrt(glow))
    colors = painting.blend(above, lighting.horizon, glow**1.5)
    dome = shapes.revolved(np.stack([np.sin(angles), -np.cos(angles)], -1), 56)
    return shapes.surface(dome, (0, 1, 0), color=np.c_[colors, np.ones(len(angles))][:, None])


@scene_cache(maxsize=2)
def sky(
    camera: Camera, lighting: Lighting, centre: tuple[float, ...] = (0, 0, 0), scale: float = 1
) -> list[Item]:
    """Return the dome and the stars for a planet at `centre`, drawn `scale` times its size."""
    eye, height = camera.axes[3], math.dist(camera.axes[3], centre) / scale
    up = np.array([(a - b) / (height * scale) for a, b in zip(eye, centre, strict=True)])
    place = sphere.frame(up, sphere.tangent(camera.placement[:3, 2], up), 0, SKY_DISTANCE)
    place[:3, 3] = eye
    items = [Item(_dome(round(height * 2) / 2, lighting), Material(), place)]
    if strength := round(max(lighting.darkness**2, _in_space(height)) * 12) / 12:
        twinkle = Material(painting.blob(0.5), is_translucent=True, is_two_sided=True)
        items.append(Item(_starlight(strength), twinkle, pose(eye, scale=SKY_DISTANCE * 0.9)))
    return items


def lamplight(places: Array, widths: Array, lighting: Lighting, camera: Camera) -> list[Item]:
    """Return the glow around lamps, or nothing by day."""
    if not lighting.darkness:
        return []
    color = np.array([1, 0.72, 0.3, 0.1]) * lighting.darkness
    nearer = places + unit(camera.placement[:3, 3] - places) * 0.25 * widths[:, None]
    halos = symbols.facing(nearer, widths, color, camera)
    return [Item(halos, Material(painting.halo(), is_translucent=True))]


@cache
def sweeping_beams() -> tuple[Mesh, Material]:
    """Return a lighthouse's two beams: ribbons of added light, crossed to be seen from any side."""
    reach = np.array([0.6, 6, 16, 34])[:, None]
    across = (0.55 + 0.1 * reach) * (-1, 0, 1)
    points = np.stack(np.broadcast_arrays(across, -(reach**2) / 170, reach), -1)
    strength = np.outer([0.6, 0.36, 0.18, 0], (0, 1, 0))[..., None] * (1, 0.85, 0.5, 0.25)
    flat = shapes.surface(points, (0, 1, 0), color=strength)
    points[..., 1] += points[..., 0]
    beam = joined([flat, shapes.surface(points * (0, 1, 1), (0, 1, 0), color=strength)])
    return joined([beam, beam.moved(pose(yaw=180))]), Material(
        is_translucent=True, is_two_sided=True
    )
