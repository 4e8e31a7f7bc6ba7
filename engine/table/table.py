"""A game at a table. State first, show after: each action is settled and saved at once, and the
timeline then shows it, so skipping or quitting in mid-explosion can change nothing."""

from abc import abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from random import Random
from typing import Any, Generic

import numpy as np
import pygame

from engine.core.phases import Moment, Phase, Timeline
from engine.core.settings import PREFERENCES
from engine.core.thinker import Thinker
from engine.match.errors import IllegalMove
from engine.match.match import Match
from engine.match.tree import Node, P
from engine.render.camera import Camera
from engine.render.mesh import Item
from engine.render.renderer import Frame
from engine.table import room
from engine.table.banter import Banter
from engine.table.controls import Controls, Player
from engine.table.mind import Mind, Question
from engine.table.orbit import Orbit
from engine.table.panels import Bar, Bubble, Prompt, Scoreboard
from engine.table.seat import Direction, Seat
from engine.ui.dialog import Dialog, dismiss
from engine.ui.sheet import Button, Panel
from engine.ui.stage import Scene, Stage

DOZE_SECONDS = 120
COMPLAINT_SECONDS = 4
PONDER_AFTER_SECONDS = 0.5
CAMERA_HELP = (
    ("Drag, or Shift + arrows", "Orbit the table"),
    ("Wheel, or + and -", "Zoom"),
    ("C, T", "Reset the camera; switch the top-down view"),
    ("U, Y", "Undo and redo"),
    ("R, N, G", "Resign; new game; rematch"),
    ("S, M, F11, Esc", "Settings; mute; full screen; title screen"),
)


@dataclass(frozen=True)
class Host:
    """What the rest of the program offers a table."""

    stage: Stage
    thinker: Thinker
    random: Random
    new_game: Callable[[], None]
    rematch: Callable[[], None]
    leave: Callable[[], None]


