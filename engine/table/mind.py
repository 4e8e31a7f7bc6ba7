"""Keeps the thinking process on the question that the current position poses, and no other."""

from collections.abc import Callable
from typing import Any

from engine.core.thinker import Thinker, ThinkingFailed
from engine.match.errors import IllegalMove

Question = tuple[str, *tuple[object, ...]]  # A Thinker's job and its arguments.


class Mind:
    def __init__(
        self, thinker: Thinker, question: Callable[[], Question | None], hear: Callable[[Any], None]
    ) -> None:
        self._thinker, self._question, self._hear = thinker, question, hear
        self._subject: object = None
        self.is_thinking = False
        self.trouble = ""

    def warm_up(self, job: str) -> None:
        if not self.is_thinking:
            self._thinker.ask(job)

    def retry(self) -> None:
        self._subject = None

    def update(self, subject: object) -> None:
        """`subject` is the current node. Whenever it changes, the question is put afresh."""
        if subject is not self._subject:
            self._subject, self.trouble = subject, ""
            question = self._question()
            if question:
                self._thinker.ask(*question)
            elif self.is_thinking:
                self._thinker.cancel()
            self.is_thinking = question is not None
        elif self.is_thinking:
            try:
                if answer := self._thinker.poll():
                    self.is_thinking = False
                    self._hear(answer.value)
            except (ThinkingFailed, IllegalMove) as error:
                self.is_thinking, self.trouble = False, str(error)[:200]
