"""Eyes and lids: thin patches that hug a head, cut anew for each expression."""

from dataclasses import dataclass
from functools import cache, cached_property, partial

import numpy as np

from effects.easing import smoothstep
from engine.actors.pose import Pose, stepped
from engine.actors.sculpting import Shape, cast_rays, spot
from engine.core.baking import baked
from engine.core.scene_cache import scene_cache
from engine.render.mesh import Material, Mesh, Texture, both_sides, joined
from engine.render.painting import blend, mask, pixels, plane, rgb
from engine.render.shapes import decals, painted, surface, tube
from engine.render.space import Array, Vector, pose

ACROSS = -np.cos(np.linspace(0, np.pi, 15))  # From the nose outward, closer at the corners.
RIM = np.sqrt(1 - ACROSS**2)
IRIS_SHARE = 0.72  # Of its texture's radius, which leaves it room to look about.
CHARGES = 5  # Steps of a host's iris, from its own colour to its beam's.
RUBY = "ff0d0a"  # A beam's colour, unless another is given.
INK = Material(is_translucent=True)  # Translucent only so that it is drawn after any glow.
_MAP_STEP, _MAP_BOTTOM = 0.02, -2.2

Part = tuple[Mesh, Material]


@scene_cache(maxsize=6)
@baked
def _depth_map(head: Shape) -> Array:
    """Return how far forward the right half of the face is, seen from the front."""
    y, x = np.mgrid[_MAP_BOTTOM:1.6:_MAP_STEP, 0:2.8:_MAP_STEP]
    return cast_rays(head, np.stack([x, y, 0 * x + 0.8], -1), np.array([0, 0, 1.0]), 4.0)[..., 2]


def _paint_iris(bright: Array, deep: Array, pupil_width: float, pupil: Array) -> Array:
    x, y = (axis / IRIS_SHARE for axis in plane(160))
    radius = np.hypot(x, y)
    color = blend(deep, bright, smoothstep(-0.5, 0.85, y) + 0.05 * np.sin(np.arctan2(x, y) * 23))
    color = blend(color, deep * 0.35, smoothstep(0.85, 1.0, radius))
    color = blend(color, pupil, smoothstep(1.04, 0.96, spot(x, y, (0, -0.04), (pupil_width, 0.68))))
    return pixels(blend(color, rgb("fffaf2"), smoothstep(1.04, 1.09, radius)))


@baked
def _charged_iris(bright: str, deep: str, pupil_width: float, charge: int, beam: str) -> Array:
    heat = charge / (CHARGES - 1)

    def heated(cool: str, warm: str, hot: str) -> Array:
        steps = np.array([rgb(cool), *np.maximum(rgb(beam), [rgb(warm), rgb(hot)])])
        return np.array([np.interp(heat, (0, 0.5, 1), channel) for channel in steps.T])

    colors = heated(bright, "6af06a", "c0f2c0"), heated(deep, "10a010", "101020")
    return _paint_iris(*colors, pupil_width - (pupil_width - 0.24) * heat**4, rgb("1d1420"))


@cache
def iris(bright: str, deep: str, pupil_width: float, charge: int = 0, beam: str = RUBY) -> Material:
    """Return an iris that has heated so many steps, toward white-hot in the colour of `beam`."""
    return Material(Texture(partial(_charged_iris, bright, deep, pupil_width, charge, beam)))


@cache
def _corona() -> Material:
    """Return a ring of light around an eye, which leaves the pupil dark."""
    radius = np.hypot(*plane(64))
    ring = smoothstep(0.26, 0.44, radius) * smoothstep(0.95, 0.4, radius) ** 2
    return Material(mask(ring), is_translucent=True)


@cache
def _glow(face: "Face", strength: float, beam: str) -> Mesh:
    hue = np.maximum(rgb(beam), (0.1, 0.85 - 0.7 * strength, 0.1))
    color = np.append(hue, 0.3) * (0.25 + 0.75 * strength)
    ring = decals((0, 0, 0), (3.5 + strength) * face.eye_radii[1], color)
    return both_sides(ring.moved(pose(face.pupils[1] + (0, 0, 0.1), yaw=22, pitch=90)))


@cache
def _gloss() -> Material:
    """Return the lid's shadow and two sparkles, which stay put while the iris moves."""
    x, y = plane(128)
    shadow = 0.4 * smoothstep(-0.1, -1.0, y)
    sparkle = smoothstep(1.1, 0.9, spot(x, y, (-0.3, -0.36), (0.26, 0.23)))
    sparkle += 0.85 * smoothstep(1.2, 0.8, spot(x, y, (0.33, 0.34), (0.11, 0.1)))
    color = blend(np.zeros(3), np.ones(3), np.minimum(1, 3 * sparkle))
    return Material(Texture(pixels(color, np.maximum(shadow, sparkle))), is_translucent=True)


