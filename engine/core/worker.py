"""Runs jobs in another process, so that the window never waits for them.

A job is a function named "module:function", which only the other process imports. It is called
with its arguments and `stop`, a one-cell array that turns nonzero once its answer is no longer
wanted. Compiled code can read that cell while it searches. If it has parameters for them, it
also gets `report`, to call with the share of its work that is done, and the worker's `settings`.
"""

import ctypes
import inspect
import os
import pickle
import pkgutil
import queue
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from itertools import count
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from engine.core import jit
from engine.core.translation import ENGLISH, _, language, speak

if TYPE_CHECKING:
    from multiprocessing.connection import Connection
    from multiprocessing.process import BaseProcess

Stop = NDArray[np.int64]
PATIENCE_SECONDS = 120.0  # Of silence from the process, while it does the job.
COMPILING_SECONDS = 1200.0  # More, since on a slow machine one function can take minutes.


def never_stop() -> Stop:
    return np.zeros(1, np.int64)


@dataclass(eq=False)
class Job:
    name: str
    arguments: tuple[object, ...] = ()
    patience: float = PATIENCE_SECONDS
    answer: Any = None
    error: str = ""
    progress: float = 0.0
    settings: Mapping[str, object] = field(default_factory=dict)
    language: str = ENGLISH


def _kill_with_descendants(pid: int) -> None:
    """End the worker's process and any outside engine that it started, which may have hung."""
    if sys.platform == "win32":
        subprocess.run(["taskkill", "/F", "/T", "/PID", str(pid)], capture_output=True)
    else:
        with suppress(OSError):
            os.killpg(pid, signal.SIGKILL)


def _listen(pipe: "Connection", jobs: "queue.SimpleQueue[Any]", stops: dict[int, Stop]) -> None:
    """Queue each job that arrives. A ticket that comes with no job cancels its own."""
    with suppress(EOFError, OSError):
        while True:
            ticket, job = pipe.recv()
            if job:
                stops[ticket] = never_stop()
                jobs.put((ticket, job))
            else:
                stops.get(ticket, never_stop())[0] = 1
    _kill_with_descendants(os.getpid())  # The window is gone, however it went.


def _explained(error: Exception) -> str:
    if isinstance(error, ImportError) and "DLL load failed" in str(error):
        return _("a library does not load. Install Microsoft's Visual C++ Redistributable.")
    return f"{type(error).__name__}: {error}"[:200]


def _lower_priority() -> None:
    if sys.platform == "win32":
        this_process = ctypes.c_void_p(-1)
        ctypes.windll.kernel32.SetPriorityClass(
            this_process, subprocess.BELOW_NORMAL_PRIORITY_CLASS
        )
    else:
        os.nice(10)


def _serve(pipe: "Connection", is_background: bool) -> None:
    if is_background:
        _lower_priority()
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is the window's business.
    if sys.platform != "win32":
        os.setpgrp()
    jobs, stops = queue.SimpleQueue[tuple[int, Job]](), dict[int, Stop]()
    threading.Thread(target=_listen, args=(pipe, jobs, stops), daemon=True).start()
    jit.on_compiling.append(pipe.send)

    def report(ticket: int, share: float) -> None:
        pipe.send((ticket, share))

    while True:
        ticket, job = jobs.get()
        speak(job.language)
        try:
            with jit.compiling():  # The first import takes about a second.
                function = pkgutil.resolve_name(job.name)
            offered = {"stop": stops[ticket], "report": partial(report, ticket), **job.settings}
            wanted = offered.keys() & inspect.signature(function).parameters
            if not stops[ticket][0]:
                answer = function(*job.arguments, **{name: offered[name] for name in wanted})
                pipe.send((ticket, answer, ""))
        except Exception as error:
            with suppress(OSError):  # The window has gone, and the listener is about to end us.
                pipe.send((ticket, None, _explained(error)))
        del stops[ticket]


