"""What borrows the camera and the panels during a walk, such as a talk or a hop into a seat."""

import math
from collections.abc import Callable, Sequence
from typing import Protocol

from effects.easing import smooth
from engine.core.access import access
from engine.planet import sphere
from engine.planet.sphere import Array
from engine.planet.terrain import Terrain
from engine.planet.view.follow import FollowCamera, Viewpoint
from engine.planet.view.outing import Outing
from engine.planet.view.waypoints import Waypoint
from engine.render.camera import Camera
from engine.render.mesh import Item
from engine.ui.audio.soundscape import Soundscape
from engine.ui.sheet import Button, Panel

GLIDE_SECONDS, HOP_SECONDS = 1.3, 0.55
LONGEST_GLIDE = 30.0  # Any farther, and the camera cuts.


class Activity:
    viewpoint: Viewpoint | None = None  # With none, the camera follows the dog.
    subject: Array | None = None  # What nothing may hide, if not the middle of its view.
    perch: Array | None = None  # The place by a board to which the dog hops.
    soundscape: Soundscape | None = None
    holds_dog = True
    hides_walk = True  # The walk's own panels and keys.

    def update(self, seconds: float, *, is_steered: bool) -> float:
        """Return how long nothing will change."""
        return math.inf

    def arrive(self) -> None:
        """Notice that the camera has got there."""

    def items(self, camera: Camera) -> list[Item]:
        return []

    def commands(self) -> Sequence[Button]:
        """Return the commands that have no button on screen."""
        return ()

    def panels(self) -> list[Panel]:
        return []


class SittingDown(Activity):
    def __init__(self, outing: Outing, table: int, sit: Callable[[], None]) -> None:
        camera = outing.venues[table].scene().table.camera
        self.viewpoint = outing.scenery.seat_viewpoint(table, camera)
        self.perch, self._sit = outing.hosts.perch(table), sit
        outing.dog_view.sit()

    def arrive(self) -> None:
        self._sit()


class Director:
    """Holds the activity, if any, and takes the camera and the dog from one to the next."""

    def __init__(self, terrain: Terrain, follower: FollowCamera) -> None:
        self._terrain, self._follower = terrain, follower
        self.activity: Activity | None = None
        self._start, self._alpha = follower.viewpoint, 1.0
        self._perch: Array | None = None
        self._hop = 0.0

    def reset(self, start: Viewpoint | None) -> None:
        """Go back to following the dog, with a glide from `start` if there is one."""
        self.activity, self._hop = None, 0.0
        self._start, self._alpha = start or self._start, 0.0 if start else 1.0

    def begin(self, activity: Activity | None) -> None:
        start, self.activity = self.viewpoint, activity
        self._glide_from(start)

    def cut_to(self, activity: Activity | None) -> None:
        """Begin an activity with no glide."""
        self.activity, self._alpha = activity, 1.0

    def look(self, viewpoint: Viewpoint | None) -> None:
        """Give the activity another viewpoint."""
        if self.activity and viewpoint is not self.activity.viewpoint:
            start, self.activity.viewpoint = self.viewpoint, viewpoint
            self._glide_from(start)

    def _glide_from(self, start: Viewpoint) -> None:
        is_near = sphere.distance(start.up, self._end.up) < LONGEST_GLIDE
        self._start, self._alpha = start if is_near else self._end, 0.0

    @property
    def _end(self) -> Viewpoint:
        return (self.activity and self.activity.viewpoint) or self._follower.viewpoint

    @property
    def is_gliding(self) -> bool:
        return self._alpha < 1

    @property
    def viewpoint(self) -> Viewpoint:
        if not self.is_gliding or self._start is self._end or access.is_motion_reduced:
            return self._end
        return self._start.gliding(self._end, smooth(self._alpha), self._terrain)

    @property
    def hop(self) -> tuple[Array, float] | None:
        """The dog's perch and how far up to it the dog is, unless it is on the ground."""
        return (self._perch, smooth(self._hop)) if self._hop and self._perch is not None else None

    def update(self, seconds: float, *, is_steered: bool) -> float:
        """Return how long nothing will change."""
        rest = self.activity.update(seconds, is_steered=is_steered) if self.activity else math.inf
        activity, step, was_gliding = self.activity, min(seconds, 0.2), self.is_gliding
        perch = activity.perch if activity else None
        if perch is not None and perch is not self._perch:
            if self._hop:  # It gets from one perch to another by way of the ground.
                perch = None
            else:
                self._perch = perch
        hop = self._hop
        self._hop = min(max(hop + (-step if perch is None else step) / HOP_SECONDS, 0.0), 1.0)
        # After a cut, the activity waits only for the dog's hop.
        length = HOP_SECONDS if access.is_motion_reduced else GLIDE_SECONDS
        self._alpha = min(self._alpha + step / length, 1.0)
        if activity and was_gliding and not self.is_gliding:
            activity.arrive()
        return 0.0 if was_gliding or self._hop != hop else rest


class Story(Protocol):
    """What goes on around the tables. The planet knows it only by what the app tells it."""

    def arrive(self) -> None:
        """Notice that a walk begins."""

    def update(self, seconds: float) -> float:
        """Return how long nothing will change."""

    def items(self, camera: Camera) -> list[Item]: ...

    def has_news(self, table: int) -> bool:
        """Return whether the host of a table would rather talk than play."""

    def talk(self, table: int) -> None: ...

    def waypoints(self) -> list[Waypoint]: ...

    def open_journal(self) -> None: ...

    def panels(self) -> list[Panel]: ...
