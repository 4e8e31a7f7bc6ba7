"""A game at a table. State first, show after: each action is settled and saved at once, and the
timeline then shows it, so skipping or quitting in mid-explosion can change nothing."""

from abc import abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any, ClassVar, Generic

import numpy as np
import pygame

from engine.core.memo import Memo
from engine.core.phases import Moment, Phase, Timeline
from engine.core.settings import PREFERENCES
from engine.match.errors import IllegalMove
from engine.match.match import Match
from engine.match.tree import Node, P, Resign
from engine.render.camera import Camera
from engine.render.mesh import Item, batched
from engine.render.renderer import Frame
from engine.table import deck
from engine.table.companion import Companion
from engine.table.controls import Controls, Handling
from engine.table.host import Host
from engine.table.menus import Help, Menus
from engine.table.mind import Mind, Question
from engine.table.mood import Mood, Remark, on_result
from engine.table.orbit import Orbit
from engine.table.panels import Bubble, Scoreboard
from engine.table.script import EXPLOSION, GLANCE, PONDER, Things
from engine.table.seat import Direction, Seat
from engine.table.words import Sides
from engine.ui.bars import Corner, Prompt
from engine.ui.sheet import Button, Panel
from engine.ui.stage import Scene

COMPLAINT_SECONDS = 4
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
        self.dog = Companion(half_size, host.random)
        self.mood = Mood(self.seat.actor, self.dog.actor, self.stage.speaker.play, host.random)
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
        self._props = [deck.box_shadow(*half_size), *deck.yarn()]
        self._complaint, self._complaint_left = "", 0.0
        self._is_orbiting, self._batches = False, Memo[list[Item]]()
        self._unremarked: list[Node[P]] = []

    def greet(self) -> None:
        greeting = "greeting" if self.match.record.cat else "greeting_friends"
        self.mood.react("welcome_back" if self.match.tree.root.children else greeting)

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
    def things(self) -> Things:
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
        return [PONDER if ponders else GLANCE] if self.by_cat(node) else []

    def act(self, action: Any) -> None:
        node = self.match.play(action)
        if self.match.is_won_unaided:
            self.host.award(self.match.record.level)
        self._complaint = ""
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
        if moment.phase.sound == "bark":
            self.dog.actor.perform("bark")
        if moment.phase is PONDER:
            self.seat.actor.perform("ponder")

    def _resignation(self) -> str:
        who = "" if self.match.record.cat else f" for {self.sides.name(self.match.position.turn)}"
        return f"Resign this game{who}?"

    def resign(self) -> None:
        side = self.sides.near if self.match.record.cat else self.match.position.turn
        self.attempt(lambda: Resign(side))

    def undo(self) -> None:
        self.go_to(self.match.undo_target())
        self.mood.react("undo")

    def redo(self) -> None:
        self.go_to(self.match.redo_target())

    def go_to(self, node: Node[P] | None) -> None:
        if node:
            self.skip()
            self._unremarked, self._complaint = [], ""
            self.match.go_to(node)
            self.mind.retry()
            self.arrive()

    def handle(self, event: pygame.Event) -> None:
        if event.type in (pygame.KEYDOWN, pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN):
            self.mood.stir()
        self._controls.handle(event)

    def update(self, seconds: float) -> float:
        pace = seconds * self.preference("speed")
        self.timeline.advance(pace)
        self.mind.update(self.match.tree.current)
        moment = self.timeline.moment
        self.mood.update(seconds, is_thinking=self.mind.is_thinking and not moment)
        while self._unremarked and self._is_shown(self._unremarked[0], moment):
            self._react_to(self._unremarked.pop(0))
        self._complaint_left -= seconds
        direction = replace(self.direction(), is_asleep=self.mood.is_asleep)
        rest = min(self.seat.update(pace, direction), self.dog.update(pace, direction))
        self._is_orbiting = self.orbit.update(seconds)
        if self._is_orbiting:
            self._controls.follow_camera()
        if moment or self._is_orbiting:
            return 0.0
        return min(rest, 0.03) if self.mind.is_thinking else rest

    def _is_shown(self, node: Node[P], moment: Moment[Node[P]] | None) -> bool:
        """Far enough for the animals to react: to its end, or to its bang."""
        if moment is None or moment.subject is node:
            return moment is None or moment.phase is EXPLOSION[-1]
        return moment.subject in self._unremarked

    def _react_to(self, node: Node[P]) -> None:
        self.mood.stir()
        if node.position.is_over:
            remark: Remark | None = on_result(
                node.position.winner, self.match.record.cat, self.sides.name
            )
        else:
            remark = self.remark_on(node) if self.match.record.cat else None
        if remark:
            self.mood.react(remark[0], **remark[1])

    def frame(self) -> Frame:
        (still, moving), backdrop = self.things(), self.host.backdrop(self.camera)
        still = [*still, *self._props, self.dog.shadow]
        if self._is_orbiting:  # All of it is redrawn then, so fewer, larger items are cheaper.
            still = self._batches("still", still, batched, still)
        return replace(
            backdrop,
            still=[*still, *backdrop.still],
            moving=self.seat.items + self.dog.items + moving,
        )

    @cached_property
    def exhibit(self) -> list[Item]:
        """The table as it looks to someone walking by."""
        return batched([*self.things()[0], *self._props, *self.seat.items])

    def panels(self) -> list[Panel]:
        panels: list[Panel] = [self.scoreboard(), self._menus.bar(self.own_buttons())]
        panels.append(Corner(Button("Leave", self.host.leave, (pygame.K_l,))))
        prompt = (
            self._trouble()
            or self._looking_back()
            or (self.prompt() if self.awaits_player else None)
        )
        if self._complaint and self._complaint_left > 0 and not (prompt and prompt.is_warning):
            prompt = Prompt(self._complaint, prompt.buttons if prompt else (), is_warning=True)
        if prompt:
            panels.append(prompt)
        if self.mood.line and self.seat.is_home:
            panels.append(Bubble(self.mood.line, self._cheek()))
        return panels

    def _cheek(self) -> tuple[int, int]:
        camera = self.camera
        if camera.is_flat:
            return camera.size[0], camera.size[1] // 8
        x, y = camera.pixels_of(
            self.seat.home + np.array([0, 6.4, -1]) + 3.2 * camera.placement[:3, 0]
        )
        return round(x), round(y)

    def result_prompt(self, text: str) -> Prompt:
        again = Button("Play again (G)", self.host.rematch, is_primary=True)
        trophy = " A trophy is yours!" if self.match.is_won_unaided else ""
        return Prompt(text + trophy, (again,))

    def _trouble(self) -> Prompt | None:
        if not self.mind.trouble:
            return None
        again = Button("Try again (A)", self.mind.retry, (pygame.K_a,), is_primary=True)
        return Prompt(f"OmegaGo lost its thread: {self.mind.trouble}", (again,), is_warning=True)

    def latest_button(self) -> Button:
        return Button("Latest move", lambda: self.go_to(self.match.tree.last()), is_primary=True)

    def _looking_back(self) -> Prompt | None:
        if self.match.is_players_turn or not self.match.is_looking_back:
            return None
        onward = Button("Play on from here (A)", self._play_on, (pygame.K_a,))
        return Prompt("Looking back.", (self.latest_button(), onward))

    def _play_on(self) -> None:
        self.match.is_looking_back = False
        self.mind.retry()
