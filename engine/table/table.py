"""A game at a table. State first, show after: each action is settled and saved at once, and the
timeline then shows it, so skipping or quitting in mid-explosion can change nothing."""

from abc import abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import Any, ClassVar, Generic

import numpy as np
import pygame

from engine.core.phases import Moment, Phase, Timeline
from engine.core.settings import PREFERENCES
from engine.match.errors import IllegalMove
from engine.match.match import Match
from engine.match.tree import Node, P, Resign
from engine.render.camera import Camera
from engine.render.mesh import Item
from engine.render.renderer import Frame
from engine.table import room
from engine.table.banter import Banter, Remark
from engine.table.controls import Controls, Handling
from engine.table.menus import Help, Host, Menus
from engine.table.mind import Mind, Question
from engine.table.orbit import Orbit
from engine.table.panels import Bubble, Prompt, Scoreboard
from engine.table.script import GLANCE, PONDER
from engine.table.seat import Direction, Seat
from engine.table.words import Sides
from engine.ui.sheet import Button, Panel
from engine.ui.stage import Scene

DOZE_SECONDS = 120
COMPLAINT_SECONDS = 4
PONDER_AFTER_SECONDS = 0.5
PONDER_CHANCE = 0.08


class Table(Scene, Generic[P]):
    color_names: ClassVar[Mapping[int, str]]
    help: ClassVar[Help]
    piece_height: ClassVar[float]
    handling: Handling

    def __init__(self, host: Host, match: Match[P], half_size: tuple[float, float]) -> None:
        self.host, self.stage, self.match = host, host.stage, match
        self.sides = Sides(match.record, self.color_names)
        self.timeline: Timeline[Node[P]] = Timeline(self._begin)
        self.orbit, self.seat = Orbit(half_size), Seat(half_size[1], self.piece_height, host.random)
        self.banter = Banter(self.seat.actor, self.stage.speaker.play, host.random)
        self.mind = Mind(host.thinker, self.question, self.hear)
        self._menus = Menus(
            host,
            match,
            self.help,
            self.undo,
            self.redo,
            self.resign,
            self._resignation,
            self.orbit.reset,
        )
        self._controls = Controls(self, self.orbit, self._menus)
        self._room = [room.floor(), room.box_shadow(*half_size), *room.props(*half_size)]
        self._complaint, self._complaint_left = "", 0.0
        self._idle_seconds = self._thinking_seconds = 0.0
        self._unremarked: list[Node[P]] = []
        greeting = "greeting" if match.record.cat else "greeting_friends"
        self.banter.react("welcome_back" if match.tree.root.children else greeting)

    # What each game supplies, besides its `handling`.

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
    def remark_on(self, node: Node[P]) -> Remark | None:
        """What the cat makes of an action that has been shown to its end."""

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
        return not self.timeline.moment and self.match.is_players_turn

    def by_cat(self, node: Node[P]) -> bool:
        return node.before.turn == self.match.record.cat

    def by_paw(self, node: Node[P]) -> bool:
        return self.by_cat(node) and not self.camera.is_flat  # From above it would hide the board.

    def musing(self, node: Node[P], *, is_troubled: bool = False) -> list[Phase]:
        """The cat's moment of thought before its move, which a quick answer would not give it."""
        ponders = is_troubled or self.host.random.random() < PONDER_CHANCE
        return [PONDER if ponders else GLANCE] * self.by_cat(node)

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

    def _resignation(self) -> str:
        who = "" if self.match.record.cat else f" for {self.sides.name(self.match.position.turn)}"
        return f"Resign this game{who}?"

    def resign(self) -> None:
        side = self.sides.near if self.match.record.cat else self.match.position.turn
        self.attempt(lambda: Resign(side))

    def undo(self) -> None:
        self.go_to(self.match.undo_target())
        self.banter.react("undo")

    def redo(self) -> None:
        self.go_to(self.match.redo_target())

    def go_to(self, node: Node[P] | None) -> None:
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
            self._react_to(self._unremarked.pop(0))
        self._pass_time(seconds)
        direction = replace(self.direction(), is_asleep=self._idle_seconds >= DOZE_SECONDS)
        rest = self.seat.update(seconds * self.preference("speed"), direction)
        if is_orbiting := self.orbit.update(seconds):
            self._controls.follow_camera()
        if moment or is_orbiting:
            return 0.0
        return min(rest, 0.03) if self.mind.is_thinking else rest

    def _react_to(self, node: Node[P]) -> None:
        cat, winner = self.match.record.cat, node.position.winner
        if not node.position.is_over:
            if cat is not None and (remark := self.remark_on(node)):
                self.banter.react(remark[0], **remark[1])
        elif winner is None:
            self.banter.react("draw")
        elif cat is None:
            self.banter.react("friends_finish", winner=self.color_names[winner])
        else:
            self.banter.react("cat_wins" if winner == cat else "cat_loses")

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
        panels: list[Panel] = [self.scoreboard(), self._menus.bar(self.own_buttons())]
        prompt = (
            self._trouble()
            or self._looking_back()
            or (self.prompt() if self.awaits_player else None)
        )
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

    def _looking_back(self) -> Prompt | None:
        if not (self.match.is_looking_back and self.match.position.turn == self.match.record.cat):
            return None
        latest = Button("Latest move", lambda: self.go_to(self.match.tree.last()), is_primary=True)
        onward = Button("Play on from here (A)", self._play_on, (pygame.K_a,))
        return Prompt("Looking back.", (latest, onward)) if self.match.position.is_playing else None

    def _play_on(self) -> None:
        self.match.is_looking_back = False
        self.mind.retry()
