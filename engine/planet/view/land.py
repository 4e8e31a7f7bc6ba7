"""The planet's ground, sea and props, in patches. Only those in sight are made or drawn."""

from collections import defaultdict
from functools import cache, cached_property, lru_cache
from itertools import product

import numpy as np

from effects.easing import smoothstep
from engine.planet import sphere
from engine.planet.sphere import RADIUS, Array
from engine.planet.terrain import CELLS, grid_places, noise
from engine.planet.view import models
from engine.planet.world import DECK_RADIUS, Prop, World, forest_density
from engine.render import shapes
from engine.render.camera import Camera
from engine.render.mesh import Item, Material, Mesh, joined
from engine.render.painting import blend, rgb
from engine.render.space import unit

BEACH, SNOW_LINE = 0.45, 5.9
PATCH = 12  # Cells along a patch's side.
PATCH_RADIUS = 10.5  # Of a ball around its middle that holds it, and its trees.
TUFTS, TUFT_RANGE = 120, 24.0
SPARE_PATCHES = 8
FOAM = rgb("f4fbea")
SUNLIT = Material(is_sunlit=True)
FADED = Material(is_translucent=True, is_sunlit=True)
_PATCHES = list(product(range(6), range(0, CELLS, PATCH), range(0, CELLS, PATCH)))
_MIDDLES = np.array([grid_places()[f, r + PATCH // 2, c + PATCH // 2] for f, r, c in _PATCHES])


def _opaque(colors: Array) -> Array:
    return np.concatenate([colors, np.ones((*colors.shape[:-1], 1))], -1)


class Land:
    def __init__(self, world: World) -> None:
        self.world = world
        self._props: defaultdict[int, list[Prop]] = defaultdict(list)
        drawn = [
            prop for prop in world.props if prop.kind in {*models.TALL_PROPS, "rock", "lantern"}
        ]
        patches = (_places(drawn) @ _MIDDLES.T).argmax(1).tolist()
        for prop, patch in zip(drawn, patches, strict=True):
            self._props[patch].append(prop)
        self._tall = [prop for prop in drawn if prop.kind in models.TALL_PROPS]
        self._tall_places = _places(self._tall)
        heights = [world.terrain.height(middle) for middle in _MIDDLES]
        self._centres = _MIDDLES * (RADIUS + 1.5 + np.maximum(heights, 0))[:, None]
        self._patches: dict[tuple[int, frozenset[Prop], bool], Item] = {}
        self._ground = cache(self._make_ground)
        self._prop_mesh = lru_cache(32)(self._place_prop)
        self._faded_prop = lru_cache(8)(self._make_faded_prop)

    def frame_of(self, prop: Prop) -> Array:
        site = prop.site
        radius = RADIUS + self.world.terrain.height(site.place)
        return sphere.frame(
            site.place, site.heading, radius, prop.size * (2.3 if prop.kind == "pyramid" else 1)
        )

    def _place_prop(self, prop: Prop) -> Mesh:
        mesh = models.prop(prop.kind).moved(self.frame_of(prop))
        if prop.kind in ("oak", "pine"):  # No two are quite the same green.
            return mesh.tinted((*(0.9 + 0.1 * np.sin(prop.size * np.array([310, 170, 230]))), 1))
        return mesh

    def _make_faded_prop(self, prop: Prop) -> Item:
        return Item(self._prop_mesh(prop).tinted(4 * (0.13,)), FADED)

    @cached_property
    def _paint(self) -> tuple[Array, Array]:
        """Return the normal and the colour of the land at each of the grid's places."""
        places, heights, seed = grid_places(), self.world.terrain.heights, self.world.seed * 16
        points = places * (RADIUS + heights)[..., None]
        normals = unit(shapes.cross(np.gradient(points, axis=1), np.gradient(points, axis=2)))
        steepness, mottle = 1 - (normals * places).sum(-1), noise(places, 9, seed + 7)
        forest = smoothstep(-0.5, 0.9, forest_density(self.world.seed, places) + 0.3 * mottle)
        color = blend(rgb("86c455"), rgb("4c9e50"), forest)
        color = blend(color, rgb("b3d160"), smoothstep(0.6, 1.8, mottle) * 0.6)
        rock = smoothstep(4.55, 5.2, heights + 2.0 * (steepness - 0.1).clip(0))
        snow = smoothstep(SNOW_LINE - 0.45, SNOW_LINE - 0.25, heights + 0.25 * mottle)
        color = blend(blend(color, rgb("9a94a6"), rock), rgb("f6fbff"), snow)
        color = color * (1 + 0.035 * noise(places, 22, seed + 8))[..., None]
        sand = smoothstep(BEACH + 0.5, BEACH - 0.3, heights + 0.07 * mottle)
        color = blend(color, rgb("f5e2a8"), sand)
        # Land and sea meet in the same foam, which hides the straight edges of their triangles.
        return normals, blend(color, FOAM, smoothstep(0.3, -0.1, heights))

    def _make_ground(self, patch: int) -> Mesh:
        face, row, column = _PATCHES[patch]
        window = (face, slice(row, row + PATCH + 1), slice(column, column + PATCH + 1))
        places, heights = grid_places()[window], self.world.terrain.heights[window]
        normals, color = (layer[window] for layer in self._paint)
        tall = self._tall_places
        trees = tall[sphere.distance(tall, _MIDDLES[patch]) < PATCH_RADIUS + 2]
        shade = np.exp(-((sphere.distance(places, trees.T) / 1.5) ** 2)).sum(-1).clip(0, 1)
        for table in self.world.tables:
            distances = sphere.distance(places, table.place)
            shade = np.maximum(shade, smoothstep(DECK_RADIUS + 1.2, DECK_RADIUS - 0.4, distances))
        color = color * (1 - shade[..., None] * (0.42, 0.32, 0.22))
        land = shapes.surface(places * (RADIUS + heights)[..., None], normals, color=_opaque(color))
        water = blend(rgb("2c8fdc"), rgb("5fe0dc"), smoothstep(-1.7, -0.15, heights))
        water = blend(water, FOAM, smoothstep(-0.5, 0.1, heights))
        sea = shapes.surface(places * RADIUS, places, color=_opaque(water))
        corners = heights.ravel()[land.triangles]
        dry, wet = land.triangles[corners.max(1) > 0], sea.triangles[corners.min(1) < 0]
        return joined([Mesh(land.vertices, dry), Mesh(sea.vertices, wet)])

    def _tufts(self, patch: int) -> list[Mesh]:
        face, row, column = _PATCHES[patch]
        random, terrain = np.random.default_rng([self.world.seed, patch]), self.world.terrain
        cells = random.integers(PATCH, size=(2, TUFTS)) + [[row], [column]]
        places = unit(grid_places()[face, cells[0], cells[1]] + random.normal(0, 0.012, (TUFTS, 3)))
        heights = np.array([terrain.height(place) for place in places])
        is_meadow = (heights > BEACH + 0.2) & (heights < 4.6)
        for table in self.world.tables:
            is_meadow &= sphere.distance(places, table.place) > DECK_RADIUS + 0.1
        varieties = random.permutation(len(models.FLOWERS))[np.arange(TUFTS) % 3]
        varieties[::2] = len(models.FLOWERS)
        tufts = []
        for variety in set(varieties[is_meadow].tolist()):
            chosen = is_meadow & (varieties == variety)
            up = places[chosen]
            ahead = unit(shapes.cross(up, random.normal(size=up.shape)))
            axes = np.stack([shapes.cross(up, ahead), up, ahead], 1)
            roots = up * (RADIUS + heights[chosen, None])
            tufts.append(models.tuft(variety).scattered(roots, axes))
        return tufts

    def _make_patch(self, patch: int, faded: frozenset[Prop], is_near: bool) -> Item:
        props = [self._prop_mesh(prop) for prop in self._props[patch] if prop not in faded]
        tufts = self._tufts(patch) if is_near else []
        return Item(joined([self._ground(patch), *props, *tufts]), SUNLIT)

    @cached_property
    def _crowns(self) -> tuple[Array, Array]:
        """Return the centres and radii of three balls that together hold each tall prop."""
        frames = np.array([self.frame_of(prop) for prop in self._tall])
        heights, girths = np.array([models.TALL_PROPS[prop.kind] for prop in self._tall]).T
        heights, girths = np.outer(heights, (0.25, 0.5, 0.8)), girths * [p.size for p in self._tall]
        return frames[:, None, :3, 3] + frames[:, None, :3, 1] * heights[..., None], girths[:, None]

    def in_the_way(self, eye: Array, subject: Array) -> frozenset[Prop]:
        centres, girths = self._crowns
        sight, offsets = eye - subject, centres - subject
        along = offsets @ sight / (sight @ sight)
        misses = offsets - np.minimum(along, 1)[..., None] * sight
        is_close = (misses * misses).sum(-1) < (girths + 0.6 * along) ** 2
        blocks = is_close & (along > 0.04) & (along < 1.5)
        return frozenset(self._tall[index] for index in np.flatnonzero(blocks.any(1)).tolist())

    def in_sight(self, camera: Camera) -> list[tuple[int, float]]:
        """Return each patch in view or just over the horizon with its distance, nearest first."""
        eye = camera.placement[:3, 3]
        horizon = RADIUS * np.arccos(RADIUS / max(float(np.linalg.norm(eye)), RADIUS))
        is_seen = sphere.distance(_MIDDLES, sphere.normalised(eye)) < horizon + 19
        is_seen &= camera.may_see(self._centres, PATCH_RADIUS)
        distances = np.linalg.norm(self._centres - eye, axis=1)
        return sorted(((int(n), distances[n]) for n in np.flatnonzero(is_seen)), key=lambda p: p[1])

    def items(self, camera: Camera, faded: frozenset[Prop] = frozenset()) -> list[Item]:
        """Return the land in sight, with `faded` props translucent for the dog to show through."""
        wanted = [
            (patch, faded and faded.intersection(self._props[patch]), far < TUFT_RANGE)
            for patch, far in self.in_sight(camera)
        ]
        patches = {key: self._patches.get(key) or self._make_patch(*key) for key in wanted}
        # Few others are kept, since one long run left 45 MB of them behind.
        spares = [entry for entry in self._patches.items() if entry[0] not in patches]
        self._patches = dict(spares[-SPARE_PATCHES:]) | patches
        return [*patches.values(), *map(self._faded_prop, faded)]


def _places(props: list[Prop]) -> Array:
    return np.array([prop.site.place for prop in props])