@dataclass(frozen=True)
class Face:
    head: Shape
    eye_centre: tuple[float, float]
    eye_radii: tuple[float, float]
    flick: float = 0.0  # How far a lash sweeps out from the corner of each eye.

    def at(self, x: Array, y: Array, lift: float | Array) -> Array:
        """Return the points that lie `lift` in front of the skin."""
        rows, columns = (y - _MAP_BOTTOM) / _MAP_STEP + 0.5, abs(x) / _MAP_STEP + 0.5
        points = np.empty((*y.shape, 3))
        points[..., 0], points[..., 1] = x, y
        points[..., 2] = _depth_map(self.head)[rows.astype(int), columns.astype(int)] + lift
        return points

    def stroke(self, code: str, path: Array, widths: Vector | float) -> Mesh:
        """Return a raised line on the skin, through the points of `path` as seen from the front."""
        points = self.at(path[:, 0], path[:, 1], 0.025)
        return painted(code, tube(points, np.broadcast_to(widths, len(path)), 4, (0, 0, 1)))

    @cached_property
    def pupils(self) -> Array:
        x, y = self.eye_centre
        return self.at(np.array([-x, x]), np.array([y, y]), 0.15)

    def eyes(self, at: Pose, iris: Material, beam: str = RUBY) -> list[Part]:
        lids = stepped(at.left_lid, 8), stepped(at.right_lid, 8)
        glass, lines = _lids(self, lids, stepped(at.smile, 5), stepped(at.frown, 6, low=-1))
        if glass is None:
            return [(lines, INK)]
        gaze = stepped(at.gaze_right, 8, low=-1), stepped(at.gaze_down, 8, low=-1)
        glow = stepped(at.charge**2 * (1 - max(lids)), 12)
        glows = [(_glow(self, glow, beam), _corona())] if glow else []
        return [(_eyeballs(glass, *gaze), iris), (glass, _gloss()), *glows, (lines, INK)]


def _strip(face: Face, side: int, top: Array, bottom: Array, rows: int, lift: float) -> Mesh:
    """Return the grid between two curves over an eye, which is the unit circle."""
    flat = np.empty((rows, len(ACROSS), 2))
    flat[..., 0] = side * ACROSS
    flat[..., 1] = top + (bottom - top) * (np.arange(rows) / (rows - 1))[:, None]
    flat = flat[:, ::side]
    bulge = 0.1 * np.maximum(1 - (flat * flat).sum(-1), 0)
    x, y = np.moveaxis(flat * face.eye_radii + np.multiply(face.eye_centre, (side, 1)), -1, 0)
    return surface(face.at(x, y, lift + bulge), (0, 0, 1), flat * (0.5, -0.5) + 0.5)


def _lid_edges(lid: float, smile: float, frown: float) -> tuple[Array, Array]:
    """Return the heights of the upper and the lower lid, which meet when the eye is shut."""
    shut_line = -0.12 + (0.85 * smile - 0.36) * (1 - ACROSS**2)
    brow = 1.25 - 0.85 * abs(frown) + 0.55 * frown * ACROSS
    upper = np.maximum(np.minimum(RIM, brow), -RIM)
    upper = upper + (shut_line - upper) * lid
    lower = -RIM + (shut_line + RIM) * max(lid**3, 0.45 * smile)
    return upper, np.minimum(lower, upper)


def _lash(face: Face, side: int, upper: Array) -> Mesh:
    """Return a sharp stroke that grows from the outer end of the upper lid."""
    root = np.stack([ACROSS, upper], -1)[[-5, -2]] + (0, 0.04)
    tip = root[1] + face.flick * np.array([1, 0.75])
    flat = np.stack([root, (root + tip) / 2 + (0.05, -0.06), [tip, tip]], 1)
    x, y = np.moveaxis((flat * face.eye_radii + face.eye_centre)[:, ::side], -1, 0)
    return surface(face.at(side * x, y, 0.075), (0, 0, 1))


@scene_cache(maxsize=96)
def _lids(
    face: Face, lids: tuple[float, float], smile: float, frown: float
) -> tuple[Mesh | None, Mesh]:
    """Return the glassy fronts of the open parts of the eyes, and the dark lines of their lids."""
    glass, lines = [], []
    for side, lid in zip((-1, 1), lids, strict=True):
        upper, lower = _lid_edges(lid, smile, frown)
        weight = (0.035 + 0.1 * RIM**0.7) * (1 + 0.35 * ACROSS * (1 - lid))
        lines.append(_strip(face, side, upper + weight, upper - 0.03 - 0.04 * lid, 2, 0.075))
        lines.append(_strip(face, side, lower + 0.025, lower - 0.035, 2, 0.075))
        if face.flick:
            lines.append(_lash(face, side, upper))
        if lid < 1:
            glass.append(_strip(face, side, upper, lower, 5, 0.05))
    return joined(glass) if glass else None, joined(lines).tinted((*rgb("45231c"), 1))


@scene_cache(maxsize=96)
def _eyeballs(glass: Mesh, gaze_right: float, gaze_down: float) -> Mesh:
    """Return eyeballs just behind `glass`, with the irises slid toward what they look at."""
    vertices, centre = glass.vertices.copy(), (0.5 - 0.085 * gaze_right, 0.5 - 0.07 * gaze_down)
    vertices[:, :2] = (vertices[:, :2] - 0.5) * IRIS_SHARE + centre
    vertices[:, -1] -= 0.015
    return Mesh(vertices, glass.triangles)
