"""The few ways in which the planet's models are shaped and coloured."""

import numpy as np

from engine.planet.view.palettes import Ramp
from engine.render import shapes
from engine.render.mesh import COLOR, NORMAL, POSITION, Mesh
from engine.render.painting import blend, rgb
from engine.render.space import Array, Vector, pose, unit

SNOW = ("c9d8f5", "ffffff")
WEAR = 0.12  # The most that is worn off an edge of a stone.
# The corners of a leaf: how far along it each lies, and how far out.
_KITE = np.array([(0, 0.55, 1, 0.55), (0, -1, 0, 1)])[..., None]
_ROUND_LEAF = np.array([(0, 0.3, 0.7, 1, 0.7, 0.3), (0, -1, -0.85, 0, 0.85, 1)])[..., None]
# The corners of a petal: how far across it each lies, and how far from the flower's middle.
_BROAD_PETAL = (0, 0.13, 0.29, 0.43, 0.57, 0.71, 0.87), (0.4, 0.73, 0.92, 1, 1, 0.92, 0.73)
_SLIM_PETAL = (0, 0.12, 0.5, 0.88), (0.45, 0.8, 1.08, 0.8)


def graded(ramp: Ramp, mesh: Mesh, low: float, high: float, facing: float = 0.0) -> Mesh:
    """Return the mesh shaded from `low` to `high`, and lighter by `facing` where it faces up."""
    vertices = mesh.vertices.copy()
    share = (vertices[:, POSITION][:, 1] - low) / (high - low) + facing * vertices[:, NORMAL][:, 1]
    vertices[:, COLOR][:, :3] *= blend(rgb(ramp[0]), rgb(ramp[1]), share.clip(0, 1))
    return Mesh(
        vertices, mesh.triangles, mesh.draft and graded(ramp, mesh.draft, low, high, facing)
    )


def faceted(mesh: Mesh) -> Mesh:
    """Return the mesh with flat faces."""
    corners = mesh.vertices[mesh.triangles]
    a, b, c = corners[..., POSITION].swapaxes(0, 1)
    normals = unit(shapes.cross(b - a, c - a))
    corners[..., NORMAL] = normals[:, None]
    corners = corners[normals.any(1)]
    return Mesh(
        corners.reshape(-1, 12), np.arange(3 * len(corners), dtype=np.uint32).reshape(-1, 3)
    )


def _bevelled(rows: Array) -> Array:
    """Return two rows for each but the first and the last, which cut off its corner."""
    edges = np.stack([rows[:-2], rows[2:]], 1) - rows[1:-1, None]
    inner = rows[1:-1, None] + edges / (3 + np.linalg.norm(edges, axis=-1, keepdims=True) / WEAR)
    return np.concatenate([rows[:1], inner.reshape(-1, *rows.shape[1:]), rows[-1:]])


def hewn(profile: list[tuple[float, float]], sides: int, roughness: float = 0.1) -> Mesh:
    """Return a rough stone with worn edges, in the outline that a lathe would give it."""
    x, y, z = np.moveaxis(shapes.revolved(profile, sides), -1, 0)
    swell = 1 + roughness * np.sin(7 * x + 5 * y + 1) * np.cos(6 * z - 3 * y)
    lift = 0.5 * roughness * np.sin(6 * x - 4 * z)
    columns = np.stack([x * swell, y + lift, z * swell]).T
    columns = _bevelled(columns[[-2, *range(sides + 1), 1]])[1:-2]
    return trimmed(shapes.surface(_bevelled(columns.swapaxes(0, 1))))


def trimmed(mesh: Mesh) -> Mesh:
    """Return the mesh without the triangles that have no area, such as those at a ball's poles."""
    a, b, c = mesh.vertices[:, POSITION][mesh.triangles.T]
    return mesh.part(abs(shapes.cross(b - a, c - a)).sum(1) > 1e-7)


def is_buried(points: Array, lumps: Array) -> Array:
    """Return whether each point lies well within each lump, which is a middle and a radius."""
    return np.linalg.norm(points[:, None] - lumps[:, :3], axis=-1) < 0.95 * lumps[:, 3]


def exposed(mesh: Mesh, lumps: Array) -> Mesh:
    """Return the mesh without the triangles that are buried in any one of these lumps."""
    corners = is_buried(mesh.vertices[:, POSITION], lumps)[mesh.triangles]
    return mesh.part(~corners.min(1).max(1))


def two_sided(mesh: Mesh) -> Mesh:
    return Mesh(mesh.vertices, np.vstack([mesh.triangles, mesh.triangles[:, ::-1]]))


def around(mesh: Mesh, count: int, first: float = 0.0) -> list[Mesh]:
    """Return so many copies, turned evenly about the y axis."""
    return [mesh.moved(pose(yaw=first + 360 * n / count)) for n in range(count)]


def leaves(
    roots: Array, tips: Array, across: Array, normals: Vector = (0, 1, 0), *, is_round: bool = False
) -> Mesh:
    """Return a leaf from each root to its tip, as wide to either side as `across`."""
    along, out = _ROUND_LEAF if is_round else _KITE
    outlines = roots[:, None] + along * (tips - roots)[:, None] + out * across.reshape(-1, 1, 3)
    fan = np.array([(0, n, n + 1) for n in range(1, len(along) - 1)])
    triangles = fan + len(along) * np.arange(len(roots))[:, None, None]
    return Mesh.of(outlines, triangles.reshape(-1, 3), np.reshape(normals, (-1, 1, 3)))


def blossom(code: str, petals: int, radius: float) -> Mesh:
    """Return a shallow cup of petals that faces up. A few are round, and many are pointed."""
    across, out = _BROAD_PETAL if petals < 7 else _SLIM_PETAL
    turns = (np.arange(petals)[:, None] + across).ravel() * 2 * np.pi / petals
    reach = radius * np.tile(out, petals)
    rim = np.stack([reach * np.sin(turns), 0.22 * reach, reach * np.cos(turns)], -1)
    fan = [(len(rim), n, (n + 1) % len(rim)) for n in range(len(rim))]
    colors = np.ones((len(rim) + 1, 4))
    colors[:, :3] = rgb(code) ** np.append(3 - 2 * reach / radius, 3)[:, None]
    return Mesh.of(np.vstack([rim, (0, 0, 0)]), np.array(fan), color=colors)
