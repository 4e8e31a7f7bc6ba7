"""Our end of a GTP conversation with an engine, which may chatter, stall or die."""

import os
import queue
import re
import subprocess
import time
from collections.abc import Iterator
from contextlib import suppress
from threading import Thread
from typing import IO

from engine.core.programs import find_program, words_of
from engine.core.thinker import Stop

PATIENCE_SECONDS = 60.0  # Of silence. KataGo's first start takes minutes, but reports its progress.
LONGEST_WAIT_SECONDS = 3600.0  # For an engine that talks and never answers.
LONGEST_LINE, MOST_UNREAD = 4096, 1000
_REPLY = re.compile(r"([=?])(?![=?])\d*(.*)")  # Any other line is chatter.


class EngineTrouble(Exception):
    """Its text follows the engine's name in a message, as in "has stopped"."""


class Refused(EngineTrouble):
    """The engine is alive, and said no."""


class Interrupted(Exception):
    """The answer is no longer wanted."""


def _lines(stream: IO[bytes] | None) -> Iterator[str]:
    while stream and (line := stream.readline(LONGEST_LINE)):
        yield line.decode(errors="replace")


class Client:
    def __init__(self, command: str) -> None:
        try:
            program, *arguments = words_of(command)
            self._process = subprocess.Popen(
                [find_program(program) or program, *arguments],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.PIPE,
            )
        except (OSError, ValueError) as error:
            cause = error.strerror if isinstance(error, OSError) else error
            raise EngineTrouble(f"does not start: {str(cause).lower()}") from error
        self._replies: queue.Queue[tuple[str, str] | None] = queue.Queue(MOST_UNREAD)
        self._abandoned = 0  # Replies still to come that nobody waits for.
        self._last_words, self._heard_at = b"", time.monotonic()
        self._overhearing = Thread(target=self._overhear, daemon=True)
        self._overhearing.start()
        Thread(target=self._listen, daemon=True).start()

    def _overhear(self) -> None:
        """Read standard error as it comes, since a progress bar ends no line."""
        assert self._process.stderr
        while text := os.read(self._process.stderr.fileno(), LONGEST_LINE):
            self._last_words = (self._last_words + text)[-LONGEST_LINE:]
            self._heard_at = time.monotonic()

    def _listen(self) -> None:
        for line in _lines(self._process.stdout):
            self._heard_at = time.monotonic()
            if reply := _REPLY.match(line):
                self._replies.put((reply[1], reply[2].strip()))
        self._replies.put(None)

    @property
    def pid(self) -> int:
        return self._process.pid

    def ask(self, command: str, stop: Stop, thinking_time: float = 0.0) -> str:
        """The first line of the reply."""
        assert self._process.stdin
        with suppress(OSError):  # If it has died, the listener says so.
            self._process.stdin.write(f"{command}\n".encode())
            self._process.stdin.flush()
        patience = PATIENCE_SECONDS + thinking_time
        asked_at = time.monotonic()
        while not stop[0]:
            if time.monotonic() > max(asked_at, self._heard_at) + patience:
                raise EngineTrouble(f"has not answered for {patience:g} seconds")
            if time.monotonic() > asked_at + LONGEST_WAIT_SECONDS:
                raise EngineTrouble(f"has not answered for {LONGEST_WAIT_SECONDS:g} seconds")
            try:
                reply = self._replies.get(timeout=0.05)
            except queue.Empty:
                continue
            if reply is None:
                self._overhearing.join(0.5)
                lines = self._last_words.decode(errors="replace").strip().splitlines()
                said = lines[-1].strip()[:100] if lines else ""
                raise EngineTrouble(f'has stopped, saying "{said}"' if said else "has stopped")
            if self._abandoned:
                self._abandoned -= 1
            elif reply[0] == "?":
                raise Refused(f'refuses "{command}": {reply[1][:60] or "no reason given"}')
            else:
                return reply[1]
        self._abandoned += 1
        raise Interrupted

    def close(self) -> None:
        self._process.kill()
        self._process.wait()
