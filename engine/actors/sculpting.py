"""Sculpting in smooth blobs. A shape is a function giving each point's distance from its skin."""

from collections.abc import Callable

import numpy as np

from effects.easing import smoothstep
from engine.core.baking import baked
from engine.render.mesh import NORMAL, POSITION, Material, Mesh, Texture
from engine.render.painting import blend, light, plane, rgb
from engine.render.shapes import cross, directions, grid_normals, grid_uv, revolved, surface
from engine.render.space import Array, Vector, pose, unit

Shape = Callable[[Array], Array]


def ellipsoid(points: Array, centre: Vector, radii: Vector) -> Array:
    """Return each point's rough distance from an ellipsoid."""
    scaled = (points - centre) / radii
    return (np.sqrt((scaled * scaled).sum(-1)) - 1) * np.min(radii)


def smooth_union(softness: float, *distances: Array) -> Array:
    """Return the distances from the shapes joined, with the creases between them filled."""
    return -softness * np.log(sum(np.exp(-each / softness) for each in distances))


def mirrored(points: Array) -> Array:
    """Return the points with x made positive, so that a right half also makes the left."""
    return np.concatenate([abs(points[..., :1]), points[..., 1:]], -1)


def cast_rays(shape: Shape, starts: Vector, rays: Array, length: float) -> Array:
    """Return where rays that start inside the shape leave it."""
    inside, step = np.zeros((*np.broadcast(starts, rays).shape[:-1], 1)), length
    for _ in range(14):
        step /= 2
        inside += step * (shape(starts + rays * (inside + step)) < 0)[..., None]
    return starts + rays * inside


def _crowded_uv(rings: int, sides: int, crowding: float) -> Array:
    """Return a grid of texture coordinates that is denser toward its middle, which is the front."""
    off_middle = 2 * grid_uv(rings + 1, sides + 1) - 1
    return 0.5 + off_middle * (1 - crowding + crowding * off_middle**2) / 2


@baked
def _skin(shape: Shape, rings: int, sides: int, centre: Vector, crowding: float) -> Array:
    u, v = np.moveaxis(_crowded_uv(rings, sides, crowding) * (2 * np.pi, np.pi), -1, 0)
    rays = np.stack([-np.sin(v) * np.sin(u), np.cos(v), -np.sin(v) * np.cos(u)], -1)
    points = cast_rays(shape, centre, rays, 8.0)
    slopes = [shape(points + nudge) - shape(points - nudge) for nudge in np.identity(3) * 0.06]
    return np.stack([points, unit(np.stack(slopes, -1))])


def sculpted(
    shape: Shape, rings: int, sides: int, centre: Vector = (0, 0, 0), crowding: float = 0.0
) -> Mesh:
    """Return the skin of a shape that is wholly in sight from `centre`.

    Both counts must be even, so that its draft can take every other. `crowding`, from 0 to 1,
    spends more of the grid on the front, for a snout.
    """
    points, normals = _skin(shape, rings, sides, centre, crowding)
    return _with_draft(points, normals, _crowded_uv(rings, sides, crowding))


def _with_draft(points: Array, normals: Array, uv: Array) -> Mesh:
    """Return a surface whose draft has every other row and column, where it can spare them."""
    rows, columns = (slice(None, None, 2 if n > 8 and n % 2 else 1) for n in points.shape[:2])
    draft = surface(points[rows, columns], normals[rows, columns], uv[rows, columns])
    return surface(points, normals, uv).with_draft(draft)


