"""Everything that a seed decides: the land, and what stands on it or lies buried in it."""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from engine.planet import sphere
from engine.planet.climates import Climate, Shares, climate_of
from engine.planet.landscape import COVERS, MEADOW_RADIUS, cover_land, from_nearest, shape_land
from engine.planet.layout import (
    COURT_SQUARE,
    GOAL_RADIUS,
    PYRAMID_HALF_WIDTH,
    RING_RADIUS,
    Layout,
    lay_out,
)
from engine.planet.layout import DECK_RADIUS as DECK_RADIUS
from engine.planet.layout import Site as Site
from engine.planet.obstacles import Obstacle, Obstacles
from engine.planet.sphere import Array
from engine.planet.terrain import WADING_DEPTH, Terrain, grid_places, noise
from engine.planet.walking import BODY_RADIUS

BONES = 12
TABLE_SCALE = 0.17  # A table's lengths, in the planet's.
GAP = 1.3  # Between any two obstacles. The dog is narrower, so it can go everywhere.
TREE_LINE, HIGHLANDS = 6.4, 3.7
RADII = {"pine": 0.55, "palm": 0.3, "birch": 0.3, "rock": 0.8, "bush": 0.6}  # Or else TRUNK.
TRUNK = 0.42
LOW = {"rock": 0.75}  # The height of each kind of prop that can be jumped on.


@dataclass(frozen=True, eq=False)
class Prop:
    kind: str
    site: Site
    radius: float  # Of the ground that it takes up; 0 for what can be walked through.
    size: float = 1.0

    @property
    def obstacle(self) -> Obstacle:
        place, heading = self.site.place, self.site.heading
        if self.kind == "pyramid":
            return Obstacle(place, 0.1, square=(heading, self.radius - 0.1))
        return Obstacle(place, self.radius, LOW.get(self.kind, math.inf) * self.size)


@dataclass(frozen=True, eq=False)
class World:
    seed: int
    climate: Climate
    terrain: Terrain
    covers: dict[str, Terrain]  # How far within each of COVERS a place lies.
    tables: tuple[Site, ...]  # In the order of layout.TABLES.
    marks: dict[str, Site]
    props: list[Prop]
    bones: list[Array]
    start: Site

    @cached_property
    def obstacles(self) -> Obstacles:
        return _obstacles_of(self.props)

    def table_frame(self, index: int) -> Array:
        """Return the transform to the planet from a table's space, whose deck is at y = -2."""
        site = self.tables[index]
        height = self.terrain.surface(site.place) + 0.16 + 2 * TABLE_SCALE
        return sphere.frame(site.place, site.heading, height, TABLE_SCALE)

    def court_place(self, right: float, ahead: float) -> Array:
        """Return the place so many squares from the court's middle. Ahead is toward the door."""
        degrees, squares = math.degrees(math.atan2(right, ahead)), math.hypot(right, ahead)
        return self.marks["court"].off(degrees, squares * COURT_SQUARE).place

    def cover_at(self, place: Array) -> str:
        """Return which of COVERS lies uppermost here."""
        return next(name for name in reversed(COVERS) if self.covers[name].height(place) > 0)

    def standing_room(self, site: Site) -> Site:
        """Return `site`, or if the dog cannot stand there, about the nearest where it can."""
        rings = (site.off(turn, far) for far in range(1, 88) for turn in range(0, 360, 30))
        return site if self._has_room(site) else next(filter(self._has_room, rings), self.start)

    def _has_room(self, site: Site) -> bool:
        is_blocked = self.obstacles.touching(site.place, BODY_RADIUS - 0.01)
        return not is_blocked and self.terrain.height(site.place) > -WADING_DEPTH


def _obstacles_of(props: list[Prop]) -> Obstacles:
    return Obstacles(prop.obstacle for prop in props if prop.radius)


def _landmarks(layout: Layout) -> list[Prop]:
    marks, meadow, summit = layout.marks, layout.tables["meadow"], layout.tables["summit"]
    props = [
        Prop("lighthouse", marks["lighthouse"], 2.3),
        Prop("pyramid", marks["pyramid"], PYRAMID_HALF_WIDTH),
        Prop("goal", marks["goal"], GOAL_RADIUS),
        Prop("windmill", meadow.off(32, 9).toward(meadow).turned(180), 2.1),
        Prop("blossom", meadow.off(-48, 8), 0.6, 1.4),
        *(Prop("hive", meadow.off(turn, 6.2), 0.55) for turn in (-80, -105, 78)),
        *(Prop("sunflowers", meadow.off(turn, 5.6), 0) for turn in (-30, -12, 6, 56, 100)),
        Prop("cairn", summit.off(38, 5.4), 0.9),
        Prop("snowman", summit.off(-40, 5.3).turned(-30), 0.65),
    ]
    for turn in range(30, 390, 60):
        arch = marks["circle"].turned(turn).off(0, RING_RADIUS)
        props += [Prop("menhir", arch.off(side, 1.25), 0.62) for side in (-90, 90)]
        props += [Prop("lintel", arch, 0)] if turn != 90 else []
    for table in layout.tables.values():
        props.append(Prop("table", table, DECK_RADIUS - 0.35))  # The lanterns stand within it.
        props += [Prop("lantern", table.off(way, DECK_RADIUS - 0.6), 0) for way in (-58, 58)]
    return props


