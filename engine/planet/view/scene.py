"""A walk on the planet."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial

import pygame

from effects.easing import smooth, span
from engine.core.memo import Memo
from engine.core.translation import _
from engine.input.bindings import controls
from engine.input.commands import Anywhere, OnWalk
from engine.match.characters import HOST
from engine.match.levels import LEVELS
from engine.planet import sphere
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
from engine.ui.main_loop import MainLoop
from engine.ui.scene import Scene
from engine.ui.sheet import Button, Panel, button, press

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


Finder = Callable[[int], Find]  # For the first bone dug up, the second, and so on.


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
        self, loop: MainLoop, outing: Outing, menu: Sequence[Button], find_with: Finder
    ) -> None:
        self._loop, self.outing, self._menu, self._find_with = loop, outing, menu, find_with
        self._progress = outing.scenery.progress
        self.walker, self.dog_view = outing.walker, outing.dog_view
        self._world, self.follower = outing.scenery.world, FollowCamera(self.walker)
        self.hunt = BoneHunt(self._world, self._progress, self.walker)
        self._steering, self._memo = Steering(self.walker, self.follower), Memo[list[Overlay]]()
        self._glide: Glide | None = None
        self._find: Find | None = None
        self._unsaved_seconds, self._has_walked = 0.0, False

    def arrive(self, start: Viewpoint | None) -> None:
        """Begin the walk. The camera glides in from `start`, if there is one."""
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
            here = Site(self.walker.place, self.walker.ahead)
            self._progress.remember(here, self.outing.scenery.seconds)

    @property
    def table_in_reach(self) -> int | None:
        distances = (
            sphere.distance(self.walker.place, site.place) for site in self._world.tables[:2]
        )
        return next((table for table, far in enumerate(distances) if far < TABLE_REACH), None)

    def _use(self) -> None:
        if (table := self.table_in_reach) is not None:
            venue = self.outing.venues[table]
            self.save()
            seat = venue.scene().table
            viewpoint = self.outing.scenery.seat_viewpoint(table, seat.camera)
            perch = self._world.table_frame(table) @ seat.animals.companion.place
            self._glide = Glide(self.viewpoint, Destination(venue, viewpoint, perch))
            self.dog_view.sit()
        elif not (self.hunt.is_digging or self.walker.altitude):
            self.hunt.dig()
            self._perform("dig")

    def _perform(self, name: str) -> None:
        self.dog_view.perform(name)
        self._loop.speaker.play(name)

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
        self._steering.handle(event, self._loop.size, self._loop.window.density)
        commands = [
            button(OnWalk.JUMP, self._jump, not self.hunt.is_digging),
            button(OnWalk.SIT, self.dog_view.sit),
            button(OnWalk.ZOOM, self.follower.zoom),
            button(Anywhere.MENU, self._open_menu),
        ]
        press(commands, event)

    def _jump(self) -> None:
        if self.walker.jump():
            self._loop.speaker.play("hop")

    def update(self, seconds: float) -> float:
        is_free = not (self.hunt.is_digging or self._is_sitting_down)
        is_steered = self._steering.drive(seconds, self._loop.held_scancodes if is_free else set())
        self._has_walked |= is_steered
        if self.outing.ball.update(seconds, self.walker):
            self._loop.speaker.play("pop")
        if self.hunt.update(seconds):
            self.walker.heading = -self.walker.ahead  # It turns to show its find.
            self.dog_view.perform("happy")
            self._loop.speaker.play("fanfare" if self.hunt.count == BONES else "bark")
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
        camera, glide, perch = self.viewpoint.camera(self._loop.size), self._glide, None
        if glide and glide.seat:
            perch = glide.seat.perch, smooth(span(glide.alpha, 0, 0.6))
        frame = self.outing.picture(camera, self.hunt.items(camera), perch)
        if glide:
            return frame
        tables = zip(self.outing.venues, self._world.tables, strict=False)
        goals = {_(venue.title): site.place for venue, site in tables}
        goals[_("Ball")] = ball = sphere.normalised(self.outing.ball.position)
        key = camera, ball.tobytes()
        labels = self._memo("labels", key, waypoints, goals, self.walker, camera)
        return replace(frame, overlays=labels)

    def _open_menu(self) -> None:
        self.save()
        buttons = [dismiss(_("Back to the walk")), *self._menu]
        self._loop.open(Dialog(Anywhere.MENU.label(), buttons, is_list=True))

    def _open_help(self) -> None:
        keys = list(controls(OnWalk, Anywhere))
        self._loop.open(Dialog(_("A walk"), [dismiss(_("Close"))], _(panels.HELP), keys))

    def panels(self) -> list[Panel]:
        if self._is_sitting_down:
            return []
        use, venues = OnWalk.DIG if self.table_in_reach is None else OnWalk.PLAY, self.outing.venues
        deeds = (
            button(OnWalk.SNIFF, self._sniff, bool(self.hunt.buried)),
            button(use, self._use, not self.walker.is_swimming),
            button(OnWalk.BARK, partial(self._perform, "bark")),
        )
        menu = Button(Anywhere.MENU.label(), self._open_menu)
        bar = Bar((deeds, (button(Anywhere.HELP, self._open_help), menu)))
        trophies = sum(self._progress.has_trophy(v.name, level) for v in venues for level in LEVELS)
        scoreboard = panels.Scoreboard(self._progress.seed, self.hunt.count, trophies)
        if self._find and self.hunt.is_by_its_find:
            take = button(OnWalk.TRY_PUZZLE, partial(self._take, self._find), is_primary=True)
            return [scoreboard, bar, Prompt(self._find.text, (take,))]
        return [scoreboard, bar, *([Prompt(tip)] if (tip := self._tip()) else [])]

    def _tip(self) -> str:
        if (table := self.table_in_reach) is not None:
            game = _(self.outing.venues[table].title)
            text = _("{name} is waiting. Press {key} to play {game}.")
            return text.format(name=HOST.name, key=OnWalk.PLAY.cap, game=game)
        if self.hunt.is_over_bone:
            text = _("Something smells good right here. Press {key} to dig!")
            return text.format(key=OnWalk.DIG.cap)
        if scent := self.hunt.scent_text:
            return scent
        if self.hunt.has_dug_in_vain:
            text = _("Nothing here. Press {key} to sniff, and follow the scent.")
            return text.format(key=OnWalk.SNIFF.cap)
        text = _("{trot} to trot, {run} to run, {jump} to jump. Drag to look, scroll to zoom.")
        keys = {"trot": OnWalk.TROT.cap, "run": OnWalk.RUN.cap, "jump": OnWalk.JUMP.cap}
        return "" if self._has_walked else text.format(**keys)
