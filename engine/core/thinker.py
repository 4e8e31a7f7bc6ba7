"""Thinking in another process, so that the window never waits for it.

A job is a function named "module:function", which only the other process imports. It is called
with the question's arguments and `stop`, a one-cell array that turns nonzero once its answer is no
longer wanted. Compiled code can read that cell while it searches.
"""

import importlib
import multiprocessing
import os
import pickle
import queue
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess
from typing import Any

import numpy as np
from numpy.typing import NDArray

Stop = NDArray[np.int64]
PATIENCE_SECONDS = 120  # Covers the first compilation on a slow machine.


def never_stop() -> Stop:
    return np.zeros(1, np.int64)


class ThinkingFailed(Exception):
    """The process died, hung or raised. The next question starts a new one."""


@dataclass(frozen=True)
class Answer:
    value: Any


def _kill_with_descendants(pid: int) -> None:
    """The thinking process may have started an outside engine, which may have hung."""
    if sys.platform == "win32":
        subprocess.run(["taskkill", "/F", "/T", "/PID", str(pid)], capture_output=True)
    else:
        with suppress(OSError):
            os.killpg(pid, signal.SIGKILL)


def _listen(pipe: Connection, questions: "queue.SimpleQueue[tuple[Any, Stop]]") -> None:
    stop = never_stop()
    while True:
        try:
            question = pipe.recv()
        except (EOFError, OSError):
            _kill_with_descendants(os.getpid())  # The window is gone, however it went.
            return
        stop[0] = 1
        stop = never_stop()
        if question is not None:
            questions.put((question, stop))


def _explained(error: Exception) -> str:
    if isinstance(error, ImportError) and "DLL load failed" in str(error):
        return "a library does not load. Install Microsoft's Visual C++ Redistributable."
    return f"{type(error).__name__}: {error}"


def _serve(pipe: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is the window's business.
    if sys.platform != "win32":
        os.setpgrp()
    questions: queue.SimpleQueue[tuple[Any, Stop]] = queue.SimpleQueue()
    threading.Thread(target=_listen, args=(pipe, questions), daemon=True).start()
    while True:
        (ticket, job, arguments), stop = questions.get()
        if stop[0]:
            continue
        module, function = job.split(":")
        try:
            value = getattr(importlib.import_module(module), function)(*arguments, stop=stop)
        except Exception as error:
            pipe.send((ticket, ThinkingFailed(_explained(error))))
        else:
            pipe.send((ticket, Answer(value)))


class Thinker:
    """Holds one question at a time. A new one cancels the last, whose answer is dropped."""

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock = clock
        self._worker: tuple[BaseProcess, Connection] | None = None
        self._ticket, self._sender = 0, ThreadPoolExecutor(1)
        self._deadline: float | None = None

    @property
    def is_busy(self) -> bool:
        return self._deadline is not None

    def ask(self, job: str, *arguments: object) -> None:
        if self._worker is None or not self._worker[0].is_alive():
            self.close()
            context = multiprocessing.get_context("spawn")
            ours, theirs = context.Pipe()
            process = context.Process(target=_serve, args=(theirs,), daemon=True)
            process.start()
            theirs.close()
            self._worker = process, ours
        self._ticket += 1
        self._deadline = self._clock() + PATIENCE_SECONDS
        self._send((self._ticket, job, arguments))

    def cancel(self) -> None:
        if self.is_busy:
            self._deadline = None
            self._send(None)

    def _send(self, message: object) -> None:
        assert self._worker is not None
        # A long question fills the pipe until the process has started, so a thread waits for that.
        # If the process has died, the next poll reports it.
        self._sender.submit(self._worker[1].send_bytes, pickle.dumps(message))

    def poll(self) -> Answer | None:
        """Return the answer to the open question if it has come, or raise ThinkingFailed."""
        if self._worker is None or self._deadline is None:
            return None
        try:
            while self._worker[1].poll():
                ticket, reply = self._worker[1].recv()
                if ticket == self._ticket:
                    break
            else:
                if self._clock() < self._deadline:
                    return None
                reply = ThinkingFailed("the thinking process did not answer in time")
        except (EOFError, OSError):
            reply = ThinkingFailed("the thinking process stopped")
        self._deadline = None
        if isinstance(reply, Answer):
            return reply
        self.close()
        raise reply

    def close(self) -> None:
        if self._worker is not None:
            process, pipe = self._worker
            assert process.pid
            _kill_with_descendants(process.pid)
            process.kill()  # In case it is too young to lead a group.
            process.join()
            self._sender.submit(pipe.close)
        self._worker = self._deadline = None
