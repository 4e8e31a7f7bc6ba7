"""The ground and the sea as one skin, cut into patches, with each cover laid over the last."""

from dataclasses import dataclass
from functools import cached_property
from itertools import product

import numpy as np

from effects.easing import smoothstep
from engine.core.baking import baked
from engine.planet import sphere
from engine.planet.landscape import COVERS
from engine.planet.sphere import RADIUS, Array
from engine.planet.terrain import CELLS, grid_places, noise
from engine.planet.view import grain
from engine.planet.view.palettes import PALETTES
from engine.planet.world import DECK_RADIUS, World, forest_density
from engine.render import shapes
from engine.render.mesh import Mesh
from engine.render.painting import blend, rgb
from engine.render.space import unit

PATCH = 12  # Cells along a patch's side.
PATCHES = list(product(range(6), range(0, CELLS, PATCH), range(0, CELLS, PATCH)))
MIDDLES = np.array([grid_places()[f, r + PATCH // 2, c + PATCH // 2] for f, r, c in PATCHES])
TRIANGLES = shapes.grid_triangles(PATCH + 1, PATCH + 1)
UV = shapes.grid_uv(PATCH + 1, PATCH + 1).reshape(-1, 2)
EDGE_WIDTH = 2.0  # The distance across a cover's edge in which its alpha goes from 0 to 1.


def _spread(points: Array) -> Array:
    """Return a patch's texture coordinates, spaced by distance so that slopes do not stretch.

    They run from 0 to 1, and are a half in the middle row and column.
    """
    grid, shares = points.reshape(PATCH + 1, PATCH + 1, 3), []
    for lines in (grid, grid.swapaxes(0, 1)):
        steps = np.linalg.norm(np.diff(lines, axis=1), axis=-1).reshape(len(lines), 2, -1)
        steps /= 2 * steps.sum(2, keepdims=True)
        shares.append(np.c_[np.zeros(len(lines)), steps.reshape(len(lines), -1).cumsum(1)])
    return np.dstack([shares[0], shares[1].T]).reshape(-1, 2)


def _rounded(values: Array) -> Array:
    """Return the faces blurred a little. Their borders blur only lengthwise, and so still meet."""
    for _ in range(2):
        values = values.swapaxes(1, 2).copy()
        values[:, 1:-1] = (values[:, :-2] + 2 * values[:, 1:-1] + values[:, 2:]) / 4
    return values


@dataclass(frozen=True, eq=False)
class Patch:
    """A square of the ground. Each array has a row for each of its vertices."""

    number: int
    places: Array
    points: Array
    normals: Array
    covers: Array  # How far within each of COVERS.
    colors: Array  # Of each of COVERS.
    mottle: Array  # Noise, in blotches a few paces wide.

    def meshes(self) -> tuple[Mesh, Mesh]:
        """Return the ground where one cover lies alone, and the layers where covers meet."""
        corners, reach = self.covers[TRIANGLES], grain.WANDER * EDGE_WIDTH + 0.04
        is_whole = corners.min(1) > reach
        uppermost = len(COVERS) - 1 - is_whole[:, ::-1].argmax(1)
        shows = (corners.max(1) > -reach) & (np.arange(len(COVERS)) >= uppermost[:, None])
        layers, cells = np.nonzero(shows.T)
        alpha = (0.5 + self.covers / EDGE_WIDTH).clip(0, 1)
        colors = np.dstack([self.colors, alpha]).swapaxes(0, 1)
        points = np.broadcast_to(self.points, (len(COVERS), *self.points.shape))
        triangles = TRIANGLES[cells] + len(self.points) * layers[:, None]
        whole = Mesh.of(
            points, triangles, self.normals, grain.tile_uvs(_spread(self.points)), colors
        )
        is_alone = shows.sum(1)[cells] == 1
        return whole.part(is_alone), whole.part(~is_alone)

    def sample(self, random: "np.random.Generator", count: int, *layers: Array) -> list[Array]:
        """Return the values of `layers` at so many random spots."""
        corners = TRIANGLES[random.integers(len(TRIANGLES), size=count)]
        weights = random.dirichlet((1, 1, 1), count)
        return [np.einsum("sc,sc...->s...", weights, layer[corners]) for layer in layers]


@baked
def _noises(seed: int) -> tuple[Array, Array]:
    """Return the mottle at each place of the grid, and the forest's density."""
    return noise(grid_places(), 7, seed * 16 + 8), forest_density(seed, grid_places())


class Ground:
    def __init__(self, world: World) -> None:
        self._world = world
        self._points = grid_places() * (RADIUS + world.terrain.heights.clip(0))[..., None]
        self._mottle, self._forest = _noises(world.seed)
        self._covers = np.stack([world.covers[cover].heights for cover in COVERS], -1)
        water = self._covers[..., -1]
        water[:] = np.minimum(water, _rounded(water))  # Which takes the corners off ponds.

    @cached_property
    def probes(self) -> Array:
        """Sixteen points of each patch, by which to judge whether it is in sight."""
        step = PATCH // 3
        spans = (
            np.s_[f, r : r + PATCH + 1 : step, c : c + PATCH + 1 : step] for f, r, c in PATCHES
        )
        return np.array([self._points[span].reshape(-1, 3) for span in spans])

    @cached_property
    def _normals(self) -> Array:
        return unit(shapes.cross(*np.gradient(self._points, axis=(1, 2))))

    @cached_property
    def _colors(self) -> Array:
        world, places, mottle = self._world, grid_places(), self._mottle
        palette, heights = PALETTES[world.climate.name], world.terrain.heights
        open_land, wooded, sunny = map(rgb, palette.grass)
        forest = smoothstep(-0.6, 0.8, self._forest + 0.3 * mottle)
        grass = blend(blend(open_land, wooded, forest), sunny, 0.7 * smoothstep(0.3, 1.6, mottle))
        blotches = smoothstep(-1.5, 1.2, mottle)
        sand = blend(rgb(palette.sand[0]), rgb(palette.sand[1]), blotches)
        rock = blend(rgb(palette.rock[0]), rgb(palette.rock[1]), 0.3 + 0.6 * blotches)
        snow = blend(rgb("eaf1ff"), rgb("ffffff"), blotches)
        path = rgb(palette.path) * (0.95 + 0.07 * blotches[..., None])
        path = blend(path, rgb("d3e0ff"), smoothstep(-1.5, 0.5, world.covers["snow"].heights))
        deep, middling, shallow = map(rgb, palette.water)
        water = blend(deep, middling, smoothstep(-2.6, -0.5, heights + 0.12 * mottle))
        water = blend(water, shallow, smoothstep(-0.75, 0.05, heights))
        decks = sphere.distance(places, np.array([table.place for table in world.tables]).T)
        shade = smoothstep(DECK_RADIUS + 1.0, DECK_RADIUS - 0.4, decks.min(-1))
        colors = np.stack([sand, grass, rock, snow, path, water], -2)
        return colors * (1 - shade[..., None, None] * (0.4, 0.34, 0.22))

    def patch(self, number: int) -> Patch:
        face, row, column = PATCHES[number]
        window = np.s_[face, row : row + PATCH + 1, column : column + PATCH + 1]
        layers = (
            grid_places(),
            self._points,
            self._normals,
            self._covers,
            self._colors,
            self._mottle,
        )
        return Patch(number, *(each[window].reshape(-1, *each.shape[3:]) for each in layers))
