"""Rules are written once: plain Python at the table, compiled in the thinking process.

Numba is imported only by `compiled`, so the window pays neither its start-up nor its memory.
"""

import re
import shutil
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache, wraps
from pathlib import Path
from typing import Any, ParamSpec, TypeVar

from engine.core.files import cache_folder

P = ParamSpec("P")
R = TypeVar("R")

_IMPORT = re.compile(r"^from (engine[\w.]*) import (\([^)]*|.*)", re.MULTILINE)
on_compiling: list[Callable[[bool], None]] = []  # Each is told when it begins and ends.
_jitable: list[Callable[..., Any]] = []


@contextmanager
def compiling() -> Iterator[None]:
    """Announce a delay that no game clock should be charged for."""
    try:
        for listener in on_compiling:
            listener(True)
        yield
    finally:
        for listener in on_compiling:
            listener(False)


def jitable(function: Callable[P, R]) -> Callable[P, R]:
    """Let compiled code call `function`, which stays ordinary Python for everyone else."""
    _jitable.append(function)
    return function


@cache
def _register(function: Callable[..., Any]) -> None:
    from numba.extending import register_jitable

    register_jitable(function)


def _cache_folder(function: Callable[..., Any]) -> Path:
    """Return a cache folder named after all the sources, since Numba misses edits to a callee."""
    root, sources, unread = Path(__file__).parents[2], set[Path](), [function.__module__]
    while unread:
        source = root / f"{unread.pop().replace('.', '/')}.py"
        if source not in sources and source.exists():
            sources.add(source)
            for package, names in _IMPORT.findall(source.read_text("utf-8")):
                unread += [package, *(f"{package}.{name}" for name in re.findall(r"\w+", names))]
    return cache_folder("compiled", sources)


def compiled(function: Callable[P, R], allocates: bool = True) -> Callable[P, R]:
    """Return `function` as machine code that releases the GIL, built on its first call.

    Code that never `allocates` an array is built without reference counting and with its callees
    inlined. The inlining alone gives the Khet search 12% more nodes a second.
    """
    machine_code: Callable[P, R] | None = None

    @wraps(function)
    def call(*args: P.args, **kwargs: P.kwargs) -> R:
        nonlocal machine_code
        if machine_code is None:
            machine_code = _build(function, args, allocates)
        return machine_code(*args, **kwargs)

    return call


@compiling()
def _build(function: Callable[P, R], args: tuple[object, ...], allocates: bool) -> Callable[P, R]:
    import numba

    for callee in _jitable:
        _register(callee)
    folder = _cache_folder(function)
    numba.config.CACHE_DIR = str(folder)  # type: ignore[attr-defined]
    signature = tuple(numba.typeof(arg) for arg in args)
    # `_nrt` is private to Numba, which is why requirements.txt bounds its version.
    options: dict[str, Any] = {"nogil": True, "_nrt": allocates, "forceinline": not allocates}
    machine_code: Callable[P, R]
    try:
        machine_code = numba.njit(signature, cache=True, **options)(function)
    except Exception:  # A damaged or unwritable cache can raise anything that pickle can.
        shutil.rmtree(folder, ignore_errors=True)
        machine_code = numba.njit(signature, **options)(function)
    return machine_code
