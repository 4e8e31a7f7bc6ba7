"""A board, the two animals and the player's hand. An `Activity` says what they are doing.

State first, show after: each action is settled and saved at once, and the timeline then shows it,
so skipping or quitting in mid-explosion can change nothing.
"""

from abc import abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any, ClassVar, Generic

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
from engine.table.activity import Activity
from engine.table.adviser import Adviser
from engine.table.companion import Companion
from engine.table.controls import Controls, Handling
from engine.table.host import Host
from engine.table.markings import Spot, markings
from engine.table.menus import Help
from engine.table.mind import Mind, Question
from engine.table.mood import Mood, Remark
from engine.table.orbit import Orbit
from engine.table.panels import Scoreboard
from engine.table.playing import Playing
from engine.table.script import EXPLOSION, GLANCE, PONDER, Things
from engine.table.seat import Direction, Seat
from engine.table.voice import Voice
from engine.table.words import Sides
from engine.ui.bars import Prompt
from engine.ui.legend import Keys
from engine.ui.scene import Scene
from engine.ui.sheet import Button, Panel

PONDER_CHANCE = 0.08


class Table(Scene, Generic[P]):
    color_names: ClassVar[Mapping[int, str]]
    side_colors: ClassVar[Mapping[int, str]]
    help: ClassVar[Help]
    game_keys: ClassVar[Keys] = {}  # Those that a lesson lacks.
    piece_height: ClassVar[float]
    handling: Handling
    adviser: Adviser[P]

    def __init__(self, host: Host, match: Match[P], half_size: tuple[float, float]) -> None:
        self.host, self.stage = host, host.stage
        self.sides = Sides(match.record, self.color_names)
        self.timeline: Timeline[Node[P]] = Timeline(self._cue)
        self.orbit, self.seat = Orbit(half_size), Seat(half_size[1], self.piece_height, host.random)
        self.dog = Companion(half_size, host.random)
        self.mood = Mood(self.seat.actor, self.dog.actor, self.stage.speaker.play, host.random)
        self.mind = Mind(host.thinker, lambda: self.own_question() or self.activity.question())
        self.activity: Activity[P] = Playing(self, match)
        self._controls = Controls(self, self.orbit, lambda: self.activity.escape())
        self._props = [deck.box_shadow(*half_size), *deck.yarn()]
        self.voice = Voice(self)
        self._is_orbiting, self._memo = False, Memo[list[Item]]()
        self._unremarked: list[Node[P]] = []

    def greet(self) -> None:
        greeting = "greeting" if self.match.record.cat else "greeting_friends"
        self.mood.react("welcome_back" if self.match.tree.root.children else greeting)

    # What each game supplies, besides its `handling` and its `adviser`.

    @abstractmethod
    def phases(self, node: Node[P]) -> Sequence[Phase]: ...

    @abstractmethod
    def cats_question(self) -> Question | None:
        """The one whose answer is the cat's next action, unless that needs no thought."""

    def own_question(self) -> Question | None:
        """One that the position needs answered, whatever the activity."""
        return None

    @abstractmethod
    def take_up(self) -> None:
        """Give the hand the current position."""

    @abstractmethod
    def spot(self, name: str) -> Spot:
        """Where a sign at this place lies."""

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
    def own_prompt(self) -> Prompt | None:
        """For what is under way, such as a blast, a count or a shot."""

    @abstractmethod
    def tip(self) -> str:
        """What the player of a game may need telling at this point, if anything."""

    @abstractmethod
    def outcome(self) -> str: ...

    @abstractmethod
    def own_buttons(self) -> tuple[Button, ...]: ...

    def players_sides(self) -> tuple[int, ...]:
        """Those that someone could take against the cat."""
        return 1, 2

    def trouble(self) -> Prompt | None:
        """With whoever is thinking."""
        return self.voice.cats_trouble()

    def own_panels(self) -> list[Panel]:
        return []

    @property
    def match(self) -> Match[P]:
        return self.activity.match

    @property
    def camera(self) -> Camera:
        return self.orbit.camera(
            self.stage.size, self.activity.margins, is_flat=self.preference("top_down")
        )

    def preference(self, name: str) -> Any:
        return self.activity.preferences.get(name, self.stage.settings[PREFERENCES][name])

    @property
    def shown(self) -> Node[P]:
        """The last node whose action has been shown in full."""
        moment = self.timeline.moment
        return (moment and moment.subject.parent) or self.match.tree.current

    @property
    def awaits_player(self) -> bool:
        return not self.timeline.moment and self.activity.takes_moves

    def by_cat(self, node: Node[P]) -> bool:
        return node.before.turn == self.match.record.cat

    def by_paw(self, node: Node[P]) -> bool:
        # From above, the cat would hide the board.
        return self.by_cat(node) and not self.camera.is_flat and not self.activity.is_brisk

    def musing(self, node: Node[P], *, is_troubled: bool = False) -> list[Phase]:
        """The cat's moment of thought before its move, which a quick answer would not give it."""
        ponders = is_troubled or self.host.random.random() < PONDER_CHANCE
        return (
            [PONDER if ponders else GLANCE]
            if self.by_cat(node) and not self.activity.is_brisk
            else []
        )

    def begin(self, activity: Activity[P]) -> None:
        """Its match must be on a board of the same size, with the cat on the same side."""
        self.activity.end()
        self.switch(activity)

    def switch(self, activity: Activity[P]) -> None:
        """Set the present activity aside without ending it."""
        self.activity = activity
        self.jump()

    def review(self) -> None:
        from engine.table.review.activity import Review  # Here, to keep it out of the start-up.

        self.begin(Review(self, self.match))

    def resume(self, game: Match[P]) -> None:
        self.begin(Playing(self, game))

    def act(self, action: Any) -> None:
        self.show(self.match.play(action))
        self.activity.settle()

    def show(self, node: Node[P]) -> None:
        """Animate the action that has made `node` the current one."""
        self.voice.forgive()
        self._unremarked.append(node)
        self.timeline.add(self.phases(node), node)
        self.take_up()
        self.activity.arrive()

    def jump(self) -> None:
        """Show the current position at once, however it was reached."""
        self.skip()
        self._unremarked = []
        self.voice.forgive()
        self.mind.retry()
        self.take_up()
        self.activity.arrive()

    def go_to(self, node: Node[P] | None) -> None:
        if node:
            self.match.go_to(node)
            self.jump()

    def resign(self) -> None:
        side = self.sides.near if self.match.record.cat else self.match.position.turn
        self.attempt(lambda: Resign(side))

    def attempt(self, action: Callable[[], Any]) -> None:
        """Take the action that the player's input comes to, if any, or say why not."""
        try:
            if (chosen := action()) is not None:
                self.activity.take(chosen)
        except IllegalMove as error:
            self.voice.complain(str(error))
        else:
            self.voice.forgive()

    def skip(self) -> bool:
        if not self.timeline.moment:
            return False
        self.timeline.skip()
        self.stage.speaker.hush()
        return True

    def _cue(self, moment: Moment[Node[P]]) -> None:
        if moment.phase.sound:
            self.stage.speaker.play(moment.phase.sound)
        if moment.phase.sound == "bark":
            self.dog.actor.perform("bark")
        if moment.phase is PONDER:
            self.seat.actor.perform("ponder")

    @property
    def owner(self) -> object:
        return self.activity

    def hide(self) -> None:
        self.activity.end()

    def commands(self) -> Sequence[Button]:
        return self.activity.commands()

    def handle(self, event: pygame.Event) -> None:
        if event.type in (pygame.KEYDOWN, pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN):
            self.mood.stir()
        if not self.activity.handle(event):
            self._controls.handle(event)

    def update(self, seconds: float) -> float:
        pace = seconds * self.preference("speed")
        self.timeline.advance(pace)
        self.mind.update(self.match.tree.current, seconds)
        rest = self.activity.update(pace)
        moment = self.timeline.moment
        self.mood.update(seconds, is_thinking=self.mind.is_pondering and not moment)
        while self._unremarked and self._is_shown(self._unremarked[0], moment):
            self.mood.stir()
            self.activity.react_to(self._unremarked.pop(0))
        self.voice.update(seconds)
        direction = replace(self.direction(), is_asleep=self.mood.is_asleep)
        rest = min(rest, self.seat.update(pace, direction), self.dog.update(pace, direction))
        self._is_orbiting = self.orbit.update(seconds)
        if self._is_orbiting:
            self._controls.follow_camera()
        if self.timeline.moment or self._is_orbiting:
            return 0.0
        return min(rest, 0.03) if self.mind.is_thinking else rest

    def _is_shown(self, node: Node[P], moment: Moment[Node[P]] | None) -> bool:
        """Far enough for the animals to react: to its end, or to its bang."""
        if moment is None or moment.subject is node:
            return moment is None or moment.phase is EXPLOSION[-1]
        return moment.subject in self._unremarked

    def frame(self) -> Frame:
        (still, moving), backdrop = self.things(), self.host.backdrop(self.camera)
        still = [*still, *self._props, self.dog.shadow]
        if not self.timeline.moment and (signs := self.activity.signs()):
            moving = self._memo("signs", (signs, self.shown), markings, signs, self.spot) + moving
        if self._is_orbiting:  # All of it is redrawn then, so fewer, larger items are cheaper.
            still = self._memo("still", still, batched, still)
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
        return self.activity.panels()
