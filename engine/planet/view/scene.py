"""A walk on the planet."""

from collections.abc import Callable, Sequence
from random import Random

import numpy as np
import pygame

from effects.easing import smooth
from engine.core.memo import Memo
from engine.match.match import LEVELS
from engine.planet import sphere
from engine.planet.ball import BALL_RADIUS, Ball
from engine.planet.progress import Progress
from engine.planet.view import markers, models, panels
from engine.planet.view.follow import Follower, Shot
from engine.planet.view.hunt import Hunt
from engine.planet.view.outdoors import Outdoors, Venue
from engine.planet.view.puppy import Puppy
from engine.planet.view.steering import Steering
from engine.planet.view.wildlife import Wildlife
from engine.planet.walking import Walker
from engine.planet.world import BONES, DECK_RADIUS, Site
from engine.render import painting
from engine.render.camera import Camera
from engine.render.mesh import Item, Material
from engine.render.renderer import Frame
from engine.table.panels import Bar, Prompt
from engine.ui.dialog import Dialog, dismiss
from engine.ui.sheet import Button, Panel
from engine.ui.stage import Scene, Stage

GLIDE_SECONDS = 1.3
TABLE_REACH = DECK_RADIUS + 2.2
SAVE_SECONDS = 5.0
BREEZE_FRAME, CALM_AFTER_SECONDS = 1 / 20, 45  # Left alone, the planet holds its breath.
MARKER_DISTANCE = 30


