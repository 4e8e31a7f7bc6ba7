"""Meshes from simple descriptions. Nearly all of them are a bent grid."""

from collections.abc import Sequence
from functools import cache

import numpy as np

from engine.render.mesh import Mesh, joined
from engine.render.painting import rgb
from engine.render.space import Array, Vector, pose, unit

QUAD_UV = np.array([(0, 0), (0, 1), (1, 1), (1, 0)], np.float32)
_FLAT_QUAD = np.array([(-1, 0, -1), (-1, 0, 1), (1, 0, 1), (1, 0, -1)]) / 2


def cross(a: Array, b: Array) -> Array:
    """Return the cross product. np.cross is slow on small arrays, and limbs bend every frame."""
    ahead, behind = [1, 2, 0], [2, 0, 1]
    return a.take(ahead, -1) * b.take(behind, -1) - a.take(behind, -1) * b.take(ahead, -1)


@cache
def grid_triangles(rows: int, columns: int) -> Array:
    """Return a grid's triangles, facing a viewer for whom rows run down and columns run right."""
    index = np.arange(rows * columns, dtype=np.uint32).reshape(rows, columns)
    a, b, c, d = index[:-1, :-1], index[1:, :-1], index[1:, 1:], index[:-1, 1:]
    return np.stack([a, b, c, a, c, d], -1).reshape(-1, 3)


@cache
def grid_uv(rows: int, columns: int) -> Array:
    return np.stack(np.meshgrid(np.linspace(0, 1, columns), np.linspace(0, 1, rows)), -1)


@cache
def _circle(sides: int) -> tuple[Array, Array]:
    """Return a circle's points, starting and ending at the back, where a seam is least seen."""
    angles = np.linspace(-np.pi, np.pi, sides + 1)
    return np.sin(angles), np.cos(angles)


def grid_normals(points: Array) -> Array:
    """Return normals that are smooth across a seam or a pole, where grid points coincide."""
    flat, triangles = points.reshape(-1, 3), grid_triangles(*points.shape[:2])
    known: dict[bytes, int] = {}
    places = np.array([known.setdefault(row.tobytes(), len(known)) for row in flat.round(4) + 0.0])
    a, b, c = flat[triangles.T]
    sums = np.zeros_like(flat)
    np.add.at(sums, places[triangles], cross(b - a, c - a)[:, None])
    return unit(sums[places]).reshape(points.shape)


def surface(
    points: Array,
    normals: Vector | None = None,
    uv: Vector | None = None,
    color: Vector = (1, 1, 1, 1),
) -> Mesh:
    rows, columns = points.shape[:2]
    normals = grid_normals(points) if normals is None else normals
    uv = grid_uv(rows, columns) if uv is None else uv
    return Mesh.of(points, grid_triangles(rows, columns), normals, uv, color)


def revolved(profile: Sequence[Vector] | Array, sides: int) -> Array:
    """Return the grid swept about the y axis by (radius, height) pairs, from the top down."""
    radius, height = np.asarray(profile, float).T[..., None]
    sine, cosine = _circle(sides)
    return np.stack([radius * sine, height + 0 * sine, radius * cosine], -1)


def lathe(profile: Sequence[Vector] | Array, sides: int) -> Mesh:
    slope = unit(np.gradient(np.asarray(profile, float), axis=0))
    outward = np.stack([-slope[:, 1], slope[:, 0]], -1)
    on_axis = np.asarray(profile)[:, 0] < 1e-6
    outward[on_axis] = np.sign(outward[on_axis]) * (0, 1)
    return surface(revolved(profile, sides), revolved(outward, sides))


def polygon_triangles(count: int) -> Array:
    """Return the triangles of a convex polygon with so many corners, each as broad as it can be.

    In software a triangle costs more by its edges than by its area, and a fan is all edges.
    """
    corners, triangles = list(range(count)), list[tuple[int, int, int]]()
    while len(corners) > 2:
        closed = [*corners, corners[0]]
        triangles += zip(closed[::2], closed[1::2], closed[2::2], strict=False)
        corners = corners[::2]
    return np.array(triangles, np.uint32)


def directions(rings: int, sides: int) -> Array:
    """Return points on the unit sphere, from its top to its bottom."""
    angles = np.linspace(0, np.pi, rings + 1)
    return revolved(np.stack([np.sin(angles), np.cos(angles)], -1), sides)


def ball(rings: int = 10, sides: int = 16) -> Mesh:
    points = directions(rings, sides)
    return surface(points, points)


def egg(
    at: Vector, radii: tuple[float, float, float], *, pitch: float = 0, roll: float = 0
) -> Mesh:
    return _egg(is_large=max(radii) > 0.2).moved(pose(at, pitch=pitch, roll=roll, scale=radii))


@cache
def _egg(*, is_large: bool) -> Mesh:
    return ball(8, 14).with_draft(ball(5, 8)) if is_large else ball(4, 8).with_draft(ball(3, 5))


def painted(code: str, *meshes: Mesh) -> Mesh:
    return joined(meshes).tinted((*rgb(code), 1))


def ring(radius: float, thickness: float, sides: int = 32, rings: int = 8) -> Mesh:
    sine, cosine = _circle(rings)
    outward = np.stack([cosine, -sine], -1)
    return surface(revolved(outward * thickness + (radius, 0), sides), revolved(outward, sides))


