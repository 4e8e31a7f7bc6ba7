"""Our end of a GTP conversation with an engine, which may chatter, stall or die."""

import os
import queue
import re
import subprocess
import time
from contextlib import suppress
from threading import Thread

from engine.core.programs import find_program, program_name, words_of
from engine.core.translation import _
from engine.core.worker import Stop

PATIENCE_SECONDS = 60.0  # Of silence. KataGo's first start takes minutes, but reports its progress.
LONGEST_WAIT_SECONDS = 3600.0  # For an engine that talks and never answers.
LONGEST_LINE, MOST_UNREAD = 4096, 1000
_REPLY = re.compile(r"([=?])(?![=?])\d*(.*)")  # Any other line is chatter.


class EngineTrouble(Exception):
    """The engine cannot go on, and the message tells the player why."""


class Refused(EngineTrouble):
    """The engine is alive, and said no."""


class Interrupted(Exception):
    """The answer is no longer wanted."""


class Client:
    def __init__(self, command: str) -> None:
        self.name = program_name(command)  # For messages.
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
            text = _("{name} does not start: {cause}.")
            raise EngineTrouble(text.format(name=self.name, cause=str(cause).lower())) from error
        self._replies: queue.Queue[tuple[str, str] | None] = queue.Queue(MOST_UNREAD)
        self._abandoned = 0  # Replies still to come that nobody waits for.
        self._last_errors, self._heard_at = b"", time.monotonic()
        self._error_reader = Thread(target=self._read_errors, daemon=True)
        self._error_reader.start()
        Thread(target=self._read_replies, daemon=True).start()

    def _read_errors(self) -> None:
        """Read standard error as it comes, since a progress bar ends no line."""
        assert self._process.stderr
        while text := os.read(self._process.stderr.fileno(), LONGEST_LINE):
            self._last_errors = (self._last_errors + text)[-LONGEST_LINE:]
            self._heard_at = time.monotonic()

    def _read_replies(self) -> None:
        assert self._process.stdout
        while line := self._process.stdout.readline(LONGEST_LINE).decode(errors="replace"):
            self._heard_at = time.monotonic()
            if reply := _REPLY.match(line):
                self._replies.put((reply[1], reply[2].strip()))
        self._replies.put(None)

    @property
    def pid(self) -> int:
        return self._process.pid

    def ask(self, command: str, stop: Stop, thinking_time: float = 0.0) -> str:
        """Return the first line of the reply, or raise EngineTrouble."""
        assert self._process.stdin
        with suppress(OSError):  # If it has died, the end of its replies says so.
            self._process.stdin.write(f"{command}\n".encode())
            self._process.stdin.flush()
        patience = PATIENCE_SECONDS + thinking_time
        asked_at = time.monotonic()
        while not stop[0]:
            is_overdue = time.monotonic() > asked_at + LONGEST_WAIT_SECONDS
            if is_overdue or time.monotonic() > max(asked_at, self._heard_at) + patience:
                text = _("{name} has not answered for {seconds:g} seconds.")
                seconds = LONGEST_WAIT_SECONDS if is_overdue else patience
                raise EngineTrouble(text.format(name=self.name, seconds=seconds))
            try:
                reply = self._replies.get(timeout=0.05)
            except queue.Empty:
                continue
            if reply is None:
                raise self._stopped()
            if self._abandoned:
                self._abandoned -= 1
            elif reply[0] == "?":
                text = _('{name} refuses "{command}": {cause}.')
                cause = reply[1][:60] or _("no reason given")
                raise Refused(text.format(name=self.name, command=command, cause=cause))
            else:
                return reply[1]
        self._abandoned += 1
        raise Interrupted

    def _stopped(self) -> EngineTrouble:
        self._error_reader.join(0.5)
        lines = self._last_errors.decode(errors="replace").strip().splitlines()
        said = lines[-1].strip()[:100] if lines else ""
        text = _('{name} has stopped, saying "{said}".') if said else _("{name} has stopped.")
        return EngineTrouble(text.format(name=self.name, said=said))

    def close(self) -> None:
        self._process.kill()
        self._process.wait()
