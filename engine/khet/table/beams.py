"""A shot as lines through space, and when its light reaches each part of them."""

from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from engine.core.scene_cache import scene_cache
from engine.khet.shot import Beam, Shot
from engine.khet.table.layout import BEAM_HEIGHT, SQUARE, Layout
from engine.render.mesh import Item
from engine.render.space import Array, unit
from engine.table import fireworks

SPEED = 52.0
MIRROR_SECONDS = 0.07  # Added to each stretch, so that two pings are never heard as one.
LONGEST_SECONDS = 2.4
GLINT_SECONDS = 0.4
MUZZLE, SKIN = 0.75, 0.35  # From the middle of a square to a laser's lens, and to a piece's side.
Segment = tuple[Array, Array]


class Leg(NamedTuple):
    """A straight run, and how far the light has come at each of its ends."""

    start: Array
    end: Array
    near: float
    far: float
    ends_on_mirror: bool


@dataclass(frozen=True, eq=False)
class Route:
    """`distances` and `seconds` are the light's at the muzzle, at each mirror and at the end."""

    legs: list[Leg]
    distances: Array
    seconds: Array

    def segments(self, seconds: float = LONGEST_SECONDS) -> list[Segment]:
        """Return what the light has covered. The last is the piece that it reached latest."""
        come = np.interp(max(seconds, 1e-3), self.seconds, self.distances)
        return [
            (leg.start, leg.start + (leg.end - leg.start) * min(share, 1))
            for leg in self.legs
            if (share := (come - leg.near) / (leg.far - leg.near)) > 0
        ]

    def glints(self, seconds: float) -> list[tuple[Array, float]]:
        """Return each mirror that the light has just reached, and how far its glint has faded."""
        mirrors = [leg for leg in self.legs if leg.ends_on_mirror]
        ages = seconds - np.interp([leg.far for leg in mirrors], self.distances, self.seconds)
        faded = zip(mirrors, (ages / GLINT_SECONDS).tolist(), strict=True)
        return [(leg.end, alpha) for leg, alpha in faded if 0 <= alpha < 1]


def _legs(layout: Layout, beam: Beam, *, ends_on_eye: bool) -> list[Leg]:
    squares = [beam.source, *beam.squares]
    if beam.reaches_wall:
        squares.append(squares[-1].neighbour(beam.heading))
    points = np.array([layout.at(square, BEAM_HEIGHT) for square in squares])
    along = SQUARE * (beam.start + np.arange(len(points)))
    steps = unit(np.diff(points, axis=0))
    lead = 0 if beam.start else MUZZLE
    short = SQUARE / 2 if beam.reaches_wall else 0 if ends_on_eye else SKIN
    points[0], along[0] = points[0] + lead * steps[0], along[0] + lead
    points[-1], along[-1] = points[-1] - short * steps[-1], along[-1] - short
    last = len(points) - 1
    corners = [0, *np.flatnonzero((steps[1:] != steps[:-1]).any(1)) + 1, last]
    return [
        Leg(points[a], points[b], along[a], along[b], b < last or ends_on_eye)
        for a, b in pairwise(corners)
    ]


@scene_cache(maxsize=8)
def route(layout: Layout, shot: Shot) -> Route:
    eyes = {beam.source for beam in shot.beams[1:]}
    legs = [
        leg
        for beam in shot.beams
        for leg in _legs(
            layout, beam, ends_on_eye=not beam.reaches_wall and beam.squares[-1] in eyes
        )
    ]
    legs.sort(key=lambda leg: leg.far)
    bounces = (leg.far for leg in legs if leg.ends_on_mirror)
    stops = np.array(sorted({MUZZLE, *bounces, legs[-1].far}))  # np.unique imports for 10 ms.
    seconds = (stops - MUZZLE) / SPEED + MIRROR_SECONDS * np.arange(len(stops))
    return Route(legs, stops, seconds * min(LONGEST_SECONDS / seconds[-1], 1))


def light(lights: fireworks.Fireworks, segments: list[Segment], power: float) -> list[Item]:
    return [item for a, b in segments for item in _lit(lights, tuple(a), tuple(b), power)]


@scene_cache(maxsize=128)  # A run that is already lit keeps its items, and so is not redrawn.
def _lit(
    lights: fireworks.Fireworks, start: tuple[float, ...], end: tuple[float, ...], power: float
) -> list[Item]:
    flare = lights.flares(end, 1.7 * power, lights.beam_light(0.45, 0.15))
    return [fireworks.beams([(np.array(start), np.array(end))], 1.4 * power, lights.beam), flare]


def glint(lights: fireworks.Fireworks, place: Array, alpha: float) -> list[Item]:
    """Return a star that flashes on a mirror and shrinks. A gentle one swells, and is dimmer."""
    size = 0.55 * np.sin(np.pi * alpha) if lights.is_gentle else (1 - alpha) ** 1.5
    nearer = place + 2 * unit(lights.camera.placement[:3, 3] - place)
    halo = lights.flares(place, 4.5 * size, (0.35, 0.85, 1, 0.25))
    return [halo, lights.twinkles(nearer, 3.4 * size, (0.9, 1, 1, 0.85))]
