"""The few ways in which the planet's models are shaped and coloured."""

import numpy as np

from engine.planet.view.palettes import Ramp
from engine.render import shapes
from engine.render.mesh import COLOR, NORMAL, POSITION, Mesh
from engine.render.painting import blend, rgb
from engine.render.space import Array, Vector, pose, unit

SNOW = ("c9d8f5", "ffffff")


def graded(ramp: Ramp, mesh: Mesh, low: float, high: float, facing: float = 0.0) -> Mesh:
    """Return the mesh shaded from `low` to `high`, and lighter by `facing` where it faces up."""
    vertices = mesh.vertices.copy()
    share = (vertices[:, POSITION][:, 1] - low) / (high - low) + facing * vertices[:, NORMAL][:, 1]
    vertices[:, COLOR][:, :3] *= blend(rgb(ramp[0]), rgb(ramp[1]), share.clip(0, 1))
    return Mesh(vertices, mesh.triangles)


def faceted(mesh: Mesh, variety: float = 0.04) -> Mesh:
    """Return the mesh with flat faces, each a slightly different shade."""
    corners = mesh.vertices[mesh.triangles]
    a, b, c = corners[..., POSITION].swapaxes(0, 1)
    normals = unit(shapes.cross(b - a, c - a))
    corners[..., NORMAL] = normals[:, None]
    corners[..., COLOR][..., :3] *= 1 + variety * np.sin(normals @ (9, 5, 7))[:, None, None]
    corners = corners[normals.any(1)]
    return Mesh(
        corners.reshape(-1, 12), np.arange(3 * len(corners), dtype=np.uint32).reshape(-1, 3)
    )


def hewn(profile: list[tuple[float, float]], sides: int, roughness: float = 0.1) -> Mesh:
    """Return a rough stone, with the outline that a lathe would give it."""
    points = shapes.revolved(profile, sides)
    x, y, z = np.moveaxis(points, -1, 0)
    swell = 1 + roughness * np.sin(7 * x + 5 * y + 1) * np.cos(6 * z - 3 * y)
    lift = 0.5 * roughness * np.sin(6 * x - 4 * z)
    return faceted(shapes.surface(np.stack([x * swell, y + lift, z * swell], -1), (0, 1, 0)))


def two_sided(mesh: Mesh) -> Mesh:
    return Mesh(mesh.vertices, np.vstack([mesh.triangles, mesh.triangles[:, ::-1]]))


def around(mesh: Mesh, count: int, first: float = 0.0) -> list[Mesh]:
    """Return so many copies, turned evenly about the y axis."""
    return [mesh.moved(pose(yaw=first + 360 * n / count)) for n in range(count)]


def leaves(roots: Array, tips: Array, across: Array, normals: Vector = (0, 1, 0)) -> Mesh:
    """Return a kite from each root to its tip, as wide to either side as `across`."""
    middles = roots + 0.55 * (tips - roots)
    mesh = shapes.quads(np.stack([roots, middles - across, tips, middles + across], 1))
    mesh.vertices.reshape(-1, 4, 12)[..., NORMAL] = np.reshape(normals, (-1, 1, 3))
    return mesh


def blossom(code: str, petals: int, radius: float) -> Mesh:
    """Return a shallow cup of round petals that faces up, and is deeper in colour at its heart."""
    turns = (np.arange(petals)[:, None] + (0, 0.18, 0.5, 0.82)).ravel() * 2 * np.pi / petals
    reach = radius * np.tile([0.5, 0.87, 1, 0.87], petals)
    rim = np.stack([reach * np.sin(turns), 0.22 * reach, reach * np.cos(turns)], -1)
    fan = [(len(rim), n, (n + 1) % len(rim)) for n in range(len(rim))]
    colors = np.ones((len(rim) + 1, 4))
    colors[:, :3] = rgb(code) ** np.append(3 - 2 * reach / radius, 3)[:, None]
    return Mesh.of(np.vstack([rim, (0, 0, 0)]), np.array(fan), color=colors)
