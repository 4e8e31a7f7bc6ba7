"""A walk on the planet."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial

import pygame

from effects.easing import smooth, span
from engine.core.memo import Memo
from engine.match.record import LEVELS
from engine.planet import sphere
from engine.planet.progress import Progress
from engine.planet.sphere import Array
from engine.planet.view import panels
from engine.planet.view.bone_hunt import BoneHunt
from engine.planet.view.follow import FollowCamera, Viewpoint
from engine.planet.view.outing import Outing
from engine.planet.view.scenery import Venue
from engine.planet.view.steering import LOOKS, WAYS, Steering
from engine.planet.view.waypoints import waypoints
from engine.planet.world import BONES, DECK_RADIUS, Site
from engine.render.mesh import Overlay
from engine.render.renderer import Frame
from engine.ui.bars import Bar, Prompt
from engine.ui.dialog import Dialog, dismiss
from engine.ui.keys import ENTER_KEYS
from engine.ui.scene import Scene
from engine.ui.sheet import Button, Panel
from engine.ui.stage import Stage

GLIDE_SECONDS = 1.3
TABLE_REACH = DECK_RADIUS + 2.2
SAVE_SECONDS = 5.0


@dataclass(frozen=True)
class Destination:
    venue: Venue
    viewpoint: Viewpoint
    perch: Array  # Where the dog hops to.


@dataclass(frozen=True)
class Find:
    """What was buried with a bone."""

    text: str
    take: Callable[[], None]


@dataclass
class Glide:
    """The camera on its way: into a seat, or with none to its place behind the dog."""

    start: Viewpoint
    seat: Destination | None = None
    alpha: float = 0.0


class Walk(Scene):
    ambience = "meadow"
    steering_scancodes = frozenset({*WAYS, *LOOKS})

    def __init__(
        self,
        stage: Stage,
        outing: Outing,
        progress: Progress,
        menu: Sequence[Button],
        find_with: Callable[[int], Find],  # The first bone dug up, the second, and so on.
    ) -> None:
        self._stage, self.outing, self._progress, self._menu = stage, outing, progress, menu
        self.walker, self.dog_view, self._world = (
            outing.walker,
            outing.dog_view,
            outing.scenery.world,
        )
        self.follower, self.hunt = (
            FollowCamera(self.walker),
            BoneHunt(self._world, progress, self.walker),
        )
        self._steering, self._memo = Steering(self.walker, self.follower), Memo[list[Overlay]]()
        self._glide: Glide | None = None
        self._find_with = find_with
        self._find: Find | None = None
        self._unsaved_seconds, self._has_walked = 0.0, False

    def arrive(self, start: Viewpoint | None) -> None:
        """The camera glides in from `start`, if there is one."""
        self._glide = Glide(start) if start else None
        self.outing.stir()

    @property
    def viewpoint(self) -> Viewpoint:
        if not (glide := self._glide):
            return self.follower.viewpoint
        end = glide.seat.viewpoint if glide.seat else self.follower.viewpoint
        return glide.start.toward(end, smooth(glide.alpha)).above(self._world.terrain)

    @property
    def _is_sitting_down(self) -> bool:
        return bool(self._glide and self._glide.seat)

    def save(self) -> None:
        self._unsaved_seconds = 0.0
        if self._has_walked:
            self._progress.remember(
                Site(self.walker.place, self.walker.ahead), self.outing.scenery.seconds
            )

    @property
    def table_in_reach(self) -> int | None:
        distances = (
            sphere.distance(self.walker.place, table.place) for table in self._world.tables
        )
        return next((table for table, far in enumerate(distances) if far < TABLE_REACH), None)

    def _use(self) -> None:
        if (table := self.table_in_reach) is not None:
            venue = self.outing.venues[table]
            self.save()
            camera, perch = venue.seat()
            viewpoint = self.outing.scenery.seat_viewpoint(table, camera)
            self._glide = Glide(
                self.viewpoint,
                Destination(venue, viewpoint, self._world.table_frame(table) @ perch),
            )
            self.dog_view.sit()
        elif not (self.hunt.is_digging or self.walker.altitude):
            self.hunt.dig()
            self._perform("dig")

    def _perform(self, name: str) -> None:
        self.dog_view.perform(name)
        self._stage.speaker.play(name)

    def _sniff(self) -> None:
        self.hunt.sniff()
        self._perform("sniff")

    def _take(self, find: Find) -> None:
        self._find = None
        self.save()
        find.take()

    def handle(self, event: pygame.Event) -> None:
        if self._is_sitting_down:
            return
        if event.type in (pygame.KEYDOWN, pygame.MOUSEMOTION, pygame.MOUSEWHEEL):
            self.outing.stir()
        self._steering.handle(event, self._stage.size, self._stage.window.density)
        if event.type != pygame.KEYDOWN:
            return
        if event.key == pygame.K_SPACE and not self.hunt.is_digging and self.walker.jump():
            self._stage.speaker.play("hop")
        elif event.key == pygame.K_x:
            self.dog_view.sit()
        elif event.key == pygame.K_ESCAPE:
            self._open_menu()

    def update(self, seconds: float) -> float:
        is_free = not (self.hunt.is_digging or self._is_sitting_down)
        is_steered = self._steering.drive(seconds, self._stage.held_scancodes if is_free else set())
        self._has_walked |= is_steered
        if self.outing.ball.update(seconds, self.walker):
            self._stage.speaker.play("pop")
        if self.hunt.update(seconds):
            self.walker.heading = -self.walker.ahead  # It turns to show its find.
            self.dog_view.perform("happy")
            self._stage.speaker.play("fanfare" if self.hunt.count == BONES else "bark")
            self._find = self._find_with(self.hunt.count)
        is_following, rest = self.follower.update(seconds), self.outing.pass_time(seconds)
        self._unsaved_seconds += seconds
        if self._unsaved_seconds > SAVE_SECONDS:
            self.save()
        if self._glide:
            self._glide_on(self._glide, seconds)
        elif not (is_steered or is_following or self.outing.ball.is_moving or self.hunt.is_showing):
            return rest
        self.outing.stir()
        return 0.0

    def _glide_on(self, glide: Glide, seconds: float) -> None:
        glide.alpha += min(seconds, 0.2) / GLIDE_SECONDS
        if glide.alpha >= 1:
            self._glide = None
            if glide.seat:
                glide.seat.venue.sit()

    def frame(self) -> Frame:
        camera = self.viewpoint.camera(self._stage.size)
        glide = self._glide
        perch = (
            (glide.seat.perch, smooth(span(glide.alpha, 0, 0.6))) if glide and glide.seat else None
        )
        frame = self.outing.picture(camera, self.hunt.items(camera), perch)
        if glide:
            return frame
        tables = zip(self.outing.venues, self._world.tables, strict=True)
        goals = {venue.title: site.place for venue, site in tables}
        goals["Ball"] = sphere.normalised(self.outing.ball.position)
        key = (camera, goals["Ball"].tobytes())
        return replace(
            frame, overlays=self._memo("markers", key, waypoints, goals, self.walker, camera)
        )

    def _open_menu(self) -> None:
        self.save()
        self._stage.dialog = Dialog(
            "Menu", [dismiss("Back to the walk"), *self._menu], is_list=True
        )

    def _open_help(self) -> None:
        self._stage.dialog = Dialog("A walk", [dismiss("Close")], panels.HELP, panels.KEYS)

    def panels(self) -> list[Panel]:
        if self._is_sitting_down:
            return []
        table, venues = self.table_in_reach, self.outing.venues
        deeds = (
            Button("Sniff (F)", self._sniff, (pygame.K_f,), bool(self.hunt.buried)),
            Button(
                "Dig (E)" if table is None else "Play (E)",
                self._use,
                (pygame.K_e, *ENTER_KEYS),
                not self.walker.is_swimming,
            ),
            Button("Bark (B)", lambda: self._perform("bark"), (pygame.K_b,)),
        )
        rest = (
            Button("Help", self._open_help, (pygame.K_h, pygame.K_F1)),
            Button("Menu", self._open_menu),
        )
        trophies = sum(self._progress.has_trophy(v.name, level) for v in venues for level in LEVELS)
        shown: list[Panel] = [
            panels.Scoreboard(self._progress.seed, self.hunt.count, trophies),
            Bar((deeds, rest)),
        ]
        if self._find and self.hunt.is_by_its_find:
            take = partial(self._take, self._find)
            button = Button("Try it (P)", take, (pygame.K_p,), is_primary=True)
            shown.append(Prompt(self._find.text, (button,)))
        elif table is not None:
            shown.append(
                Prompt(f"OmegaGo the cat is waiting. Press E to play {venues[table].title}.")
            )
        elif self.hunt.is_over_bone:
            shown.append(Prompt("Something smells good right here. Press E to dig!"))
        elif scent_text := self.hunt.scent_text:
            shown.append(Prompt(scent_text))
        elif self.hunt.has_dug_in_vain:
            shown.append(Prompt("Nothing here. Press F to sniff, and follow the scent."))
        elif not self._has_walked:
            shown.append(
                Prompt(
                    "W A S D to trot, Shift to run, Space to jump. Drag to look, scroll to zoom."
                )
            )
        return shown
