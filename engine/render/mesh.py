"""What a picture is made of. Each of these is immutable, and is known by its identity."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import cached_property
from itertools import product
from typing import Literal

import numpy as np

from engine.render.space import IDENTITY, Array, Vector, pose

# The columns of a vertex, in the order of OpenGL's GL_T2F_C4F_N3F_V3F.
UV, COLOR, NORMAL, POSITION = slice(0, 2), slice(2, 6), slice(6, 9), slice(9, 12)
_UNCHANGED = np.identity(12, np.float32)
_IS_NORMAL = _UNCHANGED[NORMAL].sum(0)
_CORNERS = np.array(list(product((False, True), repeat=3)))


@dataclass(frozen=True, eq=False)
class Mesh:
    """Triangles, anticlockwise from outside. Colours are premultiplied: alpha 0 adds light."""

    vertices: Array
    triangles: Array
    draft: "Mesh | None" = None  # Fewer triangles, for a moving camera with no GPU.

    @classmethod
    def of(
        cls,
        positions: Array,
        triangles: Array,
        normals: Vector = (0, 1, 0),
        uv: Vector = (0, 0),
        color: Vector = (1, 1, 1, 1),
    ) -> "Mesh":
        """Return a mesh, with the other attributes broadcast to the shape of `positions`."""
        vertices = np.empty((*positions.shape[:-1], 12), np.float32)
        vertices[..., UV], vertices[..., COLOR] = uv, color
        vertices[..., NORMAL], vertices[..., POSITION] = normals, positions
        return cls(vertices.reshape(-1, 12), np.ascontiguousarray(triangles, np.uint32))

    @cached_property
    def corners(self) -> Array:
        """The eight corners of the bounding box, with a fourth coordinate of one."""
        positions = np.ascontiguousarray(self.vertices[:, POSITION].T)
        corners = np.ones((8, 4))
        corners[:, :3] = np.where(_CORNERS, positions.max(1), positions.min(1))
        return corners

    def moved(self, matrix: Array) -> "Mesh":
        (a, b, c, x), (d, e, f, y), (g, h, i, z) = matrix[:3].tolist()
        # Normals turn by the cofactors, which are the inverse but for its size and sign.
        cofactors = [
            (e * i - f * h, c * h - b * i, b * f - c * e),
            (f * g - d * i, a * i - c * g, c * d - a * f),
            (d * h - e * g, b * g - a * h, a * e - b * d),
        ]
        is_mirrored = a * cofactors[0][0] + b * cofactors[1][0] + c * cofactors[2][0] < 0
        change = _UNCHANGED.copy()
        change[NORMAL, NORMAL], change[POSITION, POSITION] = cofactors, matrix[:3, :3].T
        vertices = self.vertices.dot(change)
        lengths = np.sqrt((vertices * vertices).dot(_IS_NORMAL)) + 1e-20
        # Column by column, since numpy is slow along rows of three.
        for column, shift in enumerate((x, y, z)):
            vertices[:, POSITION.start + column] += shift
            vertices[:, NORMAL.start + column] /= -lengths if is_mirrored else lengths
        triangles = self.triangles[:, ::-1].copy() if is_mirrored else self.triangles
        return Mesh(vertices, triangles, self.draft and self.draft.moved(matrix))

    def tinted(self, color: Vector) -> "Mesh":
        vertices = self.vertices.copy()
        vertices[:, COLOR] *= np.asarray(color, np.float32)
        return Mesh(vertices, self.triangles, self.draft and self.draft.tinted(color))

    def struck_at(self, start: Array, end: Array) -> float | None:
        """Return how far from `start` to `end` the line first meets a triangle, if it does."""
        a, b, c = self.vertices[:, POSITION][self.triangles.T]
        # Solves start + t (end - start) = a + u (b - a) + v (c - a) for every triangle at once.
        systems = np.stack([np.broadcast_to(start - end, a.shape), b - a, c - a], -1)
        solvable = abs(np.linalg.det(systems)) > 1e-9
        t, u, v = np.linalg.solve(systems[solvable], (start - a)[solvable, :, None])[..., 0].T
        hits = t[(u >= 0) & (v >= 0) & (u + v <= 1) & (t >= 0)]
        return float(hits.min()) if len(hits) else None

    def part(self, is_kept: Array) -> "Mesh":
        """Return some of the triangles, with only the vertices that they use."""
        triangles, is_used = self.triangles[is_kept], np.zeros(len(self.vertices), bool)
        is_used[triangles] = True
        return Mesh(self.vertices[is_used], (is_used.cumsum(dtype=np.uint32) - 1)[triangles])

    def with_draft(self, draft: "Mesh") -> "Mesh":
        return Mesh(self.vertices, self.triangles, draft)

    def scattered(self, offsets: Array, axes: Array | None = None) -> "Mesh":
        """Return a copy at each offset, turned if `axes` gives each its own x, y and z as rows."""
        vertices = np.repeat(self.vertices[None], len(offsets), 0)
        if axes is not None:
            for part in (NORMAL, POSITION):
                vertices[..., part] = self.vertices[:, part] @ axes
        vertices[..., POSITION] += offsets[:, None]
        starts = np.arange(len(offsets), dtype=np.uint32) * len(self.vertices)
        triangles = (self.triangles + starts[:, None, None]).reshape(-1, 3)
        draft = self.draft and self.draft.scattered(offsets, axes)
        return Mesh(vertices.reshape(-1, 12), triangles, draft)


NOTHING = Mesh.of(np.zeros((0, 3)), np.zeros((0, 3)))  # The draft of what a draft leaves out.


def joined(meshes: Iterable[Mesh]) -> Mesh:
    parts, start, triangles = list(meshes), 0, []
    for part in parts:
        triangles.append(part.triangles + start)
        start += len(part.vertices)
    draft = joined(p.draft or p for p in parts) if any(p.draft for p in parts) else None
    return Mesh(np.concatenate([p.vertices for p in parts]), np.concatenate(triangles), draft)


def both_sides(right: Mesh) -> Mesh:
    return joined([right, right.moved(pose(scale=(-1, 1, 1)))])


@dataclass(frozen=True, eq=False)
class Texture:
    # The pixels, or a function that reads or unpacks them, so that only OpenGL keeps a copy.
    source: Array | Callable[[], Array]
    repeats: bool = False
    smoothing: Literal["always", "at rest", "never"] = "at rest"
    is_broad: bool = False  # It covers much of the window, so a draft does without its mipmaps.

    @property
    def pixels(self) -> Array:
        """Rows of premultiplied RGBA bytes. Row 0 is v = 0."""
        return self.source() if callable(self.source) else self.source


@dataclass(frozen=True)
class Material:
    """Vertex colour, times `paint`, times twice `light`: a lit ball, looked up by normal."""

    paint: Texture | None = None
    light: Texture | None = None
    is_translucent: bool = False
    is_two_sided: bool = False
    is_sunlit: bool = False  # Shaded by the frame's daylight, at each vertex.
    # Shows only where the vertex's alpha exceeds the paint's, which gives a crisp, uneven edge
    # across a triangle. Neither colour is premultiplied. Where triangles coincide the last lies
    # on top, but in a draft the first, so that what it covers is never shaded.
    is_ragged: bool = False
    scroll: float = 0.0  # Added to v.
    opacity: float = 1.0  # Below 1, only the mesh's nearest surface is blended in.


@dataclass(frozen=True)
class Daylight:
    ambient: tuple[float, ...] = (1.0, 1.0, 1.0)
    sun: tuple[float, ...] = (0.0, 0.0, 0.0)
    toward_sun: tuple[float, ...] = (0.0, 1.0, 0.0)
    tint: tuple[float, ...] = (1.0, 1.0, 1.0)  # Dims what is solid and textured but not sunlit.


@dataclass(eq=False, slots=True)  # Not frozen, since that triples the time to make one.
class Item:
    """A mesh in its place. While a scene keeps handing in the same Item, it is not redrawn."""

    mesh: Mesh
    material: Material
    matrix: Array = field(default_factory=lambda: IDENTITY)


@dataclass(eq=False, slots=True)
class Overlay:
    """A flat picture over the scene, at a pixel counted from the top left."""

    picture: Texture
    left: int
    top: int


def batched(items: Iterable[Item]) -> list[Item]:
    """Return the same picture in one item for each material."""
    meshes: dict[Material, list[Mesh]] = {}
    for item in items:
        placed = item.mesh if item.matrix is IDENTITY else item.mesh.moved(item.matrix)
        meshes.setdefault(item.material, []).append(placed)
    batches = [Item(joined(parts), material) for material, parts in meshes.items()]
    # The highest solid goes first, so that what it hides need not be shaded.
    return sorted(batches, key=lambda b: 0 if b.material.is_translucent else -b.mesh.corners[-1, 1])
