"""Where the tables and the landmarks stand, and the paths between them."""

import math
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from engine.match.characters import NEIGHBOURS
from engine.planet import sphere
from engine.planet.sphere import Array

# The glade is a spare place, which gets its table when a neighbour moves in.
_SPARE = ("glade",) if any(each.landmark == "glade" for each in NEIGHBOURS) else ()
TABLES = ("go", "khet", "meadow", "circle", "pyramid", "summit", *_SPARE)
DECK_RADIUS, RING_RADIUS, PYRAMID_HALF_WIDTH = 3.35, 6.8, 5.5
COURT_SQUARES, COURT_SQUARE = 7, 1.7
COURT_HALF_WIDTH = COURT_SQUARES * COURT_SQUARE / 2
DOOR_DISTANCE = COURT_HALF_WIDTH + 0.8  # From the middle of the court.
PATH_STEP = 0.7
GOAL_RADIUS = 1.6


@dataclass(frozen=True, eq=False)
class Site:
    place: Array
    heading: Array

    def off(self, degrees: float, distance: float) -> "Site":
        """Return the site at that distance, that many degrees clockwise from ahead."""
        place = sphere.advanced(self.place, self.turned(degrees).heading, distance)
        return Site(place, sphere.carried(self.heading, self.place, place))

    def turned(self, degrees: float) -> "Site":
        return Site(self.place, sphere.turned(self.heading, self.place, math.radians(degrees)))

    def toward(self, other: "Site") -> "Site":
        return Site(self.place, sphere.tangent(other.place, self.place))


@dataclass(frozen=True, eq=False)
class Layout:
    tables: dict[str, Site]  # Each heads from the player's seat toward the host's.
    marks: dict[str, Site]  # A building heads away from its door.
    start: Site
    paths: Array  # Places along all of them, about PATH_STEP apart.


def _path(*stops: Site) -> Array:
    """Return places on a smooth way from the first stop to the last, which leans to the others."""
    points = np.array([stop.place for stop in stops])
    for _ in range(3):  # Chaikin's corner cutting.
        cuts = [a + (b - a) * share for a, b in pairwise(points) for share in (0.25, 0.75)]
        points = np.array([points[0], *map(sphere.normalised, cuts), points[-1]])
    along = np.cumsum([0, *np.linalg.norm(np.diff(points, axis=0), axis=1)]) * sphere.RADIUS
    steps = np.arange(0, along[-1], PATH_STEP)
    places = np.stack([np.interp(steps, along, axis) for axis in points.T], -1)
    return places / np.linalg.norm(places, axis=1, keepdims=True)


def lay_out(random: "np.random.Generator") -> Layout:
    up, ahead, _ = np.linalg.qr(random.normal(size=(3, 3)))[0]
    go = Site(up, ahead)

    def jittered(degrees: float, distance: float) -> Site:
        return go.off(degrees + random.uniform(-4, 4), distance + random.uniform(-1, 1))

    def outward(degrees: float, distance: float) -> Site:
        return jittered(degrees, distance).toward(go).turned(180)

    khet, start = jittered(100, 44), go.off(158, 6.3)
    summit, circle, lighthouse = outward(205, 58), outward(172, 31), outward(-42, 23)
    meadow, glade = outward(-118, 24), outward(-70, 58)
    pyramid = khet.off(45, 22).turned(-55)
    court = pyramid.off(180, PYRAMID_HALF_WIDTH + DOOR_DISTANCE)
    beside_court = court.off(-82, COURT_HALF_WIDTH + 5.5).toward(pyramid)
    summit = summit.toward(circle).turned(180)
    sites = (go, khet, meadow, circle, beside_court, summit, glade)
    tables = dict(zip(TABLES, sites, strict=False))
    marks = {"lighthouse": lighthouse, "pyramid": pyramid, "court": court}
    marks |= {"circle": circle, "meadow": meadow.off(0, 3), "summit": summit}
    marks["goal"] = go.off(88, 10.5).toward(start).turned(180)  # In line with the ball.

    def seat(table: Site, distance: float = DECK_RADIUS) -> Site:
        return table.off(180, distance)

    fork = seat(go, 7.5)
    ways = [
        (seat(go), fork, go.off(190, 14), seat(circle, 12).off(-90, 2), seat(circle)),
        (fork, go.off(-150, 10), go.off(-112, 13), seat(meadow, 7), seat(meadow)),
        (go.off(-140, 10), go.off(-100, 8), go.off(-65, 11), seat(lighthouse, 7), lighthouse),
        (fork, go.off(135, 11), go.off(104, 20), go.off(116, 31), seat(khet, 9), seat(khet)),
        (seat(khet, 6), khet.off(135, 9), seat(beside_court, 8), seat(beside_court)),
        (seat(beside_court, 6), court.off(-150, 13), seat(court, 10), seat(court, 5)),
        (circle.off(60, 3), circle.off(60, 12), seat(summit, 15).off(90, 5), seat(summit)),
    ]
    if _SPARE:
        ways.append((meadow.off(90, 3), meadow.off(80, 14), seat(glade, 12), seat(glade)))
    return Layout(tables, marks, start, np.concatenate([_path(*way) for way in ways]))