class Table(Scene, Player, Generic[P]):
    def __init__(self, host: Host, match: Match[P], half_size: tuple[float, float]) -> None:
        self.host, self.stage, self.match = host, host.stage, match
        self.timeline: Timeline[Node[P]] = Timeline(self._begin)
        self.orbit, self.seat = Orbit(half_size), Seat(half_size[1], host.random)
        self.banter = Banter(self.seat.actor, self.stage.speaker.play, host.random)
        self.mind = Mind(host.thinker, self.question, self.hear)
        self._controls = Controls(self, self.orbit, host.leave)
        self._room = [room.floor(), room.box_shadow(*half_size), *room.props(*half_size)]
        self._complaint, self._complaint_left = "", 0.0
        self._idle_seconds = self._thinking_seconds = 0.0
        self._unremarked: list[Node[P]] = []
        self.banter.react("welcome_back" if match.tree.root.children else "greeting")

    # What each game supplies, besides the methods of a Player.

    @abstractmethod
    def phases(self, node: Node[P]) -> Sequence[Phase]: ...

    @abstractmethod
    def question(self) -> Question | None:
        """What the thinking process should be working on now."""

    @abstractmethod
    def hear(self, answer: Any) -> None:
        """Act on the answer to the question, or raise IllegalMove."""

    @abstractmethod
    def arrive(self) -> None:
        """The current position has changed."""

    @abstractmethod
    def remark_on(self, node: Node[P]) -> None:
        """An action has been shown to its end."""

    @abstractmethod
    def direction(self) -> Direction: ...

    @abstractmethod
    def things(self) -> tuple[list[Item], list[Item]]:
        """The still and the moving items of the game itself."""

    @abstractmethod
    def scoreboard(self) -> Scoreboard: ...

    @abstractmethod
    def prompt(self) -> Prompt | None: ...

    @abstractmethod
    def own_buttons(self) -> tuple[Button, ...]: ...

    @abstractmethod
    def resignation(self) -> Any:
        """The action by which the player gives up."""

    @abstractmethod
    def help(self) -> tuple[str, tuple[tuple[str, str], ...]]:
        """The game in a few sentences, and its own controls."""

    @property
    def camera(self) -> Camera:
        return self.orbit.camera(self.stage.size, is_flat=self.preference("top_down"))

    def preference(self, name: str) -> Any:
        return self.stage.settings[PREFERENCES][name]

    @property
    def shown(self) -> Node[P]:
        """The last node whose action has been shown in full."""
        moment = self.timeline.moment
        return (moment and moment.subject.parent) or self.match.tree.current

    @property
    def awaits_player(self) -> bool:
        return not self.timeline.moment and not self.match.is_cats_turn

    def act(self, action: Any) -> None:
        node = self.match.play(action)
        self._complaint, self._thinking_seconds = "", 0.0
        self._unremarked.append(node)
        self.timeline.add(self.phases(node), node)
        self.arrive()

    def attempt(self, action: Callable[[], Any]) -> None:
        """Take the action that the player's input comes to, if any, or say why not."""
        try:
            if (chosen := action()) is not None:
                self.act(chosen)
        except IllegalMove as error:
            self._complaint, self._complaint_left = str(error), COMPLAINT_SECONDS
            self.stage.speaker.play("refuse")
        else:
            self._complaint = ""

    def skip(self) -> bool:
        if not self.timeline.moment:
            return False
        self.timeline.skip()
        self.stage.speaker.hush()
        return True

    def _begin(self, moment: Moment[Node[P]]) -> None:
        if moment.phase.sound:
            self.stage.speaker.play(moment.phase.sound)
        if moment.phase.name == "ponder":
            self.seat.actor.perform("ponder")

    def undo(self) -> None:
        self._go_to(self.match.undo_target())
        self.banter.react("undo")

    def redo(self) -> None:
        self._go_to(self.match.redo_target())

    def _go_to(self, node: Node[P] | None) -> None:
        if node:
            self.skip()
            self._unremarked, self._complaint = [], ""
            self.match.go_to(node)
            self.arrive()

    def handle(self, event: pygame.Event) -> None:
        if event.type in (pygame.KEYDOWN, pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN):
            self._stir()
        self._controls.handle(event)

    def _stir(self) -> None:
        if self._idle_seconds >= DOZE_SECONDS:
            self.banter.react("waking")
        self._idle_seconds = 0.0

    def update(self, seconds: float) -> float:
        self.timeline.advance(seconds * self.preference("speed"))
        self.banter.update(seconds)
        self.mind.update(self.match.tree.current)
        moment = self.timeline.moment
        while self._unremarked and not (moment and moment.subject is self._unremarked[0]):
            self._stir()
            self.remark_on(self._unremarked.pop(0))
        self._pass_time(seconds)
        direction = replace(self.direction(), is_asleep=self._idle_seconds >= DOZE_SECONDS)
        rest = self.seat.update(seconds * self.preference("speed"), direction)
        if is_orbiting := self.orbit.update(seconds):
            self._controls.follow_camera()
        if moment or is_orbiting:
            return 0.0
        return min(rest, 0.03) if self.mind.is_thinking else rest

    def _pass_time(self, seconds: float) -> None:
        self._complaint_left -= seconds
        if self._idle_seconds < DOZE_SECONDS <= self._idle_seconds + seconds:
            self.banter.react("dozing")
        self._idle_seconds += seconds
        if self.mind.is_thinking and not self.timeline.moment:
            self._thinking_seconds += seconds
            if self._thinking_seconds > PONDER_AFTER_SECONDS:
                self.seat.actor.perform("ponder")
                self._thinking_seconds = -2.0

    def frame(self) -> Frame:
        still, moving = self.things()
        return Frame(self.camera, room.DARKNESS, [*still, *self._room], self.seat.items + moving)

    def panels(self) -> list[Panel]:
        panels: list[Panel] = [self.scoreboard(), self._bar()]
        prompt = self._trouble() or self.prompt()
        if self._complaint and self._complaint_left > 0:
            prompt = Prompt(self._complaint, prompt.buttons if prompt else (), is_warning=True)
        if prompt:
            panels.append(prompt)
        if self.banter.line:
            panels.append(Bubble(self.banter.line, self._cheek()))
        return panels

    def _cheek(self) -> tuple[int, int]:
        camera = self.camera
        if camera.is_flat:
            return camera.size[0], 0
        x, y = camera.pixels_of(
            self.seat.home + np.array([0, 6.4, -1]) + 3.2 * camera.placement[:3, 0]
        )
        return round(x), round(y)

    def result_prompt(self, text: str) -> Prompt:
        again = Button("Play again (G)", self.host.rematch, is_primary=True)
        return Prompt(text, (again,))

    def _trouble(self) -> Prompt | None:
        if not self.mind.trouble:
            return None
        again = Button("Try again (A)", self.mind.retry, (pygame.K_a,), is_primary=True)
        return Prompt(f"OmegaGo lost its thread: {self.mind.trouble}", (again,), is_warning=True)

    def _bar(self) -> Bar:
        match, stage = self.match, self.stage
        view = "3D view" if self.preference("top_down") else "Top view"
        turn = (
            *self.own_buttons(),
            Button("Undo", self.undo, (pygame.K_u, pygame.K_z), bool(match.undo_target())),
            Button("Redo", self.redo, (pygame.K_y,), bool(match.tree.current.children)),
            Button("Resign", self._offer_resignation, (pygame.K_r,), match.position.is_playing),
        )
        games = (
            Button("New game", self.host.new_game, (pygame.K_n,)),
            Button("Rematch", self._offer_rematch, (pygame.K_g,)),
        )
        rest = (
            Button(view, lambda: stage.toggle("top_down"), (pygame.K_t,)),
            Button("Settings", stage.open_settings, (pygame.K_s,)),
            Button("Help", self._open_help, (pygame.K_h, pygame.K_F1)),
        )
        return Bar((turn, games, rest))

    def _offer_resignation(self) -> None:
        resign = Button("Resign", lambda: self.attempt(self.resignation))
        self.stage.dialog = Dialog("Resign this game?", [resign, dismiss("Play on")])

    def _offer_rematch(self) -> None:
        if not (self.match.position.is_playing and self.match.tree.root.children):
            self.host.rematch()
            return
        buttons = [Button("Start again", self.host.rematch), dismiss("Play on")]
        self.stage.dialog = Dialog("Start again?", buttons, "This game is not over yet.")

    def _open_help(self) -> None:
        text, controls = self.help()
        camera = Button("Reset the camera", self.orbit.reset)
        self.stage.dialog = Dialog(
            "How to play", [dismiss("Close"), camera], text, controls + CAMERA_HELP
        )
