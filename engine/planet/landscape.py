"""The shape of the land, and what covers it: sand, grass, rock, snow, paths and water."""

import numpy as np

from effects.easing import smoothstep
from engine.planet import sphere
from engine.planet.climates import DESERT, Climate
from engine.planet.layout import DECK_RADIUS, RING_RADIUS, Layout, Site
from engine.planet.sphere import RADIUS, Array
from engine.planet.terrain import CELLS, Terrain, grid_places, noise

COVERS = ("sand", "grass", "rock", "snow", "path", "water")  # Each lies over those before it.
KNOLL_HEIGHT, SUMMIT_HEIGHT, COURT_HEIGHT = 4.4, 7.4, 0.9
ROCK_LINE, PATH_HALF_WIDTH, MEADOW_RADIUS = 4.95, 0.95, 10.0
_CELL_WIDTH = RADIUS * np.pi / 2 / CELLS


def _from(site: Site) -> Array:
    return sphere.distance(grid_places(), site.place)


def from_nearest(places: Array, others: Array) -> Array:
    """Return how far each place is from the nearest of `others`."""
    nearest = (places.astype(np.float32) @ others.T.astype(np.float32)).max(-1)
    return RADIUS * np.arccos(np.minimum(nearest, 1))


def _levelled(heights: Array, site: Site, level: float, flat: float, foot: float) -> Array:
    return heights + (level - heights) * smoothstep(foot, flat, _from(site))


def shape_land(seed: int, climate: Climate, layout: Layout, off_path: Array) -> Terrain:
    places, tables, marks = grid_places(), layout.tables, layout.marks
    hills = sum(noise(places, 1.5 * 2**n, seed + n) * 0.42**n for n in range(4))
    sea_level = np.sort(hills, None)[int(climate.sea_share * np.size(hills))]
    heights: Array = 3.6 * np.tanh(0.55 * (hills - sea_level) / np.std(hills))
    crags = 1 + 0.1 * noise(places, 7, seed + 5)
    for peak, height, width in ((marks["summit"], 9, 11), (marks["summit"].off(-50, 14), 7, 7)):
        heights += (height * crags - heights) * np.exp(-((_from(peak) / width) ** 2))
    knolls = tables["go"], tables["khet"]
    for table in knolls:  # A bay behind each knoll leaves the sky open to those who sit on it.
        heights = _levelled(heights, table.off(0, 17), -1.3, 8, 17)
    heights = _levelled(heights, marks["lighthouse"].off(0, 9), -1.2, 4, 10)
    heights += np.maximum(climate.lowest_path - heights, 0) * smoothstep(5.5, 1.5, off_path)
    heights = _levelled(heights, marks["goal"].off(180, 1), KNOLL_HEIGHT - 0.3, 3, 9)
    for table in knolls:
        heights = _levelled(heights, table.off(180, 1.6), KNOLL_HEIGHT, DECK_RADIUS + 1.9, 13)
    plots = [
        (marks["lighthouse"], 1.5, 3.4, 4),
        (marks["summit"], SUMMIT_HEIGHT, 6.2, 5),
        (marks["meadow"], 1.9, MEADOW_RADIUS - 2, 6),
        (marks["circle"], 2.0, RING_RADIUS + 1.4, 5),
        (marks["pyramid"], COURT_HEIGHT, 8.2, 4),
        (marks["court"], COURT_HEIGHT, 9.6, 5),
        (tables["pyramid"], COURT_HEIGHT, 5, 5),
        *([(tables["glade"], 1.9, 5, 5)] if "glade" in tables else []),
    ]
    for site, level, flat, slope in plots:
        heights = _levelled(heights, site, level, flat, flat + slope)
    return Terrain(heights * (0.3 + 0.7 * smoothstep(0, 1.3, abs(heights))))  # Gentle shores.


def _slope(values: Array) -> Array:
    return np.hypot(*np.gradient(values, _CELL_WIDTH, axis=(1, 2)))


def _inside(values: Array) -> Array:
    """Return roughly how far each place lies within the region where `values` are positive."""
    return values / np.maximum(_slope(values), 0.08)


def _offshore(heights: Array) -> Array:
    """Return how far each place is from the waterline. Depth would mislead over a sandbar."""
    places, crossings = grid_places(), []
    for this, that in ((np.s_[:, :-1], np.s_[:, 1:]), (np.s_[:, :, :-1], np.s_[:, :, 1:])):
        crosses = heights[this] * heights[that] < 0
        here, there = (abs(heights[side][crosses, None]) for side in (this, that))
        crossings.append(places[this][crosses] * there + places[that][crosses] * here)
    shore, is_near = np.concatenate(crossings), (heights > -2) & (heights < 1.2)
    distances = np.full_like(heights, 4)
    shore /= np.linalg.norm(shore, axis=1, keepdims=True)
    distances[is_near] = np.minimum(from_nearest(places[is_near], shore), 4)
    return -np.sign(heights) * distances


def cover_land(
    seed: int, climate: Climate, layout: Layout, heights: Array, off_path: Array
) -> dict[str, Terrain]:
    """Return, for each of COVERS, how far within it each place lies. Outside is negative."""
    marks, wobble = layout.marks, noise(grid_places(), 9, seed + 7)
    meadow = MEADOW_RADIUS + 1 + 0.7 * wobble - _from(marks["meadow"])
    dunes = 10.5 + 0.6 * wobble - np.minimum(_from(marks["pyramid"]), _from(marks["court"]))
    dunes = np.maximum(dunes, 6.5 + 0.6 * wobble - _from(layout.tables["pyramid"]))
    grass = _inside(heights - climate.beach + 0.04 * wobble)
    if climate is DESERT:  # Only the shores and the meadow are green.
        oases = np.minimum(_inside(heights - 0.2), _inside(0.8 + 0.15 * wobble - heights))
        grass = np.maximum(oases, np.minimum(grass, meadow))
    cliffs = _inside(_slope(heights) - 1.1 + 0.08 * wobble)
    rock = np.maximum(_inside(heights - ROCK_LINE + 0.15 * wobble), cliffs)
    snow = _inside(heights - climate.snow_line + 0.03 * climate.snow_line * wobble)
    covers = (
        np.full_like(heights, 9),
        np.minimum(grass, -dunes),
        rock,
        np.minimum(snow, -np.maximum(meadow, dunes)),
        np.minimum(PATH_HALF_WIDTH + 0.08 * wobble - off_path, _inside(heights - 0.2)),
        _offshore(heights),
    )
    return dict(zip(COVERS, map(Terrain, covers), strict=True))
