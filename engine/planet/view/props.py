"""The props in their places: which are in sight, which are in the way, and which stir."""

import math
from dataclasses import replace
from functools import cache, lru_cache

import numpy as np

from engine.core.baking import baked
from engine.core.scene_cache import scene_cache
from engine.planet import sphere
from engine.planet.sphere import RADIUS, Array
from engine.planet.view import landmarks, plants, prop_grain, shadows
from engine.planet.view.modelling import trimmed
from engine.planet.view.palettes import PALETTES, Palette
from engine.planet.view.sight import Bounds
from engine.planet.world import Prop, World
from engine.render import shapes
from engine.render.camera import Camera
from engine.render.mesh import POSITION, Item, Material, Mesh, joined
from engine.render.space import transform

SUNLIT = Material(is_sunlit=True)
FOOT_HEIGHT = 0.9  # A part that is lower than this hides nothing, and never fades.
BANDS = 6
TREES = ("oak", "blossom", "maple", "birch", "pine")
SWAYING = (*TREES, "palm", "sunflowers")
ONE_DETAIL = ("pyramid", "goal", "snowman", "hive", "sunflowers")  # And slow to build thrice.
ARCH = ("menhir", "lintel")
SNOWED_ON = {"pine": -3.0, "bush": 0.0, "rock": 0.0}  # From how far within the snow's edge.
PLAIN = ("goal", "lantern")  # Every other prop has a grain.
_BUILDERS = plants.BUILDERS | landmarks.BUILDERS
_DIRECTIONS = shapes.directions(6, 10).reshape(-1, 3).T
_SIGHT_LINE = np.linspace(0.14, 1.1, 9)
_MARGINS = (0.4 * _SIGHT_LINE + 2.3 * _SIGHT_LINE**3)[:, None]


@cache
@baked
def _casters(kind: str) -> Array:
    """Return the outermost points of each part of a model."""
    clouds = (part.vertices[:, POSITION] for part in _parts(kind, Palette(), 1))
    return np.array([points[(points @ _DIRECTIONS).argmax(0)] for points in clouds])


@cache
def _height(kind: str) -> float:
    return float(_casters(kind)[..., 1].max())


@cache
def _girths(kind: str) -> Array:
    """Return how far a model reaches along x and z, in each of BANDS from the ground up."""
    casters, middles = _casters(kind), (np.arange(BANDS)[:, None] + 0.5) / BANDS * _height(kind)
    is_there = (casters[..., 1].min(1) < middles) & (middles < casters[..., 1].max(1))
    return np.where(is_there[..., None], abs(casters[..., ::2]).max(1), -9).max(1)


@scene_cache(maxsize=64)  # One planet's worth.
@baked
def _parts(kind: str, palette: Palette, detail: int) -> list[Mesh]:
    if kind in ONE_DETAIL and detail != 1:
        return _parts(kind, palette, 1)
    return _BUILDERS[kind](palette, detail)


def _is_foot(part: Mesh) -> bool:
    return bool(part.corners[-1, 1] <= FOOT_HEIGHT)


@lru_cache(maxsize=48)
@baked
def _body(kind: str, palette: Palette, detail: int) -> Mesh:
    """Return all of a model but its foot. Its draft has one step less of detail."""
    steps = (_parts(kind, palette, step) for step in (detail, detail - 1))
    full, draft = (joined(part for part in parts if not _is_foot(part)) for parts in steps)
    return full.with_draft(trimmed(draft))


