"""What lessons and puzzles share: the cat sets a task, judges each try, and shows why."""

from abc import abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import TYPE_CHECKING, Any

import pygame

from engine.match.puzzles import Hint, Verdict
from engine.match.signs import Sign
from engine.match.tree import Node, P
from engine.table import menus
from engine.table.activity import Activity
from engine.table.host import Command
from engine.table.script import GLANCE
from engine.table.teaching.speech import Mark, Speech
from engine.ui.bars import Bar, Prompt
from engine.ui.dialog import Dialog, dismiss
from engine.ui.keys import ARROWS, ENTER_KEYS
from engine.ui.sheet import Button, Panel

if TYPE_CHECKING:
    from engine.table.table import Table

KEYS = {"I": "Hint", "R": "Start over"}


@dataclass(frozen=True)
class Ways:
    """Where an exercise leads."""

    tick: Command  # Remembers that it is done.
    onward: tuple[Button, ...]  # Once it is. Enter takes the first.
    back: Button
    farewell: str
    meanwhile: tuple[Button, ...] = ()  # Beside the task.


@dataclass(frozen=True)
class Task:
    """A wrong try goes back to this."""

    node: Node[Any]
    text: str
    signs: tuple[Sign, ...]


class Exercise(Activity[P]):
    task: Task
    shows_score = False

    def __init__(self, table: "Table[P]", ways: Ways) -> None:
        super().__init__(table, table.match)
        self.ways = ways
        self.hint: Hint | None = None
        self.verdict: Verdict | None = None  # Once it has been acted out.
        self._coming: Verdict | None = None
        self._uses_mouse = False

    @abstractmethod
    def heading(self) -> tuple[str, str]:
        """A title, and how far along the player is."""

    @abstractmethod
    def start_over(self) -> None: ...

    @abstractmethod
    def ask_for_hint(self) -> None: ...

    @abstractmethod
    def earns_tick(self, verdict: Verdict) -> bool: ...

    @abstractmethod
    def conclude(self, verdict: Verdict) -> None:
        """The board has shown what the verdict speaks of."""

    @abstractmethod
    def after_success(self) -> tuple[str, tuple[Button, ...]]:
        """Some last words, and the ways on."""

    @property
    def takes_moves(self) -> bool:
        return not (self.verdict or self._coming)

    @property
    def has_hint(self) -> bool:
        return self.table.awaits_player and not self.hint

    def set_task(self, text: str, signs: tuple[Sign, ...]) -> None:
        self.task = Task(self.match.tree.current, text, signs)
        self.hint = self.verdict = self._coming = None

    def try_again(self) -> None:
        self.table.go_to(self.task.node)
        self.set_task(self.task.text, self.task.signs)

    def act_out(self, actions: Sequence[Any]) -> None:
        for action in actions:
            node = self.match.play(action)
            if not node.before.is_mid_turn and (self.is_brisk or not self.table.by_cat(node)):
                self.table.timeline.add([GLANCE], node)  # Or the moves would come in a blur.
            self.table.show(node)

    def deliver(self, verdict: Verdict) -> None:
        self._coming, self.hint = verdict, None
        if self.earns_tick(verdict):
            self.ways.tick()
        self.table.handling.cancel()
        self.act_out(verdict.actions)

    def show_me(self, hint: Hint) -> None:
        for action in hint.actions:
            if self.takes_moves:
                self.take(action)

    def arrive(self) -> None:
        self.hint = None

    def update(self, seconds: float) -> float:
        if not self._coming or self.table.timeline.moment:
            return float("inf")
        self.verdict, self._coming = self._coming, None
        self.conclude(self.verdict)
        return 0.0

    def applaud(self, *, is_finished: bool) -> None:
        self.table.seat.actor.perform("cheer" if is_finished else "happy")
        self.table.dog.actor.perform("cheer" if is_finished else "wag")
        self.table.stage.speaker.play("fanfare" if is_finished else "chirp")

    def console(self) -> None:
        self.table.seat.actor.perform("wink")
        self.table.dog.actor.perform("worried")

    @property
    def _mark(self) -> Mark | None:
        if self.verdict is None:
            return None
        return "right" if self.verdict.outcome == "solved" else "wrong"

    def handle(self, event: pygame.Event) -> bool:
        """After a wrong try, a hand on the board is already the next one."""
        is_press = event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT
        if self._mark == "wrong" and is_press and not event.is_covered:
            self.try_again()
        key = event.key if event.type == pygame.KEYDOWN else None
        if event.type == pygame.MOUSEMOTION or key in (*ARROWS, pygame.K_TAB):
            self._uses_mouse = key is None
        # Enter, pressed from habit to go on, must not play wherever the mouse happens to lie.
        return key in ENTER_KEYS and self._uses_mouse and not self.table.timeline.moment

    def signs(self) -> Sequence[Sign]:
        if self.verdict:
            return self.verdict.signs
        return self.task.signs + (self.hint.signs if self.hint else ())

    def escape(self) -> None:
        stage = self.table.stage
        buttons = [
            dismiss("Back to the table"),
            self.ways.back,
            Button("Settings", stage.open_settings),
            Button("Title screen", self.table.host.title),
            Button("Quit", stage.quit),
        ]
        stage.dialog = Dialog("Menu", buttons, is_list=True)

    def panels(self) -> list[Panel]:
        table, (text, keys) = self.table, self.table.help
        helping = (
            Button("Hint", self.ask_for_hint, (pygame.K_i,), self.has_hint),
            Button("Start over", self.start_over, (pygame.K_r,)),
        )
        # The cat's words take the corner in which these usually stand.
        usual = menus.corner(table, "How to play", (text, {**keys, **KEYS})).buttons
        usual = tuple(button for button in usual if button.action != self.ways.back.action)
        ways_out = self.ways.back, Button("Menu", self.escape)
        return [
            Bar((table.own_buttons() + helping, usual, ways_out)),
            *([table.scoreboard()] if self.shows_score else []),
            self._speech(),
            *table.voice.prompt(self._prompt()),
        ]

    def _prompt(self) -> Prompt | None:
        if not self.hint:
            return Prompt(words) if (words := self.musing()) else None
        show = Button("Show me (S)", partial(self.show_me, self.hint), (pygame.K_s,))
        return Prompt(self.hint.sentence, (show,) * bool(self.hint.actions))

    def _speech(self) -> Speech:
        aside, buttons = "", self.ways.meanwhile
        if self._mark == "wrong":
            buttons = (_main(Button("Try again", self.try_again)),)
        elif self._mark == "right":
            aside, (first, *others) = self.after_success()
            buttons = (*others, _main(first))
        text = self.verdict.sentence if self.verdict else self.task.text
        is_beside_cat = not self.table.camera.is_flat
        return Speech(
            *self.heading(), text, aside, self._mark, buttons, is_beside_cat, self.shows_score
        )

    def musing(self) -> str:
        """What the cat says while it keeps the player waiting."""
        return ""


def _main(button: Button) -> Button:
    return replace(button, label=f"{button.label} (Enter)", keys=ENTER_KEYS, is_primary=True)