class Walk(Scene):
    ambience = "meadow"

    def __init__(
        self,
        stage: Stage,
        outdoors: Outdoors,
        progress: Progress,
        venues: Sequence[Venue],
        menu: Sequence[Button],
        random: Random,
    ) -> None:
        self._stage, self._outdoors, self._progress = stage, outdoors, progress
        self._venues, self._menu, world = venues, menu, outdoors.world
        site = progress.whereabouts(world)
        self.walker = Walker(world.terrain, world.obstacles, site.place, site.heading, site.heading)
        self.follower, self.puppy = Follower(self.walker), Puppy(self.walker, random)
        self.hunt, self._wildlife = Hunt(world, progress, self.walker), Wildlife(world)
        beside = world.start.off(50, 2.2).place
        self.ball = Ball(beside * (world.terrain.surface(beside) + BALL_RADIUS))
        self._steering, self._memo = Steering(self.walker, self.follower), Memo[list[Item]]()
        self._glide: tuple[Shot, Shot | None, Callable[[], None] | None] | None = None
        self._glided = self._unsaved_seconds = self._idle_seconds = self._breeze = 0.0
        self._has_walked = self._has_drawn = False

    def glide(
        self, start: Shot, end: Shot | None = None, then: Callable[[], None] | None = None
    ) -> None:
        """With no `end`, the camera comes to rest behind the dog."""
        self._glide, self._glided, self._idle_seconds = (start, end, then), 0.0, 0.0

    def rise_from(self, table: int, camera: Camera) -> None:
        if self._table_in_reach() == table:
            self.glide(self._outdoors.seat_shot(table, camera))
        self.stir()

    @property
    def shot(self) -> Shot:
        if not self._glide:
            return self.follower.shot
        start, end, _ = self._glide
        return start.toward(end or self.follower.shot, smooth(min(self._glided, 1))).above(
            self.walker.terrain
        )

    def save(self) -> None:
        self._unsaved_seconds = 0.0
        if self._has_walked:
            self._progress.remember(Site(self.walker.place, self.walker.ahead))

    def _table_in_reach(self) -> int | None:
        tables = enumerate(self._outdoors.world.tables)
        return next(
            (n for n, t in tables if sphere.distance(self.walker.place, t.place) < TABLE_REACH),
            None,
        )

    def _use(self) -> None:
        if (table := self._table_in_reach()) is not None:
            venue = self._venues[table]
            self.save()
            self.glide(self.shot, self._outdoors.seat_shot(table, venue.seat()), venue.sit)
        elif not (self.hunt.is_digging or self.walker.altitude or self.walker.is_swimming):
            self.hunt.dig()
            self._perform("dig")

    def _perform(self, name: str) -> None:
        self.puppy.perform(name)
        self._stage.speaker.play(name)

    def _sniff(self) -> None:
        self.hunt.sniff()
        self._perform("sniff")

    def stir(self) -> None:
        self._idle_seconds = 0.0

    def handle(self, event: pygame.Event) -> None:
        if event.type in (pygame.KEYDOWN, pygame.MOUSEMOTION, pygame.MOUSEWHEEL):
            self.stir()
        self._steering.handle(event, self._stage.size, self._stage.window.density)
        if event.type != pygame.KEYDOWN:
            return
        if event.key == pygame.K_SPACE and not self.hunt.is_digging and self.walker.jump():
            self._stage.speaker.play("hop")
        elif event.key == pygame.K_x:
            self.puppy.sit()
        elif event.key == pygame.K_ESCAPE:
            self._open_menu()

    def update(self, seconds: float) -> float:
        is_free = not (self.hunt.is_digging or (self._glide and self._glide[1]))
        is_steered = self._steering.drive(seconds, self._stage.held_scancodes if is_free else set())
        self._has_walked |= is_steered
        if self.ball.update(seconds, self.walker):
            self._stage.speaker.play("pop")
        if self.hunt.update(seconds):
            self.puppy.perform("happy")
            self._stage.speaker.play("fanfare" if self.hunt.count == BONES else "bark")
        is_following = self.follower.update(seconds)
        rest = self.pass_time(seconds)
        self._unsaved_seconds += seconds
        if self._unsaved_seconds > SAVE_SECONDS:
            self.save()
        if self._glide:
            self._glided += min(seconds, 0.2) / GLIDE_SECONDS
            if self._glided >= 1:
                then, self._glide = self._glide[2], None
                if then:
                    then()
            return 0.0
        if is_steered or is_following or self.ball.is_moving or self.hunt.is_showing:
            self.stir()
            return 0.0
        return rest

    def pass_time(self, seconds: float) -> float:
        """Let the dog fidget and the day go by. Return how long nothing will change."""
        self._idle_seconds += seconds
        rest = self.puppy.update(seconds)
        if self._idle_seconds > CALM_AFTER_SECONDS:
            return rest
        self._breeze += min(seconds, 0.5)
        self._outdoors.seconds += min(seconds, 0.5)
        return min(rest, BREEZE_FRAME)

    def frame(self) -> Frame:
        camera = self.shot.camera(self._stage.size)
        signs = self.hunt.items(camera)
        if not self._glide and camera.distance < MARKER_DISTANCE:
            signs += self._memo("markers", camera, self._markers, camera)
        return self.picture(camera, signs)

    def _markers(self, camera: Camera) -> list[Item]:
        tables = zip(self._venues, self._outdoors.world.tables, markers.RINGS, strict=True)
        return [
            item
            for venue, site, ring in tables
            for item in markers.marker(venue.title, site, self.walker, ring, camera)
        ]

    def picture(self, camera: Camera, signs: Sequence[Item] = ()) -> Frame:
        dog, outdoors = self.walker.position + self.walker.place, self._outdoors
        darkness, eye = outdoors.hour.darkness, camera.placement[:3, 3]
        moving = [
            *self.puppy.items(),
            *self._memo("ball", self.ball.position.tobytes(), self._ball),
            *self._memo(
                "wildlife",
                (self._breeze, camera),
                self._wildlife.items,
                self._breeze,
                camera,
                dog,
                darkness,
            ),
            *signs,
        ]
        # The tables' games have to be read from disk, which need not hold up the first frame.
        venues, self._has_drawn = self._venues if self._has_drawn else (), True
        return outdoors.frame(camera, venues, outdoors.land.in_the_way(eye, dog), moving)

    def _ball(self) -> list[Item]:
        place = np.identity(4)
        place[:3, :3], place[:3, 3] = self.ball.spin * BALL_RADIUS, self.ball.position
        return [Item(models.ball(), Material(light=painting.light(ambient=0.7, gloss=0.4)), place)]

    def _open_menu(self) -> None:
        self.save()
        self._stage.dialog = Dialog(
            "Menu", [dismiss("Back to the walk"), *self._menu], is_list=True
        )

    def _open_help(self) -> None:
        self._stage.dialog = Dialog("A walk", [dismiss("Close")], panels.HELP, panels.CONTROLS)

    def panels(self) -> list[Panel]:
        if self._glide and self._glide[1]:
            return []
        table = self._table_in_reach()
        use = Button(
            "Dig (E)" if table is None else "Sit down (E)", self._use, (pygame.K_e, pygame.K_RETURN)
        )
        sniff = Button("Sniff (F)", self._sniff, (pygame.K_f,), bool(self.hunt.buried))
        bark = Button("Bark (B)", lambda: self._perform("bark"), (pygame.K_b,))
        rest = (
            Button("Help", self._open_help, (pygame.K_h, pygame.K_F1)),
            Button("Menu", self._open_menu),
        )
        trophies = sum(
            self._progress.has_trophy(v.name, level) for v in self._venues for level in LEVELS
        )
        shown: list[Panel] = [
            panels.Tally(self._progress.seed, self.hunt.count, trophies),
            Bar(((sniff, use, bark), rest)),
        ]
        if table is not None:
            shown.append(
                Prompt(f"OmegaGo is waiting. Press E to play {self._venues[table].title}.")
            )
        elif self.hunt.is_over_bone:
            shown.append(Prompt("Something smells good right here. Press E to dig!"))
        elif not self._has_walked:
            shown.append(
                Prompt("W A S D to trot, Shift to run, Space to jump. Drag to look around.")
            )
        return shown