class Props:
    def __init__(self, world: World, *, has_gpu: bool) -> None:
        self._world, self._has_gpu = world, has_gpu
        self.all = [prop for prop in world.props if prop.kind != "table"]
        self.places = np.array([prop.site.place for prop in self.all])
        self.heights = np.array([_height(prop.kind) * prop.size for prop in self.all])
        self._tall = [prop for prop in self.all if _height(prop.kind) > FOOT_HEIGHT]
        self._frames = np.array([self.frame_of(prop) for prop in self._tall])
        self._inverses = np.linalg.inv(self._frames)
        self._heights = np.array([_height(prop.kind) for prop in self._tall])
        self._girths = np.array([_girths(prop.kind) for prop in self._tall])
        halves = self._frames[:, :3, 1] * self._heights[:, None] / 2
        self._centres = self._frames[:, :3, 3] + halves
        sizes = np.array([prop.size for prop in self._tall])
        self._radii = np.hypot(self._heights / 2, 0.8 * self._girths.max((1, 2))) * sizes
        self._bounds = Bounds(self._centres, self._radii + 0.8, self._heights * sizes / 2)
        self._item, self.shadow_of = cache(self._make_item), cache(self._cast_shadow)

    def _palette_of(self, prop: Prop) -> Palette:
        world = self._world
        is_snowy = (
            prop.kind in SNOWED_ON
            and world.covers["snow"].height(prop.site.place) > SNOWED_ON[prop.kind]
        )
        return replace(PALETTES[world.climate.name], is_snowy=is_snowy)

    def foot_of(self, prop: Prop) -> list[Mesh]:
        """Return the parts of a prop that never fade, in place."""
        parts = _parts(prop.kind, self._palette_of(prop), 1)
        feet = [part.moved(self.frame_of(prop)) for part in parts if _is_foot(part)]
        return [prop_grain.grained("none", foot) for foot in feet] if prop.kind in PLAIN else feet

    def frame_of(self, prop: Prop) -> Array:
        site = prop.site
        radius = RADIUS + self._world.terrain.height(site.place)
        return sphere.frame(site.place, site.heading, radius, prop.size)

    def _cast_shadow(self, prop: Prop) -> Array:
        sun = shadows.toward_sun(self._world, prop.site.place.tolist())
        casters, frame = _casters(prop.kind), self.frame_of(prop)
        if prop.kind != "palm":
            return shadows.outlines(casters, frame, sun)
        trunk = shadows.outlines(casters[: -plants.FRONDS], frame, sun)
        return np.vstack([trunk, shadows.projected(plants.frond_outlines(), frame, sun)])

    def _make_item(self, index: int, detail: int) -> Item:
        prop = self._tall[index]
        material = SUNLIT if prop.kind in PLAIN else prop_grain.material()
        return Item(_body(prop.kind, self._palette_of(prop), detail), material, self._frames[index])

    def in_the_way(self, eye: Array, subject: Array) -> frozenset[Prop]:
        """Return the props that would hide `subject`, with a margin that widens toward the eye."""
        sight = eye - subject
        offsets = self._centres - (subject + 0.6 * sight)
        reach = self._radii + 0.5 * math.sqrt(sight @ sight) + 2
        near = ((offsets * offsets).sum(1) < reach * reach).nonzero()[0]
        if not len(near):
            return frozenset()
        line = subject[:, None] + sight[:, None] * _SIGHT_LINE
        x, y, z = (self._inverses[near, :3, :3] @ line + self._inverses[near, :3, 3:]).swapaxes(
            0, 1
        )
        bands = np.maximum((y / self._heights[near, None] * BANDS).astype(int), 0)
        girths = self._girths[near[:, None], np.minimum(bands, BANDS - 1)] + _MARGINS
        blocks = (bands < BANDS) & (abs(x) < girths[..., 0]) & (abs(z) < girths[..., 1])
        props = [self._tall[index] for index in near[blocks.any(1)].tolist()]
        stones = [prop.site.place for prop in props if prop.kind in ARCH]
        if stones:  # An arch fades whole, or its lintel would hang in the air.
            gaps = sphere.distance(self.places, np.array(stones).T).min(1)
            props += [self.all[n] for n in np.flatnonzero(gaps < 2.8) if self.all[n].kind in ARCH]
        return frozenset(prop for prop in props if prop.kind != "lantern")  # Too thin to matter.

    def in_sight(self, camera: Camera) -> dict[Prop, Item]:
        """Return the tall props in view, nearest first, in as much detail as each deserves."""
        eye, seen = camera.placement[:3, 3], self._bounds.are_seen(camera).nonzero()[0]
        offsets = self._centres[seen] - eye
        distances = np.sqrt((offsets * offsets).sum(1))
        is_near = distances < (12 if self._has_gpu else 3.6) * self._radii[seen]
        details = 1 + is_near
        order = distances.argsort()
        ranked = zip(seen[order].tolist(), details[order].tolist(), strict=True)
        return {self._tall[index]: self._item(index, detail) for index, detail in ranked}


def swayed(prop: Prop, item: Item, seconds: float, strength: float) -> list[Item]:
    """Return a plant leaning with the breeze, the more the higher up."""
    time = seconds + 97 * prop.size
    x, z = 0.02 * math.sin(1.3 * time) + 0.008 * math.sin(3.1 * time), 0.012 * math.sin(1.9 * time)
    matrix = item.matrix.dot(
        transform((1, x * strength, 0, 0), (0, 1, 0, 0), (0, z * strength, 1, 0))
    )
    return [Item(item.mesh, item.material, matrix)]


def ghost(item: Item, opacity: float) -> list[Item]:
    veil = replace(item.material, is_translucent=True, opacity=opacity)
    return [replace(item, material=veil)] if opacity else []
