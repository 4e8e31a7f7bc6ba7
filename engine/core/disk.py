"""Writes that must not be lost. One that fails is announced once, and tried until it works."""

from collections.abc import Callable

FIRST_PAUSE_SECONDS, LONGEST_PAUSE_SECONDS = 1.0, 16.0


class Disk:
    """The disk retries each write that has failed.

    `notify` shows the player a message, and `retract` takes one away.
    """

    def __init__(
        self, notify: Callable[[str], None], retract: Callable[[str], None] = lambda message: None
    ) -> None:
        self.notify, self._retract = notify, retract
        self._failed: dict[Callable[[], None], str] = {}
        self._pause, self._waited = FIRST_PAUSE_SECONDS, 0.0

    @property
    def failures(self) -> list[str]:
        """The message of each write that has yet to work."""
        return list(dict.fromkeys(self._failed.values()))

    def write(self, attempt: Callable[[], None], failure: str = "") -> None:
        """Call `attempt`, which writes its owner's latest state. `failure` names the {cause}."""
        try:
            attempt()
        except OSError as error:
            if attempt not in self._failed:
                self._failed[attempt] = failure.replace("{cause}", str(error.strerror))
                self._pause, self._waited = FIRST_PAUSE_SECONDS, 0.0
                self.notify(self._failed[attempt])
        else:
            if attempt in self._failed:
                self._retract(self._failed.pop(attempt))

    def retry(self) -> None:
        for attempt in list(self._failed):
            self.write(attempt)

    def update(self, seconds: float) -> None:
        self._waited += seconds
        if self._waited >= self._pause:
            self._pause, self._waited = min(2 * self._pause, LONGEST_PAUSE_SECONDS), 0.0
            self.retry()