class Worker:
    """Does its jobs in turn. If its process dies, hangs or raises, the next job starts another.

    One that `is_background` yields the processor to the window and to other workers.
    """

    def __init__(
        self, now: Callable[[], float] = time.monotonic, *, is_background: bool = False
    ) -> None:
        self._is_background = is_background
        self._now, self._tickets, self._sender = now, count(), ThreadPoolExecutor(1)
        self.process: BaseProcess | None = None
        self._open: dict[int, Job] = {}  # By ticket. The first is being done.
        self._heard_at = 0.0
        self._warm_up = Job("")
        self.failed: list[Job] = []  # They wait to be retried or cancelled.
        self.is_compiling = False
        self.settings: dict[str, object] = {}

    @property
    def is_busy(self) -> bool:
        return any(job is not self._warm_up for job in self._open.values())

    def warm_up(self, name: str) -> None:
        """Start a job that gives way to any other, and whose failure is left to the next."""
        if not self._open:
            self.submit(job := Job(name))
            self._warm_up = job

    def submit(self, job: Job) -> None:
        self.cancel(self._warm_up)
        if self.process and not self.process.is_alive():
            self._fail(_("the thinking process stopped"))
        if not self.process:
            import multiprocessing  # Here, to keep it out of the start-up.

            context = multiprocessing.get_context("spawn")
            self._pipe, theirs = context.Pipe()
            arguments = theirs, self._is_background
            self.process = context.Process(target=_serve, args=arguments, daemon=True)
            self.process.start()
            theirs.close()
            self.is_compiling = True
        job.answer, job.error, job.settings, job.language = None, "", self.settings, language()
        self._heard_at = self._heard_at if self._open else self._now()
        self._open[ticket := next(self._tickets)] = job
        self._send(ticket, job)

    def cancel(self, job: Job | None = None) -> None:
        """Drop a job, or else all of them, along with any answer that is on its way."""
        self.failed = [other for other in self.failed if job not in (None, other)]
        for ticket, other in list(self._open.items()):
            if job in (None, other):
                del self._open[ticket]
                self._heard_at = self._now()  # The next job's time begins.
                self._send(ticket, None)

    def retry(self) -> None:
        while self.failed:
            self.submit(self.failed.pop(0))

    def _send(self, ticket: int, job: Job | None) -> None:
        # A long job fills the pipe until the process has started, so a thread waits for that.
        self._sender.submit(self._pipe.send_bytes, pickle.dumps((ticket, job)))

    def wait(self, seconds: float) -> None:
        """Block until there is something to collect, or for that long. A window never does."""
        if self.process:
            self._pipe.poll(seconds)

    def collect(self) -> None:
        """Give each job the answer or the error that has come for it."""
        try:
            while self.process and self._pipe.poll():
                self._heard_at = self._now()
                match self._pipe.recv():
                    case bool(is_compiling):
                        self.is_compiling = is_compiling
                    case (ticket, share) if ticket in self._open:
                        self._open[ticket].progress = share
                    case (ticket, answer, "") if ticket in self._open:
                        self._open.pop(ticket).answer = answer
                    case (ticket, None, error) if ticket in self._open:
                        self._fail(error)
        except (EOFError, OSError):
            self._fail(_("the thinking process stopped"))
        silence = self._now() - self._heard_at - (COMPILING_SECONDS if self.is_compiling else 0)
        if self._open and silence > next(iter(self._open.values())).patience:
            self._fail(_("the thinking process did not answer in time"))

    def _fail(self, error: str) -> None:
        for job in self._open.values():
            job.error = error
            self.failed += [] if job is self._warm_up else [job]
        self.close()

    def close(self) -> None:
        if self.process and self.process.pid:
            _kill_with_descendants(self.process.pid)
            self.process.kill()  # In case it is too young to lead a group.
            self.process.join()
            self._sender.submit(self._pipe.close)
        self.process, self._open, self.is_compiling = None, {}, False


class JobRunner:
    """Holds one owner's job. Starting another cancels it."""

    def __init__(self, worker: Worker) -> None:
        self._worker = worker
        self.job: Job | None = None

    def start(self, job: Job) -> None:
        self.cancel()
        self.job = job
        self._worker.submit(job)

    def cancel(self) -> None:
        if self.job:
            self._worker.cancel(self.job)
        self.job = None

    def poll(self) -> Any:
        """Return the answer once, when it has come, and otherwise None."""
        self._worker.collect()
        if not self.job or self.job.answer is None:
            return None
        answer, self.job = self.job.answer, None
        return answer

    def reject(self, job: Job, error: str) -> None:
        """Take back a job whose answer proved useless, as one that has failed."""
        self.job, job.answer, job.error = job, None, error
        self._worker.failed.append(job)