def texels(shape: Shape, rows: int, columns: int, centre: Vector = (0, 0, 0)) -> Array:
    """Return each texel's x, y and z on the skin, so that a coat is painted in three dimensions."""
    # The skin is smooth, so one ray serves a block of texels, in a sixteenth of the time.
    coarse = cast_rays(shape, centre, directions(rows // 4, columns // 4), 8.0).astype(np.float32)
    shares = (np.arange(4, dtype=np.float32)[:, None, None] + 0.5) / 4
    for _ in range(2):
        between = coarse[:-1, None] + np.diff(coarse, axis=0)[:, None] * shares
        coarse = between.reshape(-1, *coarse.shape[1:]).swapaxes(0, 1)
    return np.ascontiguousarray(np.moveaxis(coarse, -1, 0))


def blade(
    size: tuple[float, float, float],
    grid: tuple[int, int] = (8, 8),
    *,
    widest: float = 0.5,
    point: float = 0.6,
    root: float = 0.0,
    cup: float = 0.0,
    curl: float = 0.0,
    paint: tuple[float, float] = (0, 1),
) -> Mesh:
    """Return an ear, a feather or a petal that grows up from the origin and faces +z.

    `size` is its half-width, length and half-thickness. It is widest that share of the way up, and
    `root` times as wide at the bottom. A `point` of 0.5 is round, and 1 is sharp. `cup` presses its
    front in, and `curl` brings its edges forward. `paint` is v at the tip and at the root, and
    the front is at u = 0.5.
    """
    (width, length, thickness), (rows, sides) = size, grid
    up = (1 + np.cos(np.linspace(0, np.pi, rows + 1))) / 2
    above, below = np.maximum(up - widest, 0) / (1 - widest), np.maximum(1 - up / widest, 0)
    outline = np.maximum(1 - above**2, 0) ** point * np.sqrt(1 - (1 - root**2) * below**2)
    x, y, z = np.moveaxis(revolved(np.stack([outline, up], -1), sides), -1, 0)
    front = np.maximum(z, 0) / np.maximum(outline, 1e-6)[:, None]
    depth = thickness * z - cup * front**2 * z + curl * x * x
    uv = np.stack([grid_uv(rows + 1, sides + 1)[..., 0], np.interp(1 - y, (0, 1), paint)], -1)
    points = np.stack([width * x, length * y, depth], -1)
    return _with_draft(points, grid_normals(points), uv)


def bent(mesh: Mesh, handles: Vector, across: Vector, width: float = 1.0) -> Mesh:
    """Return the mesh with its y axis laid along a Bezier curve, and its x toward `across`."""
    x, y, z = mesh.vertices[:, POSITION].T[..., None]
    t = y / y.max()
    first, second, third, last = np.asarray(handles, float)
    early = first + t * (2 * (second - first) + t * (third - 2 * second + first))
    late = second + t * (2 * (third - second) + t * (last - 2 * third + second))
    along = unit(late - early)
    front = unit(cross(np.asarray(across, float), along))
    side, normals = cross(along, front), mesh.vertices[:, NORMAL].T[..., None]
    vertices = mesh.vertices.copy()
    vertices[:, POSITION] = early + t * (late - early) + width * x * side + z * front
    vertices[:, NORMAL] = normals[0] * side + normals[1] * along + normals[2] * front
    return Mesh(vertices, mesh.triangles)


def draped(shape: Shape, axis_z: float, top: float, hem: Array, thickness: float) -> Mesh:
    """Return a cloth that hugs a body from `top` to the heights of `hem`, back first."""
    down = np.array([0, 0.2, 0.4, 0.6, 0.8, 0.97, 1])[:, None]
    lift = thickness * np.array([1, 1, 1, 1, 1, 1, 0])[:, None]
    y = top + (hem - top) * down
    starts = np.stack([0 * y, y, 0 * y + axis_z], -1)
    rays = revolved([(1, 0)], len(hem) - 1)
    points = cast_rays(lambda points: shape(points) - lift, starts, rays, 8.0)
    return surface(points, uv=np.stack([grid_uv(*y.shape)[..., 0], down + 0 * y], -1))


def pair(right: Mesh) -> dict[int, Mesh]:
    """Return a mesh for each side: -1 is its mirror image."""
    return {1: right, -1: right.moved(pose(scale=(-1, 1, 1)))}


def zigzag(along: Array) -> Array:
    """Return a wave of sharp teeth, from 0 to 1 and back once in each unit, for an edge of fur."""
    return abs(2 * (along % 1) - 1)


def spot(x: Array, y: Array, centre: tuple[float, float], radii: tuple[float, float]) -> Array:
    """Return a distance that is 0 at the centre of an ellipse and 1 on its rim."""
    return np.hypot((x - centre[0]) / radii[0], (y - centre[1]) / radii[1])


def blushed(color: Array, cheeks: Array, z: Array, strength: float) -> Array:
    """Return a face's paint with pink on the front, inside the `spot` of its cheeks."""
    return blend(
        color, rgb("f79a9c"), strength * smoothstep(0.2, 1, z) * smoothstep(1, 0.3, cheeks)
    )


def swatch(size: int) -> Array:
    """Return the u and v, from 0 to 1, of each texel of a square texture."""
    return (np.array(plane(size)) + 1) / 2


def vinyl() -> Texture:
    return light(ambient=0.72, gloss=0.17, sharpness=30, rim=0.22)


def coated(paint: Array | Callable[[], Array]) -> Material:
    """Return a coat's finish, from its pixels or from the `@baked` function that paints them."""
    if callable(paint):
        paint()  # Now, so that the frame which first shows it need only read it.
    return Material(Texture(paint), vinyl())


def plain() -> Material:
    """Return the finish of a coat, for a mesh that has its colours in its vertices."""
    return Material(light=vinyl())


def shiny() -> Material:
    return Material(light=light(ambient=0.6, gloss=0.6))
