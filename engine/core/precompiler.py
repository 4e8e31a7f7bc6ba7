"""Fills the cache of machine code in a process of its own, so that no player waits for Numba.

It deals in modules whose job `warm_up` compiles all that their other jobs need. While it works, the
worker's jobs have the setting `is_precompiling`, and may answer in plain Python what cannot wait.
"""

import os
import sys
from collections.abc import Sequence
from contextlib import suppress
from functools import cache
from importlib.util import find_spec
from pathlib import Path

from engine.core.checksum import checksum
from engine.core.jit import cache_folder_of
from engine.core.worker import Job, Worker


@cache
def _marker(module: str) -> Path:
    """Return the file that says that this copy of the module is compiled, by this Numba."""
    numba = find_spec("numba")  # Importing it would take longer than a first frame.
    installed = Path(numba.origin).stat().st_mtime if numba and numba.origin else None
    # Numba files code under its source's path, so a copy of the game elsewhere starts with none.
    terms = ascii((sys.version, installed, __file__))
    return cache_folder_of(module) / f"{checksum(terms.encode(), 8)}.done"


def is_precompiled(module: str) -> bool:
    return os.path.exists(_marker(module))  # noqa: PTH110  Unlike Path's, this never raises.


def _is_due(module: str) -> bool:
    return not is_precompiled(module) and os.access(_marker(module).parent, os.W_OK)


class Precompiler:
    def __init__(self, worker: Worker, modules: Sequence[str]) -> None:
        self._worker, self._compiler = worker, Worker(is_background=True)
        self._due = list(modules)  # The first is being compiled, if there is a job.
        self._job: Job | None = None
        self._in_use: str | None = None
        if modules:
            worker.settings["is_precompiling"] = True

    def start(self, module: str | None = None) -> None:
        """Compile whatever the cache lacks. A `module` goes first, and is warmed up for use."""
        self._in_use = module
        if module:
            self._worker.warm_up(f"{module}:warm_up")
        if module in self._due[1:] and _is_due(module):
            self._due.sort(key=lambda each: each != module)
            self._compiler.close()  # Compiling cannot be cancelled.
            self._job = None
        if not self._job:
            self._start_next()

    def update(self) -> None:
        if not self._job:
            return
        self._compiler.collect()
        if self._compiler.is_busy:
            return
        module = self._due.pop(0)
        if not self._job.error:
            with suppress(OSError):
                _marker(module).touch()
        if is_precompiled(module):
            self._start_next()
        else:
            self.close()  # The worker compiles for itself.
        if module == self._in_use:
            self._worker.warm_up(f"{module}:warm_up")

    def finish(self) -> None:
        """Block until nothing is left to compile. A window never does."""
        if not self._job:
            self._start_next()
        while self._job:
            self._compiler.wait(1)
            self.update()

    def _start_next(self) -> None:
        self._due = [module for module in self._due if _is_due(module)]
        if self._due:
            self._job = Job(f"{self._due[0]}:warm_up")
            self._compiler.submit(self._job)
        else:
            self.close()

    def close(self) -> None:
        self._compiler.close()
        self._due, self._job = [], None
        self._worker.settings.pop("is_precompiling", None)
