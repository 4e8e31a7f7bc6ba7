"""The dog's pose, gait and shadow on the planet, made from where its `Walker` is."""

import math
from functools import cache
from random import Random

import numpy as np

from effects.easing import hump
from engine.actors.acting import Actor
from engine.actors.dog.model import STILL, STRIDE, Gait, shared_model
from engine.actors.dog.outfit import EVERYDAY
from engine.actors.pose import Pose
from engine.core.memo import Memo
from engine.match.characters import COMPANION
from engine.planet import sphere
from engine.planet.sphere import Array
from engine.planet.terrain import WADING_DEPTH, Terrain
from engine.planet.view.tracks import Tracks
from engine.planet.walking import TROT, Walker
from engine.planet.world import World
from engine.render import painting, shapes
from engine.render.mesh import Item, Material, Mesh
from engine.render.space import Vector, pose

SCALE = 0.19
SITS_AFTER_SECONDS = 4.0
PACE_SECONDS = 0.09
STEPS = {cover: f"step_{cover}" for cover in ("sand", "grass", "rock", "snow")}
STEPS |= {"path": "step_sand", "water": "paddle"}
_FACING_AHEAD = pose(yaw=180)


class DogView:
    def __init__(self, world: World, walker: Walker, random: Random) -> None:
        self._world, self._tracks, self.outfit = world, Tracks(world, walker), EVERYDAY
        self.sounds: list[str] = []  # What its paws did during the last update.
        self._was_swimming, self._was_airborne = walker.is_swimming, False
        self._walker, self.actor = walker, Actor(random, Pose(), COMPANION.fidgets)
        self._gait, self._still_seconds = STILL, SITS_AFTER_SECONDS
        self._memo: Memo[list[Item]] = Memo()

    def perform(self, gesture: str) -> None:
        self._still_seconds = 0.0
        self.actor.perform(gesture)

    def sit(self) -> None:
        self._still_seconds = SITS_AFTER_SECONDS

    def update(self, seconds: float) -> float:
        """Advance the animation, and return how many seconds the dog will keep still."""
        walker, gait = self._walker, self._gait
        is_busy = bool(walker.speed or walker.is_airborne or walker.is_swimming)
        self._still_seconds = 0.0 if is_busy else self._still_seconds + seconds
        share = 1 - math.exp(-seconds / PACE_SECONDS)
        wanted_pace = min(max(walker.speed / TROT, 0.5 * walker.is_swimming), 2)
        pace = gait.pace + (wanted_pace - gait.pace) * share
        leap = gait.leap + (walker.is_airborne - gait.leap) * share
        # True to the ground would be a blur on legs this short, so each stride glides a little.
        strides = seconds * TROT * math.sqrt(pace) / (4 * STRIDE * SCALE)
        is_moving = is_busy or pace + leap > 0.03
        self._gait = Gait(gait.cycle + strides, pace, leap) if is_moving else STILL
        self.sounds = self._footfalls(has_stepped=int(2 * self._gait.cycle) > int(2 * gait.cycle))
        self._tracks.update(seconds)
        stands = self._still_seconds < SITS_AFTER_SECONDS
        aim = Pose(stand=stands, mouth=0.35 * min(walker.speed / TROT, 2), nod=-6)
        self.actor.update(seconds, aim, may_fidget=not is_busy)
        return self.actor.rest if self._gait is STILL else 0.0

    def _footfalls(self, *, has_stepped: bool) -> list[str]:
        walker, was_swimming, was_airborne = self._walker, self._was_swimming, self._was_airborne
        self._was_swimming, self._was_airborne = walker.is_swimming, walker.is_airborne
        if self._was_swimming and not was_swimming:
            return ["splash"]
        if walker.is_airborne or not (was_airborne or (has_stepped and walker.speed)):
            return []
        return [STEPS["rock" if walker.altitude else self._world.cover_at(walker.place)]]

    def items(self, eye: Vector | None = None) -> list[Item]:
        """Return the dog and its tracks, without what cannot be seen from `eye`."""
        walker, at = self._walker, self.actor.pose
        key = (
            at,
            eye,
            self._gait,
            self.outfit,
            walker.position.tobytes(),
            walker.heading.tobytes(),
        )
        return self._tracks.items() + self._memo("dog", key, self._figure, at, eye)

    def _figure(self, at: Pose, eye: Vector | None) -> list[Item]:
        walker, terrain = self._walker, self._walker.terrain
        footing = walker.footing
        rise = terrain.footing(sphere.advanced(walker.place, walker.heading, 0.3)) - footing
        tilt = -math.degrees(math.atan(rise / 0.3)) * 0.8 - 2.5 * walker.climb
        place = sphere.frame(walker.place, walker.heading, footing + walker.altitude, SCALE)
        place = place.dot(pose(yaw=180, pitch=tilt))
        (a, _, b, c), (d, _, e, f), (g, _, h, i), _ = place.tolist()

        def ground(x: float, z: float) -> float:
            under = a * x + b * z + c, d * x + e * z + f, g * x + h * z + i
            return min(max(-terrain.clearance(*under, WADING_DEPTH) / SCALE, -0.9), 0.9)

        under = None if walker.altitude else ground
        figure = shared_model().figure(
            at, place, self._gait, under, outfit=self.outfit, seen_from=eye
        )
        where = (walker.place.tobytes(), walker.heading.tobytes(), walker.altitude)
        return figure + self._memo("shadow", where, self._shadow)

    def _shadow(self) -> list[Item]:
        walker = self._walker
        darkness = 0.25 if walker.is_swimming else 0.5 / (1 + walker.altitude)
        return [shadow(walker.terrain, walker.place, walker.heading, 1, darkness)]

    def hopping(self, perch: Array, alpha: float) -> list[Item]:
        """Return the dog on its way up to `perch`, its place beside a board."""
        walker, scale = self._walker, float(np.linalg.norm(perch[:3, 0]))
        position = walker.position + (perch[:3, 3] - walker.position) * alpha
        up = sphere.normalised(position) * (1 - alpha) + perch[:3, 1] / scale * alpha
        up = sphere.normalised(up)
        heading = sphere.tangent(walker.heading, up)
        heading = sphere.turned(heading, up, sphere.bearing(perch[:3, 2], heading, up) * alpha)
        place = sphere.frame(up, heading, 0, SCALE + (scale - SCALE) * alpha) @ _FACING_AHEAD
        place[:3, 3] = position + up * 1.2 * hump(alpha)
        sitting_down = self.actor.pose._replace(stand=1 - alpha**4)
        return shared_model().figure(
            sitting_down, place, Gait(leap=hump(alpha)), outfit=self.outfit
        )


def lying_on(terrain: Terrain, place: Array, ahead: Array, size: float) -> Array:
    """Return the transform of something flat that lies just above the slope there."""
    up = terrain.normal(place, sphere.tangent(ahead, place), 0.4)
    frame = sphere.frame(up, sphere.tangent(ahead, up), 0, size)
    frame[:3, 3] = place * (terrain.surface(place) + 0.1)
    return frame


def shadow(terrain: Terrain, place: Array, ahead: Array, size: float, darkness: float) -> Item:
    """Return a soft patch on the slope of the ground."""
    return Item(*_blot(round(darkness, 2)), lying_on(terrain, place, ahead, size))


@cache
def _blot(darkness: float) -> tuple[Mesh, Material]:
    low = pose((0, -0.05, 0), scale=(0.8, 1, 1))  # Or it would darken the paws.
    patch = shapes.decals((0, 0, 0), 2, (0, 0.02, 0.03, darkness)).moved(low)
    return patch, Material(painting.blob(0.25), is_translucent=True)
