"""The dog, its ball and the life around it: what the title and a walk both show."""

from collections.abc import Callable, Sequence
from functools import cached_property
from random import Random

import numpy as np

from effects.easing import span
from engine.core.memo import Memo
from engine.planet import sphere
from engine.planet.ball import BALL_RADIUS, Ball
from engine.planet.obstacles import pushed_out
from engine.planet.sphere import Array
from engine.planet.view import models
from engine.planet.view.dog import DogView, shadow
from engine.planet.view.hosts import Hosts
from engine.planet.view.scenery import Scenery, Venue
from engine.planet.view.sidestep import Sidestep
from engine.planet.view.wildlife import Wildlife
from engine.planet.walking import Walker
from engine.planet.world import DECK_RADIUS, Prop, Site
from engine.render import painting
from engine.render.camera import Camera
from engine.render.mesh import Item, Material
from engine.render.renderer import Frame
from engine.ui.audio.soundscape import Soundscape, open_air

CALM_AFTER_SECONDS = 45  # Left alone, the planet holds its breath.
TABLE_REACH = DECK_RADIUS + 2.2


class Outing:
    def __init__(
        self, scenery: Scenery, venues: Sequence[Venue], site: Site, random: Random
    ) -> None:
        self.scenery, self.venues, world = scenery, venues, scenery.world
        self.walker = Walker(world.terrain, world.obstacles, site.place, site.heading, site.heading)
        self.random = random
        self.dog_view = DogView(world, self.walker, random)
        beside = site.off(50, 2.2).place
        if obstacle := world.obstacles.touching(beside, BALL_RADIUS):
            beside = pushed_out(beside, BALL_RADIUS, obstacle)
        self.ball = Ball(beside * (world.terrain.surface(beside) + BALL_RADIUS))
        self.hosts, self.sidestep = Hosts(scenery, venues), Sidestep(self.walker)
        self.extras: Callable[[Camera], list[Item]] = lambda camera: []  # What a story adds.
        self._memo: Memo[list[Item]] = Memo()
        self._faded = Memo[frozenset[Prop]]()
        self.seconds = 0.0  # The creatures' clock, which goes on when the wind has dropped.
        self._idle_seconds, self._has_drawn = 0.0, False

    @cached_property
    def wildlife(self) -> Wildlife:
        return Wildlife(self.scenery.world)

    def stir(self) -> None:
        self._idle_seconds = 0.0

    def soundscape(self) -> Soundscape:
        return open_air(self.scenery.lighting.darkness, self.walker.shore, self.walker.exposure)

    def pose_for_title(self) -> None:
        dog = self.walker
        dog.altitude, dog.climb, dog.speed = dog.floor, 0.0, 0.0
        dog.heading = sphere.turned(dog.ahead, dog.place, 3.6)
        self.dog_view.sit()
        self.stir()

    def pass_time(self, seconds: float) -> float:
        """Let the dog fidget and the day go by. Return how long nothing will change."""
        self._idle_seconds += seconds
        rest = self.dog_view.update(seconds)
        if self._has_drawn:
            rest = min(
                rest,
                self.hosts.update(seconds, self.walker, is_idle=self._idle_seconds > 1),
            )
        if self._idle_seconds > CALM_AFTER_SECONDS:
            return rest
        detail, seconds = self.scenery.land.detail, min(seconds, 0.5)
        self.seconds += seconds
        self.scenery.seconds += seconds * span(
            self._idle_seconds, detail.lull_after, detail.lull_after - 1.5
        )
        return min(rest, detail.idle_frame)

    def picture(
        self,
        camera: Camera,
        markup: Sequence[Item] = (),
        perch: tuple[Array, float] | None = None,
        subject: Array | None = None,
    ) -> Frame:
        """Return the planet. Whatever would hide the `subject`, or else the dog, is faded."""
        dog, scenery = self.walker.position + self.walker.place, self.scenery
        # A first frame waits neither for the small things nor for the tables' games to be read.
        is_first, self._has_drawn = not self._has_drawn, True
        scenery.land.hurry(is_first)
        culling = scenery.land.culling_camera(camera)
        moving = [
            *(self.dog_view.hopping(*perch) if perch else self.dog_view.items(camera.axes[3])),
            *self._memo("ball", self.ball.position.tobytes(), self._ball),
            *([] if is_first else self._in_the_air(camera, culling, dog)),
            *markup,
        ]
        moving += [] if is_first else [*self.hosts.items(camera), *self.extras(camera)]
        venues = () if is_first else self.venues
        line = camera.placement[:3, 3], dog if subject is None else subject
        faded = self._faded("faded", (culling, subject is None), scenery.land.in_the_way, *line)
        return scenery.frame(camera, venues, faded, moving)

    def _in_the_air(self, camera: Camera, culling: Camera, dog: Array) -> list[Item]:
        wildlife, hour, seconds = self.wildlife, self.scenery.seconds, self.seconds
        view = camera, culling, dog, self.scenery.lighting.darkness
        clouds = self._memo("clouds", (hour, camera), wildlife.clouds, hour, *view)
        creatures = self._memo("creatures", (seconds, camera), wildlife.creatures, seconds, *view)
        return clouds + creatures

    def _ball(self) -> list[Item]:
        place = np.identity(4)
        place[:3, :3], place[:3, 3] = self.ball.spin * BALL_RADIUS, self.ball.position
        up, glossy = sphere.normalised(self.ball.position), painting.light(ambient=0.7, gloss=0.4)
        ball = Item(models.ball(), Material(light=glossy), place)
        return [ball, shadow(self.walker.terrain, up, place[:3, 0], 0.55, 0.45)]