def _open_places(random: "np.random.Generator", layout: Layout) -> Array:
    """Return random places, away from the paths, the landmarks and the views from the tables."""
    marks, tables = layout.marks, layout.tables
    clearings = [(table, 7.5) for table in tables.values()]
    clearings += [(tables[knoll].off(0, 12), 9.5) for knoll in ("go", "khet")]
    clearings += [(marks["circle"], RING_RADIUS + 3), (marks["meadow"], MEADOW_RADIUS)]
    clearings += [(marks["court"], 10.5), (marks["pyramid"], 9), (layout.start, 4)]
    clearings += [(marks["goal"].off(180, 1.5), 5.5)]
    clearings += [(marks["lighthouse"].off(180, far), 5) for far in (0, 6, 12)]
    places = random.normal(size=(3000, 3))
    places /= np.linalg.norm(places, axis=1, keepdims=True)
    is_clear = [sphere.distance(places, site.place) > far for site, far in clearings]
    return places[np.all(is_clear, 0) & (from_nearest(places, layout.paths) > 2.3)]


def forest_density(seed: int, places: Array) -> Array:
    return noise(places, 2.6, seed * 16 + 6)


def _growth(climate: Climate, height: float, is_wooded: bool) -> Shares:
    if height < 0.15:
        return {}
    if height < climate.beach + 0.15:
        return climate.shore
    if height > HIGHLANDS:
        return climate.highlands if height < TREE_LINE else {"rock": 0.15}
    return climate.woods if is_wooded else climate.fields


def _pick(shares: Shares, chance: float) -> str | None:
    for kind, share in shares.items():
        if (chance := chance - share) < 0:
            return kind
    return None


def _bury_bones(places: Array, terrain: Terrain, taken: Obstacles) -> list[Array]:
    """Return places on dry land, as far apart as there is room for."""
    bones: list[Array] = []
    for spacing in (11, 6, 3):
        for place in places:
            is_free = terrain.height(place) > 0.15 and not taken.touching(place, GAP)
            if is_free and all(sphere.distance(place, bone) > spacing for bone in bones):
                bones.append(place)
                taken.add(Obstacle(place, 0.3))
            if len(bones) == BONES:
                return bones
    return bones


def _plant(seed: int, places: Array, terrain: Terrain, taken: Obstacles) -> list[Prop]:
    random, climate, props = np.random.default_rng([seed, 1]), climate_of(seed), []
    wooded = (forest_density(seed, places) > 0.1).tolist()
    chances = random.random(len(places)).tolist()
    for place, is_wooded, chance in zip(places, wooded, chances, strict=True):
        if not (kind := _pick(_growth(climate, terrain.height(place), is_wooded), chance)):
            continue
        size = random.uniform(0.8, 1.2)
        if not taken.touching(place, (radius := RADII.get(kind, TRUNK) * size) + GAP):
            site = Site(place, sphere.tangent(random.normal(size=3), place))
            props.append(Prop(kind, site, radius, size))
            # More room than it needs, so that woods stay airy.
            taken.add(Obstacle(place, radius + (0 if kind in ("rock", "bush") else 1.1)))
    return props


def generate(seed: int) -> World:
    random, climate = np.random.default_rng(seed), climate_of(seed)
    layout = lay_out(random)
    off_path = from_nearest(grid_places(), layout.paths)
    terrain = shape_land(seed * 16, climate, layout, off_path)
    covers = cover_land(seed * 16, climate, layout, terrain.heights, off_path)
    landmarks, places = _landmarks(layout), _open_places(random, layout)
    taken = _obstacles_of(landmarks)
    bones = _bury_bones(places, terrain, taken)
    props = landmarks + _plant(seed, places, terrain, taken)
    tables = tuple(layout.tables.values())
    return World(seed, climate, terrain, covers, tables, layout.marks, props, bones, layout.start)
