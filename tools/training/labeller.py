"""A process that plays many games at once, whose positions the teacher labels."""

import multiprocessing
from collections.abc import Callable
from contextlib import suppress
from multiprocessing.connection import Connection
from typing import Any

import numpy as np
import torch

from engine.go.ai.features import FACTS, PLANES
from engine.go.ai.katago import inputs as katago
from tools.training.games import PositionSource
from tools.training.replay_buffer import PLANE_STEPS, ReplayBuffer
from tools.training.teacher import Teacher

NewSource = Callable[[np.random.Generator], PositionSource]


def _layout(size: int, count: int) -> np.dtype:
    """Return the type of the memory that the two processes share."""
    return np.dtype(
        [
            ("policy", np.float32, (count, size * size + 1)),
            ("teacher_facts", np.float32, (count, katago.FACTS)),
            ("facts", np.float32, (count, FACTS)),
            ("teacher_planes", np.uint8, (count, katago.PLANES, size, size)),
            ("planes", np.uint8, (count, PLANES, size, size)),
        ]
    )


def _play(new_source: NewSource, memory: Any, layout: np.dtype, pipe: Connection) -> None:
    shared, random = np.frombuffer(memory, layout)[0], np.random.default_rng()
    sources = [new_source(random) for _ in shared["policy"]]
    games = [next(source) for source in sources]
    with suppress(EOFError, ConnectionError):  # Training has ended.
        while True:
            for n, game in enumerate(games):
                shared["teacher_planes"][n], shared["teacher_facts"][n] = game.katago_inputs()
                planes, shared["facts"][n] = game.features()
                shared["planes"][n] = planes * PLANE_STEPS + 0.5
            pipe.send(None)
            pipe.recv()
            games = [s.send(policy) for s, policy in zip(sources, shared["policy"], strict=True)]


class Labeller:
    """Labels one position from each of `count` games at a time."""

    def __init__(self, new_source: NewSource, size: int, count: int) -> None:
        layout = _layout(size, count)
        memory = multiprocessing.RawArray("B", layout.itemsize)
        self._shared = np.frombuffer(memory, layout)[0]
        # A forked process would hold our end of the pipe too, and outlive us.
        context = multiprocessing.get_context("spawn")
        self._pipe, theirs = context.Pipe()
        context.Process(
            target=_play, args=(new_source, memory, layout, theirs), daemon=True
        ).start()

    @property
    def is_ready(self) -> bool:
        return self._pipe.poll()

    def label_into(self, buffer: ReplayBuffer, teacher: Teacher) -> None:
        """Wait for the positions, store them with their labels, and let the games go on."""
        self._pipe.recv()
        names = "teacher_planes", "teacher_facts", "planes", "facts"
        inputs = [torch.from_numpy(self._shared[name]).to(buffer.device) for name in names]
        labels = teacher(*inputs[:2])
        buffer.add(*inputs[2:], *labels)
        self._shared["policy"][:] = labels[0].cpu().numpy()
        self._pipe.send(None)
