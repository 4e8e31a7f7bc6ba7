"""What lessons and puzzles share: the host sets a task, judges each try, and shows why."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

import pygame

from engine.core.translation import _, anew
from engine.core.worker import JobRunner
from engine.input.commands import InExercise
from engine.match.characters import HOST, Character
from engine.match.levels import LEVELS
from engine.match.markup import Marker
from engine.match.match import Match
from engine.match.puzzles import Hint, Verdict
from engine.match.terms import seated
from engine.match.tree import Node, P
from engine.table import menus
from engine.table.board_view import BoardView
from engine.table.mode import Mode
from engine.table.modes.speech import MARGINS, Speech
from engine.table.phases import GLANCE
from engine.ui.bars import Bar, Prompt
from engine.ui.sheet import Button, Panel, button


@dataclass(frozen=True)
class Exits:
    """Where an exercise leads."""

    tick: Callable[[], None]  # Remembers that it is done.
    onward: tuple[Button, ...]  # Once it is. Enter takes the first.
    back: Button
    farewell: str
    meanwhile: tuple[Button, ...] = ()  # Beside the task.


@dataclass(frozen=True)
class Task:
    """What the player is asked, and the node to which a wrong try goes back."""

    node: Node[Any]
    text: str
    markup: tuple[Marker, ...]


def exercise_match(start: P, side: int, host: Character = HOST) -> Match[P]:
    """Return a match in which the player has that side against a host. It has no bot or save."""
    return Match(seated(start, {"level": LEVELS[0], "animal": host.key}, side))


def _anew(offer: Button) -> Button:
    """Return a button in the language now spoken, which may have changed since it was made."""
    return replace(offer, label=anew(offer.label))


class Exercise(Mode[P], ABC):
    """An exercise sets a task, and acts out the verdict on each try.

    It calls `note` once, with whether the first try was right and had no hint.
    """

    task: Task
    shows_score = False
    margins = MARGINS

    def __init__(
        self, board: BoardView[P], exits: Exits, note: Callable[[bool], None] | None = None
    ) -> None:
        super().__init__(board.table.match)
        self.table, self.board, self.exits, self._note = board.table, board, exits, note
        self.thinking = JobRunner(board.table.services.worker)  # For a verdict or a hint.
        self.hint: Hint | None = None
        self.verdict: Verdict | None = None  # Once it has been acted out.
        self._coming: Verdict | None = None
        self._uses_mouse = False

    @abstractmethod
    def heading(self) -> tuple[str, str]:
        """Return a title, and how far along the player is."""

    @abstractmethod
    def start_over(self) -> None: ...

    @abstractmethod
    def ask_for_hint(self) -> None: ...

    @abstractmethod
    def earns_tick(self, verdict: Verdict) -> bool: ...

    @abstractmethod
    def conclude(self, verdict: Verdict) -> None:
        """Go on from a verdict that is no refutation, now that the board has shown it."""

    @abstractmethod
    def after_success(self) -> tuple[str, tuple[Button, ...]]:
        """Return some last words, and the ways on."""

    @property
    def takes_moves(self) -> bool:
        return not self._coming and (not self.verdict or self.verdict.is_open)

    @property
    def has_hint(self) -> bool:
        return self.table.awaits_player and not (self.hint or self.verdict)

    @property
    def _is_refuted(self) -> bool:
        return self.verdict is not None and self.verdict.outcome == "refuted"

    def set_task(self, text: str, markup: tuple[Marker, ...]) -> None:
        self.task = Task(self.match.tree.current, text, markup)
        self.hint = self.verdict = self._coming = None

    def try_again(self) -> None:
        self.match.go_to(self.task.node)
        self.set_task(self.task.text, self.task.markup)

    def act_out(self, actions: Sequence[Any]) -> None:
        for action in actions:
            node = self.match.tree.current.follow(action)
            if not node.before.is_mid_turn and (self.is_brisk or not self.table.by_host(node)):
                self.table.timeline.add([GLANCE], node)  # Or the moves would come in a blur.
            self.match.play(action)

    def deliver(self, verdict: Verdict) -> None:
        self._coming, self.hint = verdict, None
        if self.earns_tick(verdict):
            self.exits.tick()
        self.board.input.cancel()
        self.act_out(verdict.actions)

    def note_first_try(self, *, is_right: bool) -> None:
        note, self._note = self._note, None
        if note:
            note(is_right)

    def show_me(self, hint: Hint) -> None:
        self._play_for_player(hint.actions)

    def _play_for_player(self, actions: Sequence[Any]) -> None:
        for action in actions:
            if self.takes_moves:
                self.take(action)

    def arrive(self) -> None:
        self.hint = None
        self.thinking.cancel()

    def end(self) -> None:
        self.thinking.cancel()

    def update(self, seconds: float) -> float:
        if not self._coming or self.table.timeline.moment:
            return float("inf")
        self.verdict, self._coming = self._coming, None
        if self._is_refuted:
            self.table.animals.perform("wink", "worried", None)
        else:
            self.conclude(self.verdict)
        return 0.0

    def applaud(self, *, is_finished: bool) -> None:
        applause = ("cheer", "cheer", "fanfare") if is_finished else ("happy", "wag", "chirp")
        self.table.animals.perform(*applause)

    def handle(self, event: pygame.Event) -> bool:
        is_press = event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT
        is_settled = self.verdict and self._is_refuted and not self.verdict.is_open
        if is_settled and is_press and not event.is_covered:  # It is already the next try.
            self.try_again()
        keys: Any = self.board.controls
        is_steering = keys.CURSOR.matches(event) or keys.NEXT_CHOICE.matches(event)
        if is_steering or event.type == pygame.MOUSEMOTION:
            self._uses_mouse = not is_steering
        # Enter, pressed from habit to go on, must not play wherever the mouse happens to lie.
        is_habit = InExercise.ONWARD.matches(event) and self._uses_mouse
        return is_habit and not self.table.timeline.moment

    def markup(self) -> Sequence[Marker]:
        if self.verdict:
            return self.verdict.markup
        return self.task.markup + (self.hint.markup if self.hint else ())

    def escape(self) -> None:
        menus.open_menu(self.table, [_anew(self.exits.back)])

    def panels(self) -> list[Panel]:
        table, board, back = self.table, self.board, _anew(self.exits.back)
        helping = (
            button(InExercise.HINT, self.ask_for_hint, self.has_hint),
            button(InExercise.START_OVER, self.start_over),
        )
        # The host's words take the corner in which these usually stand.
        usual = menus.corner(
            table, _("How to play"), board.rules_in_brief, board.controls, InExercise
        )
        usual = tuple(each for each in usual if each.action != back.action)
        return [
            Bar((board.buttons() + helping, usual, (back, menus.menu_button(table, [back])))),
            *([board.scoreboard()] if self.shows_score else []),
            self._speech(),
        ]

    def prompt(self) -> Prompt | None:
        if self.thinking.job and not self.table.timeline.moment:
            return Prompt(_("Let me think…"))
        if not (self.hint and self.table.awaits_player):
            return None
        show = button(InExercise.SHOW_ME, partial(self.show_me, self.hint))
        usual = self.board.prompt()  # Whose buttons stay, since a hint may say to take a move back.
        buttons = ((show,) if self.hint.actions else ()) + (usual.buttons if usual else ())
        return Prompt(self.hint.sentence, buttons)

    def _speech(self) -> Speech:
        text, outcome, aside, buttons = self.task.text, None, "", self.exits.meanwhile
        if self.verdict:
            text, outcome = self.verdict.sentence, self.verdict.outcome
            ways = self._after_failure(self.verdict) if self._is_refuted else self.after_success()
            aside, (first, *others) = ways
            label = InExercise.ONWARD.label(label=anew(first.label))
            buttons = (*others, Button(label, first.action, InExercise.ONWARD, is_primary=True))
        sees_host = not (self.table.camera.is_flat or self.table.orbit.is_close)
        title, progress, text, aside = map(anew, (*self.heading(), text, aside))
        buttons = tuple(map(_anew, buttons))
        return Speech(title, progress, text, aside, outcome, buttons, sees_host, self.shows_score)

    def _after_failure(self, verdict: Verdict) -> tuple[str, tuple[Button, ...]]:
        buttons = [Button(_("Try again"), self.try_again)]
        if verdict.best_try:
            step = partial(self._play_for_player, verdict.best_try)
            label = _("Next move ({key})").format(key=InExercise.SHOW_ME.cap)
            buttons.append(Button(label, step, InExercise.SHOW_ME, self.table.awaits_player))
        return _("Play on to see why.") if verdict.is_open else "", tuple(buttons)
