"""Lessons of any game, and the runner that takes a player through one. See docs/learning.md."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from fnmatch import filter as matching
from typing import Any, Generic, Protocol

import data
from engine.core.translation import _
from engine.match.errors import IllegalMove
from engine.match.markup import Marker, Tone
from engine.match.puzzles import Verdict
from engine.match.tree import P

Marks = Mapping[Tone, str]  # Words such as "C3", "C3>D4" and "C3=1": a ring, an arrow, a label.


class Subject(Protocol[P]):
    """A subject reads and writes the words in which one game's lessons are written."""

    def position(self, diagram: str, terms: Mapping[str, Any]) -> P: ...

    def actions(self, word: str, position: P, /) -> Sequence[Any]:
        """Return what the side to play does when a lesson says `word`."""

    def name(self, action: Any, position: P, /) -> str: ...

    def facts(self, before: P, action: Any, after: P) -> set[str] | None:
        """Return words for what the player has done, or None if it is too soon to judge."""

    def places(self, word: str, position: P, /) -> list[str]: ...


@dataclass(frozen=True)
class Response:
    """A response is what the teacher says and plays after a try with a fact in `when`."""

    when: str
    say: str = ""
    reply: str = ""
    marks: Marks | None = None

    def fits(self, facts: set[str]) -> bool:
        return any(matching(facts, pattern) for pattern in self.when.split())


@dataclass(frozen=True)
class Step:
    say: str
    hint: str
    solution: str
    right: Response
    wrong: tuple[Response, ...]
    board: str = ""  # With none, play goes on from the step before.
    opening: str = ""
    marks: Marks | None = None


@dataclass(frozen=True)
class Lesson:
    id: str
    title: str
    about: str
    terms: Mapping[str, Any]
    steps: tuple[Step, ...]
    is_further: bool = False  # It is for after the first game.


def load(game: str) -> tuple[Lesson, ...]:
    """Return a game's lessons, in English. Their words go through `_` when they are shown."""
    course = data.read_toml(data.FOLDER / f"{game}_lessons.toml")

    def step(say: str, hint: str, right: Any, otherwise: Any, wrong: Any = (), **rest: Any) -> Step:
        mistakes = [*wrong, *course["mistakes"], {"when": "legal", **otherwise}]
        wrong = tuple(Response(**mistake) for mistake in mistakes)
        return Step(say, hint, right=Response(**right), wrong=wrong, **rest)

    def lesson(name: str, title: str, about: str, further: bool = False, **rest: Any) -> Lesson:
        steps = tuple(step(**fields) for fields in rest["step"])
        return Lesson(f"{game}/{name}", title, about, rest.get("terms", {}), steps, further)

    return tuple(lesson(**fields) for fields in course["lesson"])


class Runner(Generic[P]):
    """A step begins at `start`, where the host plays `opening`. The player then tries at `task`."""

    start: P
    task: P

    def __init__(self, lesson: Lesson, subject: Subject[P]) -> None:
        self.lesson, self._subject = lesson, subject
        self.restart()

    def restart(self) -> None:
        self.index = 0
        self._begin(None)

    @property
    def step(self) -> Step:
        return self.lesson.steps[self.index]

    @property
    def is_on_last_step(self) -> bool:
        return self.index == len(self.lesson.steps) - 1

    def advance(self, position: P) -> None:
        """Go to the next step from `position`, in which this one was solved."""
        self.index += 1
        self._begin(position)

    def _begin(self, position: P | None) -> None:
        if self.step.board or position is None:
            position = self._subject.position(self.step.board, self.lesson.terms)
        self.start = position
        self.opening, self.task = self._played(self.step.opening, position)
        self.markup = tuple(self._markup(self.step.marks, self.task))

    def judge(self, before: P, action: Any) -> Verdict | None:
        """Return the verdict on a try, or None if the turn is not over or no response fits."""
        try:
            after = before.after(action)
        except IllegalMove:
            after, facts = before, {f"illegal:{self._subject.name(action, before)}"}
        else:
            if (found := self._subject.facts(before, action, after)) is None:
                return None
            facts = found | {"legal"}
        response = next((a for a in (self.step.right, *self.step.wrong) if a.fits(facts)), None)
        if response is None:
            return None
        reply, end = self._played(response.reply, after)
        markup = tuple(self._markup(response.marks, end))
        if response is self.step.right:
            return Verdict("solved", _(response.say), reply, markup)
        return Verdict("refuted", _(response.say), reply, markup or self.markup)

    @property
    def solution(self) -> tuple[Any, ...]:
        return tuple(self._subject.actions(self.step.solution, self.task))

    def _played(self, words: str, position: P) -> tuple[tuple[Any, ...], P]:
        actions = []
        for word in words.split():
            for action in self._subject.actions(word, position):
                actions.append(action)
                position = position.after(action)
        return tuple(actions), position

    def _markup(self, marks: Marks | None, position: P) -> Iterator[Marker]:
        for tone, words in (marks or {}).items():
            for word in words.split():
                if ">" in word:
                    start, end = word.split(">")
                    yield Marker("arrow", start, to=end, tone=tone)
                    continue
                where, _, text = word.partition("=")
                for number, place in enumerate(self._subject.places(where, position), 1):
                    label = text.replace("#", str(number))
                    yield Marker("label" if text else "ring", place, label, tone=tone)
