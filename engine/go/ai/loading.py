"""Opens the built-in network, or one of KataGo's, which is converted on its first use."""

import os
from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache

from engine.core.files import write_atomically
from engine.core.translation import _
from engine.core.worker import Stop
from engine.go.ai.katago.inputs import inputs_for_katago
from engine.go.ai.network import Evaluator
from engine.go.ai.network_files import BUILT_IN, BadNetwork, NetworkFile

MOST_THREADS = 8
BUILT_IN_THREADS = 2  # It is too small for more.
LARGE_BYTES = 8_000_000  # Of eight-bit weights. One look by such a network takes 0.1 s or more.


def spare_cores() -> int:
    """Return how many cores this process may think on, with one left for a window."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(max((cores or 1) - 1, 1), MOST_THREADS)


@lru_cache(2)  # The player's own, and the built-in one that the ranks use.
def open_network(file: NetworkFile | None = None, threads: int | None = None) -> Evaluator:
    """Return the file's evaluator, or with none the built-in one, or raise BadNetwork."""
    if file is None:
        return Evaluator(BUILT_IN, threads=threads or min(spare_cores(), BUILT_IN_THREADS))
    with suppress(Exception):  # Not yet converted, or damaged. ONNX Runtime's errors share no base.
        return _open_converted(file, threads)
    convert(file)
    return _open_converted(file, threads)


def _open_converted(file: NetworkFile, threads: int | None) -> Evaluator:
    views = 1 if file.converted.stat().st_size > LARGE_BYTES else 2
    return Evaluator(file.converted, inputs_for_katago, threads or spare_cores(), views)


def prepare(file: NetworkFile, *, stop: Stop, report: Callable[[float], None]) -> str:
    """Convert a network, as a job. Return why it will not do, or "" if it will."""

    def go_on(share: float) -> None:
        if stop[0]:
            raise BadNetwork
        report(share)

    try:
        convert(file, go_on)
    except BadNetwork as error:
        return str(error)
    return ""


def convert(file: NetworkFile, report: Callable[[float], None] = lambda share: None) -> None:
    """Put the network in the cache, or raise BadNetwork. `report` may raise, to give up."""
    from engine.go.ai.katago.model import read_model  # Here, since only this needs `onnx`.

    model = read_model(file.source, report).SerializeToString()
    try:
        write_atomically(file.converted, model)
    except OSError as error:
        text = _("it cannot be kept in {path}: {cause}")
        raise BadNetwork(text.format(path=file.converted.parent, cause=error.strerror)) from error
