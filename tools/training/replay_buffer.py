"""Positions labelled by the teacher. They are kept on disk, since labels are the dear part."""

from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor

from engine.core.onnx import open_model
from engine.go.ai.features import FACTS, PLANES
from engine.go.ai.network import symmetries
from tools.training.games import PositionSource

CAPACITY = 300_000  # For each board size; about 10 GB in all, once full.


class Batch(NamedTuple):
    planes: Tensor
    facts: Tensor
    policy: Tensor
    win: Tensor
    score: Tensor
    ownership: Tensor


def _turned(batch: Batch, symmetry: int) -> Batch:
    order = torch.from_numpy(symmetries(batch.planes.shape[-1])[symmetry])
    return batch._replace(
        planes=batch.planes.flatten(2)[:, :, order].view_as(batch.planes),
        policy=torch.cat([batch.policy[:, order], batch.policy[:, -1:]], 1),
        ownership=batch.ownership[:, order],
    )


def _open_array(path: Path, kind: np.dtype, length: int) -> np.memmap:
    mode = "r+" if path.exists() else "w+"
    return np.lib.format.open_memmap(path, mode, kind, (length,))


class ReplayBuffer:
    """The labelled positions of one board size. Once it is full, new ones replace the oldest."""

    def __init__(self, folder: Path, size: int, random: np.random.Generator) -> None:
        shapes = (PLANES, size, size), (FACTS,), (size * size + 1,), (), (), (size * size,)
        fields = zip(Batch._fields, shapes, strict=True)
        row = np.dtype([(name, np.float16, shape) for name, shape in fields])
        self._rows = _open_array(folder / f"positions-{size}.npy", row, CAPACITY)
        self._counts = _open_array(folder / f"counts-{size}.npy", np.dtype(np.int64), 2)
        self._random = random

    @property
    def labelled(self) -> int:
        return int(self._counts[0])

    @property
    def drawn(self) -> int:
        return int(self._counts[1])

    def add(self, *fields: np.ndarray) -> None:
        """Store positions, given as the arrays of a `Batch`."""
        places = (self.labelled + np.arange(len(fields[0]))) % CAPACITY
        for name, field in zip(Batch._fields, fields, strict=True):
            self._rows[name][places] = field
        self._counts[0] += len(places)

    def draw(self, count: int) -> Batch:
        """Return random positions, leaning to the newer ones, which have been seen less."""
        ages = (self._random.random(count) ** 1.5 * min(self.labelled, CAPACITY)).astype(int)
        rows = self._rows[(self.labelled - 1 - ages) % CAPACITY]
        self._counts[1] += count
        batch = Batch(*(torch.from_numpy(rows[name].astype(np.float32)) for name in Batch._fields))
        return _turned(batch, int(self._random.integers(8)))


class Labeller:
    """Has the teacher label several games of one board size, a position of each at a time."""

    def __init__(self, teacher: Path, sources: list[PositionSource]) -> None:
        self._teacher, self._sources = open_model(teacher), sources
        self._games = [next(source) for source in sources]

    def label_into(self, buffer: ReplayBuffer) -> None:
        planes, facts = zip(*(game.katago_inputs() for game in self._games), strict=True)
        labels = self._teacher.run(None, {"planes": np.stack(planes), "facts": np.stack(facts)})
        planes, facts = zip(*(game.features() for game in self._games), strict=True)
        buffer.add(np.stack(planes), np.stack(facts), *labels)
        policies = zip(self._sources, labels[0], strict=True)
        self._games = [source.send(policy) for source, policy in policies]
