"""A table on screen. It composes a board view and a mode, and animates what their match reports.

State first, show after: an action is settled and saved before its phases begin, so skipping or
quitting in mid-explosion can change nothing.
"""

from dataclasses import replace
from functools import cached_property
from typing import Generic

import pygame

from engine.core.access import access
from engine.core.memo import Memo
from engine.match.characters import HOST
from engine.match.events import Acted, Event, Jumped, OutOfTime
from engine.match.match import Match
from engine.match.tree import Node, P
from engine.render.mesh import Item, batched
from engine.render.renderer import Frame
from engine.table import platform
from engine.table.animals import Animals
from engine.table.board_view import BoardView
from engine.table.clock_view import ClockView
from engine.table.controls import Controls
from engine.table.impact import Impact
from engine.table.markup_view import markup_items
from engine.table.mode import ModeStack
from engine.table.orbit import Orbit
from engine.table.services import AppServices
from engine.table.table import Table
from engine.ui.audio.soundscape import Soundscape
from engine.ui.scene import Scene
from engine.ui.sheet import Button, Panel, press

POLLING_SECONDS = 0.03
FACE_LIGHT = 0.5  # Of what a bang throws on the nearest pieces.


class TableScene(Scene, Generic[P]):
    def __init__(self, services: AppServices, match: Match[P], view: type[BoardView[P]]) -> None:
        half_size, self._game = view.half_size(match.position), match
        play, host = services.loop.speaker.play, match.record.host
        animals = Animals(half_size, view.piece_height, play, services.random, host)
        animals.host.beam = services.look.beam
        self.modes = ModeStack(match, self._follow_mode)
        orbit = Orbit(half_size, view.pitch, view.beside)
        self.table = Table(services, self.modes, animals, orbit)
        self.board = view(self.table)
        self._controls = Controls(self.table, self.board.input)
        self._shadow = platform.box_shadow(*half_size)
        self._yarn = list(platform.yarn()) if match.record.host is HOST else []
        self._clock = ClockView(half_size, self.board.sides) if match.clocks else None
        self._is_orbiting, self._memo = False, Memo[list[Item]]()
        self._followed: Match[P] | None = None
        self._unremarked: list[Node[P]] = []

    def _follow(self, match: Match[P] | None) -> None:
        if self._followed:
            self._followed.listeners.remove(self._hear)
        if match:
            match.listeners.append(self._hear)
        self._followed = match

    def _follow_mode(self) -> None:
        self._follow(self.table.match)
        self._hear(Jumped())

    def _hear(self, event: Event) -> None:
        table = self.table
        match event:
            case Acted(node):
                self._unremarked.append(node)
                table.timeline.add(self.board.phases(node), node)
            case Jumped():
                table.skip()
                self._unremarked = []
            case OutOfTime():
                table.loop.speaker.play("alarm")
                return
            case _:
                return
        table.prompts.clear_error()
        self.board.set_position(table.match.position)
        self.modes.current.arrive()

    @property
    def owner(self) -> object:
        return self.modes.current

    def soundscape(self) -> Soundscape:
        return Soundscape(self.board.music)

    def hide(self) -> None:
        self.modes.clear()
        self._follow(None)

    def handle(self, event: pygame.Event) -> None:
        mode = self.modes.current
        if event.type in (pygame.KEYDOWN, pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN):
            self.table.animals.stir()
        if mode.handle(event):
            return
        if event.type == pygame.KEYDOWN:
            press(self.commands(), event)
        else:
            self._controls.handle(event)

    def commands(self) -> list[Button]:
        keys = self._controls.commands(self.board.controls)
        return [*self.modes.current.commands(), *keys, *self.board.commands()]

    def update(self, seconds: float) -> float:
        table, worker = self.table, self.table.services.worker
        is_held_up = table.loop.is_interrupted or worker.is_compiling or worker.failed
        if not (is_held_up or table.timeline.moment):
            self.modes.current.run_clock(seconds)
        pace = seconds * table.preference("speed")
        table.timeline.advance(pace)
        worker.collect()
        rest = min(self.board.update(seconds), self.modes.current.update(seconds))
        self._react()
        table.prompts.update(seconds)
        is_at_ease = self.modes.current.is_brisk or table.match.position.is_over
        is_thinking = worker.is_busy and not (table.timeline.moment or is_at_ease)
        direction, impact = self.board.direction(), self.board.impact()
        if direction.is_held or (impact and impact.brightness):
            pace = 0.0  # The animals freeze in the flash, which also spares redrawing them.
        rest = min(rest, table.animals.update(seconds, pace, direction, is_thinking))
        self._is_orbiting = self._controls.steer(seconds) | table.orbit.update(seconds)
        if self._is_orbiting:
            self._controls.follow_camera()
        if table.timeline.moment or self._is_orbiting:
            return 0.0
        return min(rest, POLLING_SECONDS) if worker.is_busy else rest

    def _react(self) -> None:
        """Tell the mode of each action that has been shown to its end, or to its bang."""
        while self._unremarked:
            if moment := self.table.timeline.moment:
                node = self._unremarked[0]
                is_bang = self.board.impact() and not self.board.direction().is_aiming
                is_early = moment.subject is node and (node.position.is_over or not is_bang)
                if is_early or moment.subject not in self._unremarked:
                    return
            self.table.animals.stir()
            self.modes.current.react_to(self._unremarked.pop(0))

    def frame(self) -> Frame:
        table, animals = self.table, self.table.animals
        (still, moving), backdrop = self.board.things(), table.services.backdrop(table.camera)
        is_close_up = table.orbit.is_close_up  # The animals would be huge, and cut off.
        still = [
            *still,
            self._shadow,
            *([] if is_close_up else [*self._yarn, animals.companion.shadow]),
        ]
        moving = moving + self.modes.current.veil()
        if not table.timeline.moment and (markup := self.modes.current.markup()):
            key = markup, table.shown, table.camera if self.board.spots_follow_camera else None
            moving = self._memo("markup", key, markup_items, markup, self.board.spot) + moving
        if self._clock and self._clock.suits(table.camera):
            still += self._clock.case
            moving = self._clock.faces(self._game.shown_clocks, self._game.running_clock) + moving
        if self._is_orbiting:  # All of it is redrawn then, so fewer, larger items are cheaper.
            still = self._memo("still", still, batched, still)
        impact = None if table.fireworks.is_gentle else self.board.impact()
        if not is_close_up:
            moving = self._animals(impact) + moving
        shake = impact.shake(table.camera) if impact and not access.is_motion_reduced else (0, 0)
        return replace(backdrop, still=[*still, *backdrop.still], moving=moving, shake=shake)

    def _animals(self, impact: Impact | None) -> list[Item]:
        animals, items = self.table.animals, []
        figures = {"host": animals.host.figure.items, "companion": animals.companion.items}
        for name, parts in figures.items():
            items += parts
            if impact and impact.brightness and impact.lights_faces:
                view = parts[0].matrix[:3, 3], self.table.camera, FACE_LIGHT
                items += self._memo(name, (parts, impact.color), impact.on_figure, parts, *view)
        return items

    @cached_property
    def exhibit(self) -> list[Item]:
        """The table as it looks to someone walking by, without its host."""
        return batched([*self.board.things()[0], self._shadow, *self._yarn])

    def panels(self) -> list[Panel]:
        table, mode = self.table, self.modes.current
        usual = mode.prompt() or (self.board.prompt() if table.awaits_player else None)
        prompt = mode.trouble() or table.prompts.most_pressing(usual)
        return [*mode.panels(), *([replace(prompt, **mode.prompt_place())] if prompt else [])]
