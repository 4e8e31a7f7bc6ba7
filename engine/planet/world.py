"""Everything that a seed decides: the land, and what stands on it or lies buried in it."""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from effects.easing import smoothstep
from engine.planet import sphere
from engine.planet.obstacles import Obstacle, Obstacles
from engine.planet.sphere import RADIUS, Array
from engine.planet.terrain import Terrain, grid_places, noise

BONES = 12
SEA_SHARE = 0.36
BEACH, SNOW_LINE = 0.45, 5.9
KNOLL_HEIGHT, DECK_RADIUS, CLEARING = 4.4, 3.35, 7.5
TABLE_SCALE = 0.17  # A table's lengths, in the planet's.
GAP = 1.3  # Between any two obstacles. The dog is narrower, so it can go everywhere.
RADII = {"oak": 0.42, "blossom": 0.42, "pine": 0.55, "palm": 0.3, "rock": 0.62, "menhir": 0.5}


@dataclass(frozen=True, eq=False)
class Site:
    place: Array
    heading: Array

    def off(self, degrees: float, distance: float) -> "Site":
        """Return the site at that distance, that many degrees clockwise from ahead."""
        way = sphere.turned(self.heading, self.place, math.radians(degrees))
        place = sphere.advanced(self.place, way, distance)
        return Site(place, sphere.carried(self.heading, self.place, place))


@dataclass(frozen=True, eq=False)
class Prop:
    kind: str
    site: Site
    radius: float  # Of its bounding sphere; 0 for what can be walked through.
    size: float = 1.0


@dataclass(frozen=True, eq=False)
class World:
    seed: int
    terrain: Terrain
    tables: tuple[Site, Site]  # Each heads from the player's seat toward the host's.
    props: list[Prop]
    bones: list[Array]
    start: Site

    @cached_property
    def obstacles(self) -> Obstacles:
        return _obstacles_of(self.props)

    def table_frame(self, index: int) -> Array:
        """Return the transform to the planet from a table's space, whose deck is at y = -2."""
        site = self.tables[index]
        height = RADIUS + KNOLL_HEIGHT + 0.16 + 2 * TABLE_SCALE
        return sphere.frame(site.place, site.heading, height, TABLE_SCALE)


def _obstacles_of(props: list[Prop]) -> Obstacles:
    return Obstacles(Obstacle(prop.site.place, prop.radius) for prop in props if prop.radius)


def _levelled(heights: Array, site: Site, level: float, flat: float, foot: float) -> Array:
    weight = smoothstep(foot, flat, sphere.distance(grid_places(), site.place))
    return heights + (level - heights) * weight


def _shape_land(seed: int, tables: tuple[Site, Site], marks: dict[str, Site]) -> Terrain:
    places = grid_places()
    hills = sum(noise(places, 1.5 * 2**n, seed + n) * 0.42**n for n in range(4))
    sea_level = np.sort(hills, None)[int(SEA_SHARE * np.size(hills))]
    heights: Array = 3.6 * np.tanh(0.55 * (hills - sea_level) / np.std(hills))
    crags = 1 + 0.12 * noise(places, 7, seed + 5)
    for peak, height in ((marks["summit"], 8.4), (marks["summit"].off(70, 13), 6.4)):
        slope = np.exp(-((sphere.distance(places, peak.place) / 8) ** 2))
        heights += (height * crags - heights) * slope
    for table in tables:  # A bay behind each knoll leaves the sky open to those who sit on it.
        heights = _levelled(heights, table.off(0, 17), -1.3, 8, 17)
    heights = _levelled(heights, marks["lighthouse"].off(0, 8), -1.2, 4, 10)
    for table in tables:
        heights = _levelled(heights, table.off(180, 1.6), KNOLL_HEIGHT, DECK_RADIUS + 0.9, 11.5)
    for name, level, flat in (("lighthouse", 1.3, 2), ("circle", 1.8, 4.5), ("pyramid", 0.35, 3.6)):
        heights = _levelled(heights, marks[name], level, flat, flat + 3.6)
    return Terrain(heights)


