"""Chooses the one prompt that is shown: trouble first, then a refusal, then the usual one."""

from collections.abc import Callable

from engine.core.translation import _
from engine.core.worker import Worker
from engine.input.commands import AtTable
from engine.ui.bars import Prompt
from engine.ui.sheet import button

ERROR_SECONDS = 4
NOTICEABLE_SECONDS = 3  # Loading compiled code from the cache takes less.
LINGERING_SECONDS = 2  # Between one function's compiling and the next.


class Prompts:
    def __init__(self, worker: Worker, play: Callable[[str], None], host_name: str) -> None:
        self._worker, self._play, self._name = worker, play, host_name
        self._error, self._error_left, self._compiling_for = "", 0.0, 0.0

    def show_error(self, text: str) -> None:
        self._error, self._error_left = text, ERROR_SECONDS
        self._play("refuse")

    def clear_error(self) -> None:
        self._error_left = 0.0

    def update(self, seconds: float) -> None:
        self._error_left -= seconds
        # A review keeps the worker busy long after it has compiled, so the notice must run out.
        waited = self._compiling_for + (seconds if self._worker.is_compiling else -seconds)
        longest = NOTICEABLE_SECONDS + LINGERING_SECONDS
        self._compiling_for = min(max(waited, 0.0), longest) if self._worker.is_busy else 0.0

    def most_pressing(self, usual: Prompt | None) -> Prompt | None:
        if failed := self._worker.failed:
            text = _("{name} lost its thread: {cause}")
            retry = button(AtTable.RETRY, self._worker.retry, is_primary=True)
            return Prompt(text.format(name=self._name, cause=failed[0].error), (retry,), True)
        if self._compiling_for > NOTICEABLE_SECONDS:
            text = _("{name} is warming up. Only the first game has to wait for this.")
            return Prompt(text.format(name=self._name), usual.buttons if usual else ())
        if self._error_left > 0 and not (usual and usual.is_warning):
            return Prompt(self._error, usual.buttons if usual else (), is_warning=True)
        return usual
