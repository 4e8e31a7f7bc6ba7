"""Rules are written once: plain Python at the table, compiled in the thinking process.

Numba is imported only by `compiled`, so the window pays neither its start-up nor its memory.
precompiler.py tells how a first game gets by until there is machine code.
"""

import re
import shutil
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache, wraps
from pathlib import Path
from typing import Any, ParamSpec, TypeVar

from engine.core.files import cache_folder

P = ParamSpec("P")
R = TypeVar("R")

_ROOT = Path(__file__).parents[2]
_IMPORT = re.compile(r"^from (engine[\w.]*) import (\([^)]*|.*)", re.MULTILINE)
on_compiling: list[Callable[[bool], None]] = []  # Each is told when it begins and ends.
_jitable: list[Callable[..., Any]] = []
_delays: list[float] = []  # The seconds that each function took to compile or load.
_interprets = ContextVar("interprets", default=False)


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


def thinking_time() -> float:
    """Return the seconds on a clock that stands still while machine code is made or loaded."""
    return time.perf_counter() - sum(_delays)


@contextmanager
def interpreting(is_wanted: bool) -> Iterator[None]:
    """If wanted, have `compiled` functions that lack machine code run as the Python they are."""
    token = _interprets.set(is_wanted)
    try:
        yield
    finally:
        _interprets.reset(token)


def jitable(function: Callable[P, R]) -> Callable[P, R]:
    """Let compiled code call `function`, which stays ordinary Python for everyone else."""
    _jitable.append(function)
    return function


@cache
def _register(function: Callable[..., Any]) -> None:
    from numba.extending import register_jitable

    register_jitable(function)


@cache
def _imported_by(module: str) -> list[str] | None:
    """Return the names that a module imports, as if each were a module, or None if it is none."""
    if not (source := _source_of(module)).exists():
        return None
    imports = _IMPORT.findall(source.read_text("utf-8"))
    names = [f"{package}.{name}" for package, text in imports for name in re.findall(r"\w+", text)]
    return [package for package, _text in imports] + names


def _source_of(module: str) -> Path:
    return _ROOT / f"{module.replace('.', '/')}.py"


def cache_folder_of(module: str) -> Path:
    """Return a cache folder named after all the sources, since Numba misses edits to a callee."""
    modules, unread = set[str](), [module]
    while unread:
        if (name := unread.pop()) not in modules and (imported := _imported_by(name)) is not None:
            modules.add(name)
            unread += imported
    return cache_folder("compiled", map(_source_of, modules))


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
            if _interprets.get():
                return function(*args, **kwargs)
            started = time.perf_counter()
            machine_code = _build(function, args, allocates)
            _delays.append(time.perf_counter() - started)
        return machine_code(*args, **kwargs)

    return call


@compiling()
def _build(function: Callable[P, R], args: tuple[object, ...], allocates: bool) -> Callable[P, R]:
    import numba

    for callee in _jitable:
        _register(callee)
    folder = cache_folder_of(function.__module__)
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