def tube(path: Array, radii: Array, sides: int, across: Vector = (1, 0, 0)) -> Mesh:
    """Return a round limb along `path`, which must never run parallel to `across`."""
    along = np.empty_like(path)
    along[1:-1], along[0], along[-1] = path[2:] - path[:-2], path[1] - path[0], path[-1] - path[-2]
    along = unit(along)
    first = unit(cross(along, np.asarray(across)))
    sine, cosine = _circle(sides)
    outward = first[:, None] * cosine[:, None] + cross(first, along)[:, None] * sine[:, None]
    points = path[:, None] + outward * radii[:, None, None]
    if radii[-1] == 0:  # A rounded tip, toward which the normals lean.
        lean = np.sqrt(1 - (radii[-5:] / radii[-5]) ** 2)[:, None, None]
        outward[-5:] = outward[-5:] * np.sqrt(1 - lean**2) + along[-5:, None] * lean
    return surface(points, outward)


@cache
def _bezier_weights(steps: int) -> Array:
    t = np.linspace(0, 1, steps)[:, None]
    return np.hstack([(1 - t) ** 3, 3 * t * (1 - t) ** 2, 3 * t * t * (1 - t), t**3])


def curve(handles: Sequence[Vector] | Array, steps: int) -> Array:
    """Return points along the cubic Bezier curve with these four handles."""
    return _bezier_weights(steps) @ np.asarray(handles, float)


@cache
def _quad_triangles(count: int) -> Array:
    starts = 4 * np.arange(count, dtype=np.uint32)[:, None]
    return (starts + np.array([0, 1, 2, 0, 2, 3], np.uint32)).reshape(-1, 3)


def quads(corners: Array, color: Vector = (1, 1, 1, 1), uv: Array = QUAD_UV) -> Mesh:
    """Return quads from `corners`, which is (count, 4, 3). `color` is one for all, or one each."""
    colors = np.asarray(color, np.float32).reshape(-1, 1, 4)
    return Mesh.of(corners, _quad_triangles(len(corners)), uv=uv, color=colors)


def decals(centres: Vector, widths: float | Array, color: Vector = (1, 1, 1, 1)) -> Mesh:
    """Return squares that lie flat and face up."""
    corners = np.reshape(centres, (-1, 1, 3)) + _FLAT_QUAD * np.reshape(widths, (-1, 1, 1))
    return quads(corners, color)


def cropped(squares: Mesh, across: float, down: float) -> Mesh:
    """Return quads whose draft is only so much of each, about its middle, where the ink is."""
    corners = squares.vertices.reshape(-1, 4, 12).copy()
    for share, opposite in ((across, [3, 2, 1, 0]), (down, [1, 0, 3, 2])):
        corners += (corners[:, opposite] - corners) * (1 - share) / 2
    return squares.with_draft(Mesh(corners.reshape(-1, 12), squares.triangles))


def strokes(starts: Array, ends: Array, width: float, color: Vector) -> Mesh:
    """Return flat bands from point to point. u runs across each, and v along it."""
    side = unit(cross(np.array([0.0, 1.0, 0.0]), ends - starts)) * width / 2
    return quads(np.stack([starts - side, ends - side, ends + side, starts + side], 1), color)


def prism(bottom: Vector, top: Vector, low: float, high: float) -> Mesh:
    """Return a flat-faced solid between two convex outlines of (x, z), anticlockwise from above."""
    under = np.insert(np.array(bottom, float), 1, low, 1)
    over = np.insert(np.array(top, float), 1, high, 1)
    count = len(under)
    fan = [(0, corner, corner + 1) for corner in range(1, count - 1)]
    faces = [*over[fan], *under[fan][:, ::-1]]
    for this in range(count):
        after = (this + 1) % count
        faces += [(over[this], under[this], under[after]), (over[this], under[after], over[after])]
    corners = np.array(faces)
    normals = cross(corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0])
    has_area = (normals * normals).sum(1) > 1e-12
    triangles = np.arange(3 * has_area.sum()).reshape(-1, 3)
    return Mesh.of(corners[has_area], triangles, unit(normals[has_area])[:, None])


def block(width: float, depth: float, low: float, high: float, taper: float = 1.0) -> Mesh:
    outline = _FLAT_QUAD[:, ::2] * (width, depth)
    return prism(outline, outline * taper, low, high)


def slab(width: float, depth: float, height: float, bevel: float) -> Mesh:
    """Return the four walls and bevelled rim of a box whose top, not included, is at y = 0."""
    steps = [(bevel, 0), (bevel * 0.3, -bevel * 0.3), (0, -bevel), (0, -height)]
    normals = unit(np.array([(0, 1, 0.05), (0, 1, 1), (0, 0.1, 1), (0, 0, 1)]))[:, None]
    drop = np.array([-y for _, y in steps])[:, None] / width
    walls = []
    for side, (along, out) in enumerate([(width, depth), (depth, width)] * 2):
        rows = [[(x * (along / 2 - i), y, out / 2 - i) for x in (-1, 1)] for i, y in steps]
        uv = np.stack(np.broadcast_arrays(drop + side / 4, np.array([0.0, 1.0])), -1)
        points, few = np.array(rows), [0, 2, 3]
        wall = surface(points, normals, uv).with_draft(surface(points[few], normals[few], uv[few]))
        walls.append(wall.moved(pose(yaw=90 * side)))
    return joined(walls)
