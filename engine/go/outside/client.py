"""Our end of a GTP conversation with an engine, which may chatter, stall or die."""

import os
import queue
import re
import shlex
import subprocess
import threading
import time
from collections.abc import Iterable
from contextlib import suppress
from functools import partial

from engine.core.thinker import Stop

PATIENCE_SECONDS = 60.0
LONGEST_LINE, MOST_UNREAD = 4096, 1000
_REPLY = re.compile(r"([=?])(?![=?])\d*(.*)")  # Any other line is chatter.


class EngineTrouble(Exception):
    """Its text follows the engine's name in a message, as in "has stopped"."""


class Refused(EngineTrouble):
    """The engine is alive, and said no."""


class Interrupted(Exception):
    """The answer is no longer wanted."""


def words_of(command: str) -> list[str]:
    """Quotes group words. On Windows a backslash is part of a path, and escapes nothing."""
    return shlex.split(command.replace("\\", "\\\\") if os.name == "nt" else command)


class Client:
    def __init__(self, command: str) -> None:
        try:
            program, *arguments = words_of(command)
            self._process = subprocess.Popen(
                [os.path.expanduser(program), *arguments],  # noqa: PTH111  Path would drop a "./".
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
            )
        except (OSError, ValueError) as error:
            cause = error.strerror if isinstance(error, OSError) else error
            raise EngineTrouble(f"does not start: {str(cause).lower()}") from error
        self._replies: queue.Queue[tuple[str, str] | None] = queue.Queue(MOST_UNREAD)
        self._abandoned = 0  # Replies still to come that nobody waits for.
        assert self._process.stdout
        lines = iter(partial(self._process.stdout.readline, LONGEST_LINE), b"")
        threading.Thread(target=self._listen, args=(lines,), daemon=True).start()

    def _listen(self, lines: Iterable[bytes]) -> None:
        for line in lines:
            if reply := _REPLY.match(line.decode(errors="replace")):
                self._replies.put((reply[1], reply[2].strip()))
        self._replies.put(None)

    def ask(self, command: str, stop: Stop) -> str:
        """The first line of the reply."""
        assert self._process.stdin
        with suppress(OSError):  # If it has died, the listener says so.
            self._process.stdin.write(f"{command}\n".encode())
            self._process.stdin.flush()
        deadline = time.monotonic() + PATIENCE_SECONDS
        while not stop[0]:
            if time.monotonic() > deadline:
                raise EngineTrouble(f"has not answered for {PATIENCE_SECONDS:g} seconds")
            try:
                reply = self._replies.get(timeout=0.05)
            except queue.Empty:
                continue
            if reply is None:
                raise EngineTrouble("has stopped")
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
