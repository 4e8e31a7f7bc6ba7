"""A walk on the planet."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial

import pygame

from engine.core.access import access
from engine.core.memo import Memo
from engine.core.translation import _
from engine.input.bindings import controls, player
from engine.input.commands import Anywhere, OnWalk
from engine.planet.view import panels, trophies
from engine.planet.view.activity import Director, SittingDown, Story
from engine.planet.view.bone_hunt import BoneHunt
from engine.planet.view.follow import FollowCamera, Viewpoint
from engine.planet.view.outing import TABLE_REACH, Outing
from engine.planet.view.pastimes import Pastimes
from engine.planet.view.steering import STEERING, Steering
from engine.planet.view.waypoints import labels
from engine.planet.world import BONES, Site
from engine.render.mesh import Overlay
from engine.render.renderer import Frame
from engine.ui.audio.soundscape import Soundscape
from engine.ui.bars import Bar, Prompt
from engine.ui.dialog import Dialog, dismiss
from engine.ui.main_loop import MainLoop
from engine.ui.scene import Scene
from engine.ui.sheet import Button, Panel, button, press

SAVE_SECONDS = 5.0


@dataclass(frozen=True)
class Find:
    """What was buried with a bone."""

    text: str
    take: Callable[[], None]


Finder = Callable[[int], Find]  # For the first bone dug up, the second, and so on.


class Walk(Scene):
    steering = STEERING

    def __init__(
        self,
        loop: MainLoop,
        outing: Outing,
        menu: Sequence[Button],
        shop: Button,
        find_with: Finder,
        story_with: Callable[[Outing, Director], Story],
    ) -> None:
        self._loop, self.outing, self._menu, self._find_with = loop, outing, menu, find_with
        self._shop, self._progress = shop, outing.scenery.progress
        self.walker, self.dog_view = outing.walker, outing.dog_view
        self._world, self.follower = outing.scenery.world, FollowCamera(self.walker)
        self.hunt = BoneHunt(self._world, self._progress, self.walker)
        self.pastimes = Pastimes(outing, loop.speaker.play)
        self._steering, self._memo = Steering(self.walker, self.follower), Memo[list[Overlay]]()
        self.director = Director(self._world.terrain, self.follower)
        self.story = story_with(outing, self.director)
        outing.extras = self.story.items
        self._find: Find | None = None
        self._unsaved_seconds, self._has_walked = 0.0, False

    def arrive(self, start: Viewpoint | None) -> None:
        """Begin the walk. The camera glides in from `start`, if there is one."""
        self.director.reset(start)
        self.outing.hosts.relax()
        self.story.arrive()
        self.outing.stir()

    @property
    def viewpoint(self) -> Viewpoint:
        return self.outing.sidestep.applied(self.director.viewpoint)

    @property
    def owner(self) -> object:
        return self.director.activity or self

    @property
    def _is_hidden(self) -> bool:
        """Whether an activity has taken the place of the walk's own panels and keys."""
        return bool(self.director.activity and self.director.activity.hides_walk)

    @property
    def _is_dog_held(self) -> bool:
        return bool(self.director.activity and self.director.activity.holds_dog)

    def soundscape(self) -> Soundscape:
        activity = self.director.activity
        return (activity and activity.soundscape) or self.outing.soundscape()

    def save(self) -> None:
        self._unsaved_seconds = 0.0
        if self._has_walked:
            here = Site(self.walker.place, self.walker.ahead)
            self._progress.remember(here, self.outing.scenery.seconds)

    @property
    def table_in_reach(self) -> int | None:
        table, distance = self.outing.hosts.nearest(self.walker.place)
        return table if distance < TABLE_REACH else None

    def _sit_down(self, table: int) -> None:
        self.save()
        self.director.begin(SittingDown(self.outing, table, self.outing.venues[table].sit))

    def _talk(self, table: int) -> None:
        self.save()
        self.story.talk(table)

    def _dig(self) -> None:
        if not (self.hunt.is_digging or self.walker.altitude):
            self.hunt.dig()
            self._perform("dig")

    def _perform(self, name: str) -> None:
        if self.director.activity:  # The dog has other things on its mind.
            self.director.begin(None)
            self.outing.hosts.relax()
        self.dog_view.perform(name)
        self._loop.speaker.play(name)

    def _bark(self) -> None:
        self._perform("bark")
        self.pastimes.bark()

    def _sniff(self) -> None:
        self.hunt.sniff()
        self._perform("sniff")

    def _take(self, find: Find) -> None:
        self._find = None
        self.save()
        find.take()

    def handle(self, event: pygame.Event) -> None:
        if event.type in (pygame.KEYDOWN, pygame.MOUSEMOTION, pygame.MOUSEWHEEL):
            self.outing.stir()
        activity = self.director.activity
        if (activity and press(activity.commands(), event)) or self._is_dog_held:
            return
        self._steering.handle(event, self._loop.size, self._loop.window.density)
        press(self.commands(), event)

    def commands(self) -> list[Button]:
        if self._is_dog_held:
            return []
        return [
            button(OnWalk.JUMP, self._jump, not self.hunt.is_digging),
            button(OnWalk.SIT, self.dog_view.sit),
            button(OnWalk.ZOOM, self.follower.zoom),
            button(Anywhere.MENU, self._open_menu),
        ]

    def _jump(self) -> None:
        if self.walker.jump():
            self._loop.speaker.play("hop")

    def update(self, seconds: float) -> float:
        is_free = not (self.hunt.is_digging or self._is_dog_held)
        is_steered = self._steering.drive(seconds, self._loop, is_free=is_free)
        self._has_walked |= is_steered
        play = self.pastimes.update(seconds, is_free=not self.director.activity)
        if self.hunt.update(seconds):
            self.walker.heading = -self.walker.ahead  # It turns to show its find.
            self.dog_view.perform("happy")
            self._loop.speaker.play("fanfare" if self.hunt.count == BONES else "bark")
            self._find = self._find_with(self.hunt.count)
        busy = min(self.story.update(seconds), self.director.update(seconds, is_steered=is_steered))
        self.outing.hosts.perched = hop[0][:3, 3] if (hop := self.director.hop) else None
        is_following, rest = self.follower.update(seconds), self.outing.pass_time(seconds)
        # An activity with a view of its own has placed the dog already.
        cover = None if self._is_hidden else self._loop.covered
        view, size = self.director.viewpoint, self._loop.size
        busy = min(busy, self.outing.sidestep.update(seconds, view, cover, size))
        for sound in self.dog_view.sounds:
            self._loop.speaker.play(sound)
        self._unsaved_seconds += seconds
        if self._unsaved_seconds > SAVE_SECONDS:
            self.save()
        is_moving = is_steered or is_following or not play or self.hunt.is_showing
        if busy and not is_moving:
            return min(rest, busy, play)
        self.outing.stir()
        return 0.0

    def frame(self) -> Frame:
        director, viewpoint = self.director, self.viewpoint
        camera, activity = viewpoint.camera(self._loop.size), director.activity
        markup = self.hunt.items(camera) + (activity.items(camera) if activity else [])
        markup += self.pastimes.items(camera)
        self.outing.scenery.land.uproot(self.hunt.hole_places)
        is_following = not (activity and activity.viewpoint)
        subject = None if is_following else viewpoint.target
        subject = subject if not activity or activity.subject is None else activity.subject
        frame = self.outing.picture(camera, markup, director.hop, subject)
        if director.is_gliding or not is_following:
            return frame
        waypoints = [*self.story.waypoints(), *self.pastimes.waypoints()]
        key = camera, waypoints, activity, access.text_size
        view = self.walker, camera, bool(activity)
        return replace(frame, overlays=self._memo("labels", key, labels, waypoints, *view))

    def _open_menu(self) -> None:
        self.save()
        buttons = [dismiss(_("Back to the walk")), *self._menu]
        self._loop.open(Dialog(Anywhere.MENU.label(), buttons, is_list=True))

    def _open_help(self) -> None:
        keys = list(controls(OnWalk, Anywhere))
        self._loop.open(Dialog(_("A walk"), [dismiss(_("Close"))], _(panels.HELP), keys))

    def panels(self) -> list[Panel]:
        activity, table = self.director.activity, self.table_in_reach
        theirs = activity.panels() if activity else []
        if self._is_hidden:
            return theirs
        deeds = (
            button(OnWalk.SNIFF, self._sniff, bool(self.hunt.buried)),
            self._use(table),
            button(OnWalk.BARK, self._bark),
        )
        others = (
            button(OnWalk.JOURNAL, self.story.open_journal),
            button(Anywhere.HELP, self._open_help),
            Button(Anywhere.MENU.label(), self._open_menu),
        )
        scoreboard = panels.Scoreboard(
            self._progress.seed, self.hunt.count, self._progress.trophies
        )
        prompts = theirs or self._prompts(table)
        if table is not None and table < len(ladders := self.outing.scenery.ladders):
            prompts = [*prompts, trophies.LadderCard(self._loop.renderer, ladders[table]())]
        bubble = self.pastimes.panels(lambda: self.viewpoint.camera(self._loop.size))
        return [*bubble, *prompts, scoreboard, *self.story.panels(), Bar((deeds, others))]

    def _use(self, table: int | None) -> Button:
        if table is None:
            return button(OnWalk.DIG, self._dig, not (self.walker.is_swimming or self.walker.floor))
        if self.story.has_news(table):
            return button(OnWalk.TALK, partial(self._talk, table))
        return button(OnWalk.PLAY, partial(self._sit_down, table))

    def _prompts(self, table: int | None) -> list[Panel]:
        if self._find and self.hunt.is_by_its_find:
            take = button(OnWalk.TRY_PUZZLE, partial(self._take, self._find), is_primary=True)
            return [Prompt(self._find.text, (take, self._shop))]
        if table is None or self.hunt.scent_text:
            return [Prompt(tip)] if (tip := self._tip()) else []
        name = self.outing.hosts.character(table).name
        if self.story.has_news(table):
            return [
                Prompt(_("Press {key} to talk to {name}.").format(name=name, key=OnWalk.TALK.cap))
            ]
        text = _("{name} is waiting. Press {key} to play {game}.")
        text = text.format(name=name, key=OnWalk.PLAY.cap, game=_(self.outing.venues[table].title))
        return [Prompt(text, (button(OnWalk.TALK_TOO, partial(self._talk, table)),))]

    def _tip(self) -> str:
        if self.hunt.is_over_bone:
            text = _("Something smells good right here. Press {key} to dig!")
            return text.format(key=OnWalk.DIG.cap)
        if scent := self.hunt.scent_text:
            return scent
        if self.hunt.has_dug_in_vain:
            text = _("Nothing here. Press {key} to sniff, and follow the scent.")
            return text.format(key=OnWalk.SNIFF.cap)
        if self._has_walked:
            return ""
        text = _("{trot} to trot, {run} to run, {jump} to jump. Drag to look, scroll to zoom.")
        if player.uses_gamepad:
            text = _("{trot} to trot, {run} to run, {jump} to jump. Start lists all commands.")
        keys = {"trot": OnWalk.TROT.cap, "run": OnWalk.RUN.cap, "jump": OnWalk.JUMP.cap}
        return text.format(**keys)
