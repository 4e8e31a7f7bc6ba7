"""The client's end of the conversation. An analysis goes on until the client speaks again."""

import sys
from collections.abc import Iterator
from concurrent.futures import Future
from threading import Thread
from typing import Protocol

from engine.core.worker import Stop, never_stop


class Console(Protocol):
    def write(self, text: str) -> None: ...

    def listen(self) -> Stop:
        """Return a flag that is raised once the client has sent another line, or has gone."""
        ...


class StandardStreams:
    def __init__(self) -> None:
        # Not sys.stdin, which Python cannot close on exit while a thread is reading it.
        self._input = open(sys.stdin.fileno(), "rb", closefd=False)  # noqa: SIM115
        self._coming: Future[bytes] | None = None

    def write(self, text: str) -> None:
        print(text, end="", flush=True)

    def listen(self) -> Stop:
        # A thread reads only now: on Windows, one that waits for input can keep a DLL from loading.
        if self._coming is None:
            self._coming = Future()
            Thread(target=self._read_into, args=(self._coming,), daemon=True).start()
        stop = never_stop()
        self._coming.add_done_callback(lambda line: stop.fill(1))
        return stop

    def _read_into(self, line: Future[bytes]) -> None:
        try:
            line.set_result(self._input.readline())
        except OSError as error:
            line.set_exception(error)

    def lines(self) -> Iterator[str]:
        """Yield each line that the client sends."""
        while line := self._coming.result() if self._coming else self._input.readline():
            self._coming = None
            yield line.decode("utf-8-sig", errors="replace")