def _landmarks(tables: tuple[Site, Site], marks: dict[str, Site]) -> list[Prop]:
    props = [Prop("lighthouse", marks["lighthouse"], 1.35), Prop("pyramid", marks["pyramid"], 3.3)]
    ring = [marks["circle"].off(45 * n, 3.6) for n in range(8)]
    props += [Prop("menhir", at, RADII["menhir"], 1 + n % 3 / 6) for n, at in enumerate(ring)]
    for table in tables:
        props.append(Prop("table", table, DECK_RADIUS - 0.35))  # The lanterns stand within it.
        props += [Prop("lantern", table.off(way, DECK_RADIUS - 0.6), 0) for way in (-58, 58)]
    return props


def forest_density(seed: int, places: Array) -> Array:
    return noise(places, 2.6, seed * 16 + 6)


def _kind_for(height: float, is_wooded: bool, chance: float) -> str | None:
    """Return what grows at this height, if anything, given a `chance` from 0 to 1."""
    if height < 0.12:
        return None
    if height < BEACH + 0.15:
        shares = {"palm": 0.2, "rock": 0.06}
    elif height > SNOW_LINE + 0.5:
        shares = {"rock": 0.15}
    elif height > 3.7:
        shares = {"pine": 0.4, "rock": 0.15}
    elif is_wooded:
        shares = {"blossom": 0.14, "oak": 0.56, "pine": 0.3}
    else:
        shares = {"rock": 0.03, "blossom": 0.02}
    for kind, share in shares.items():
        if (chance := chance - share) < 0:
            return kind
    return None


def _bury_bones(places: Array, terrain: Terrain, taken: Obstacles) -> list[Array]:
    """Return places on dry land and far apart. There is room for several times as many."""
    bones: list[Array] = []
    for place in places:
        is_free = terrain.height(place) > 0.2 and not taken.touching(place, GAP)
        if is_free and all(sphere.distance(place, bone) > 11 for bone in bones):
            bones.append(place)
            taken.add(Obstacle(place, 0.3))
        if len(bones) == BONES:
            break
    return bones


def _plant(seed: int, places: Array, terrain: Terrain, taken: Obstacles) -> list[Prop]:
    random, props = np.random.default_rng([seed, 1]), []
    wooded = (forest_density(seed, places) > 0.25).tolist()
    chances = random.random(len(places)).tolist()
    for place, is_wooded, chance in zip(places, wooded, chances, strict=True):
        kind = _kind_for(terrain.height(place), is_wooded, chance)
        if kind and not taken.touching(place, RADII[kind] + GAP):
            site = Site(place, sphere.tangent(random.normal(size=3), place))
            props.append(Prop(kind, site, RADII[kind], size=random.uniform(0.85, 1.15)))
            # More room than it needs, so that woods stay airy.
            taken.add(Obstacle(place, RADII[kind] + 0.7))
    return props


def generate(seed: int) -> World:
    random = np.random.default_rng(seed)
    up, ahead, _ = np.linalg.qr(random.normal(size=(3, 3)))[0]
    go = Site(up, ahead)

    def jittered(degrees: float, distance: float) -> Site:
        return go.off(degrees + random.uniform(-6, 6), distance + random.uniform(-2, 2))

    tables, start = (go, jittered(100, 44)), go.off(158, 6.3)
    marks = {
        "pyramid": tables[1].off(36, 14.5),
        "summit": jittered(205, 52),
        "circle": jittered(180, 23),
        "lighthouse": jittered(-42, 23),
    }
    terrain, landmarks = _shape_land(seed * 16, tables, marks), _landmarks(tables, marks)

    clearings = [(marks["circle"], 5.5), (start, 3.0)]
    clearings += [view for table in tables for view in ((table, CLEARING), (table.off(0, 12), 9.5))]
    places = random.normal(size=(2600, 3))
    places /= np.linalg.norm(places, axis=1, keepdims=True)
    is_clear = [sphere.distance(places, site.place) > far for site, far in clearings]
    places = places[np.all(is_clear, 0)]
    taken = _obstacles_of(landmarks)
    bones = _bury_bones(places, terrain, taken)
    props = landmarks + _plant(seed, places, terrain, taken)
    return World(seed, terrain, tables, props, bones, start)
