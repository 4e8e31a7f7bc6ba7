"""The camera that follows the dog. It travels over the sphere too, with no pole to flip at."""

import math
from dataclasses import dataclass, replace

from effects.easing import smooth, span
from engine.core.access import access, left_of_glide
from engine.planet import sphere
from engine.planet.sphere import Array
from engine.planet.terrain import Terrain
from engine.planet.walking import Walker
from engine.render.camera import Camera

DISTANCES, PITCHES = (4.5, 135.0), (4.0, 80.0)
FIELD_OF_VIEW = 44.0
EYE_LEVEL, KNEE_LEVEL = 2.0, 0.4
CLEARANCE = 0.7
FOLLOWING_SECONDS = 0.11
_SHARES = 0.1, 0.2, 0.35, 0.55, 0.8, 1.0  # Of the line of sight, at which the ground is checked.


@dataclass(frozen=True)
class Viewpoint:
    """A viewpoint is a camera in the planet's terms."""

    target: Array
    up: Array
    ahead: Array
    distance: float
    pitch: float
    field_of_view: float = FIELD_OF_VIEW

    @property
    def eye(self) -> Array:
        pitch = math.radians(self.pitch)
        backward = self.up * math.sin(pitch) - self.ahead * math.cos(pitch)
        return self.target + self.distance * backward

    def camera(self, size: tuple[int, int]) -> Camera:
        ground = tuple(sphere.frame(self.up, self.ahead, 0)[:3, :3].ravel().tolist())
        x, y, z = self.target.tolist()
        return Camera(
            size, (x, y, z), self.distance, 0.0, self.pitch, False, self.field_of_view, ground
        )

    def toward(self, other: "Viewpoint", share: float) -> "Viewpoint":
        up = sphere.normalised(self.up + (other.up - self.up) * share)
        mine, theirs = (sphere.carried(each.ahead, each.up, up) for each in (self, other))
        ahead = sphere.turned(mine, up, sphere.bearing(theirs, mine, up) * share)
        target, distance, pitch, view = (
            getattr(self, name) + (getattr(other, name) - getattr(self, name)) * share
            for name in ("target", "distance", "pitch", "field_of_view")
        )
        return Viewpoint(target, up, ahead, distance, pitch, view)

    def gliding(self, other: "Viewpoint", share: float, terrain: Terrain) -> "Viewpoint":
        """Return a view on the way to another. It goes over the hills, and not through them."""
        between = self.toward(other, share)
        start, end, now = (
            each.target @ each.up - terrain.surface(each.up) for each in (self, other, between)
        )
        lift = max(start + (end - start) * share - now, 0.0)
        return replace(between, target=between.target + lift * between.up).above(terrain)

    def above(self, terrain: Terrain) -> "Viewpoint":
        """Return this view, raised until neither its eye nor its line of sight is in the ground."""
        viewpoint = self
        while viewpoint.pitch < PITCHES[1] and (lack := viewpoint._degrees_too_low(terrain)) > 0.05:
            viewpoint = replace(viewpoint, pitch=min(viewpoint.pitch + lack, PITCHES[1]))
        return viewpoint

    def _degrees_too_low(self, terrain: Terrain) -> float:
        (x, y, z), (a, b, c) = self.target.tolist(), (self.eye - self.target).tolist()
        lacks = [
            CLEARANCE - terrain.clearance(x + a * share, y + b * share, z + c * share) / share
            for share in _SHARES
        ]
        return math.degrees(max(lacks) / self.distance)


class FollowCamera:
    def __init__(self, dog: Walker) -> None:
        self._dog, self.pitch, self.distance = dog, 18.0, 10.5
        self._focus, self._distance = self._wanted_focus(), self.distance
        self.viewpoint = self._frame_dog()

    def tilt(self, degrees: float) -> None:
        self.pitch = min(max(self.pitch + degrees, PITCHES[0]), PITCHES[1])

    def zoom(self, notches: float) -> None:
        self.distance = min(max(self.distance * 0.8**notches, DISTANCES[0]), DISTANCES[1])

    @property
    def _eye_level(self) -> float:
        return min(EYE_LEVEL, 0.2 * self.distance)  # Close up, the dog stays clear of the bar.

    def _wanted_focus(self) -> Array:
        dog = self._dog
        bounce = 0 if access.is_motion_reduced else 0.3 * dog.altitude
        return dog.place * (dog.footing + self._eye_level + bounce)

    def update(self, seconds: float) -> bool:
        """Move toward the dog, and return whether the camera is still catching up."""
        lag = left_of_glide(seconds, FOLLOWING_SECONDS)
        focus = self._wanted_focus()
        behind, closer = (self._focus - focus) * lag, (self._distance - self.distance) * lag
        is_moving = behind.dot(behind) > 4e-4 or abs(closer) > 0.004 * self.distance
        self._focus, self._distance = focus + behind * is_moving, self.distance + closer * is_moving
        self.viewpoint = self._frame_dog()
        return bool(is_moving)

    def _frame_dog(self) -> Viewpoint:
        up, globe = sphere.normalised(self._focus), smooth(span(self._distance, 14, 90))
        ahead, pitch = sphere.tangent(self._dog.ahead, up), self.pitch + (72 - self.pitch) * globe
        target = self._focus * (1 - globe**2)
        if (
            globe <= 0.1
        ):  # No hill may hide the dog's legs, so the line of sight to them is cleared.
            legs = target - up * (self._eye_level - KNEE_LEVEL)
            pitch = Viewpoint(legs, up, ahead, self._distance, pitch).above(self._dog.terrain).pitch
        return Viewpoint(target, up, ahead, self._distance, pitch)
