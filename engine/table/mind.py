"""Keeps the thinking process on the question that the current position poses, and no other."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from engine.core.thinker import Thinker, ThinkingFailed
from engine.match.errors import IllegalMove


@dataclass(frozen=True)
class Question:
    job: str  # As the Thinker names it.
    arguments: tuple[object, ...]
    hear: Callable[[Any], None]  # Takes the answer, and may raise IllegalMove.
    # Background work has one. It goes on through a change of position if it is asked for again.
    errand: object = None


class Mind:
    def __init__(self, thinker: Thinker, question: Callable[[], Question | None]) -> None:
        self._thinker, self._question = thinker, question
        self._subject: object = None
        self._open: Question | None = None
        self.waited = 0.0  # Seconds, for the open question.
        self.job = self.trouble = ""  # Of the last question.

    @property
    def is_thinking(self) -> bool:
        return self._open is not None

    @property
    def is_pondering(self) -> bool:
        return self._open is not None and self._open.errand is None

    def warm_up(self, job: str) -> None:
        if not self.is_thinking:
            self._thinker.ask(job)

    def retry(self) -> None:
        self._subject = None

    def update(self, subject: object, seconds: float) -> None:
        """`subject` is the current node. Whenever it changes, the question is put afresh."""
        self.waited += seconds
        if self._open and (subject is self._subject or self._open.errand):
            self._listen(self._open)
        if subject is not self._subject:
            self._subject, self.trouble = subject, ""
            question = self._question()
            if question and self._open and question.errand and question.errand == self._open.errand:
                return
            if question:
                self._thinker.ask(question.job, *question.arguments)
            elif self._open:
                self._thinker.cancel()
            self.waited = 0.0
            self._open, self.job = question, question.job if question else ""

    def _listen(self, question: Question) -> None:
        try:
            if answer := self._thinker.poll():
                self._open = None
                question.hear(answer.value)
        except (ThinkingFailed, IllegalMove) as error:
            self._open, self.trouble = None, str(error)[:200]
