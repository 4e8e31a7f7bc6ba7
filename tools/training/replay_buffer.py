"""Positions labelled by the teacher, in a GPU's memory or else on disk for the next run."""

from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor

from engine.go.ai.features import FACTS, PLANES
from engine.go.ai.network import symmetries

PLANE_STEPS = 255  # Planes are kept as bytes, as the shipped network sees them.


class Batch(NamedTuple):
    planes: Tensor
    facts: Tensor
    policy: Tensor
    win: Tensor
    score: Tensor
    ownership: Tensor


class ReplayBuffer:
    """The labelled positions of one board size. Once it is full, new ones replace the oldest."""

    def __init__(self, folder: Path, size: int, capacity: int, device: torch.device) -> None:
        def array(name: str, shape: tuple[int, ...], kind: torch.dtype, on: torch.device) -> Tensor:
            if device.type != "cpu":
                return torch.zeros(shape, dtype=kind, device=on)
            path, length = folder / f"{name}-{size}", int(np.prod(shape))
            return torch.from_file(str(path), shared=True, size=length, dtype=kind).view(shape)

        self.device, self._size, self._capacity = device, size, capacity
        shapes = (size * size, PLANES), (FACTS,), (size * size + 1,), (), (), (size * size,)
        kinds = torch.uint8, *[torch.float16] * 5
        fields = zip(Batch._fields, shapes, kinds, strict=True)
        self._rows = Batch(*(array(n, (capacity, *shape), k, device) for n, shape, k in fields))
        self._counts = array("counts", (2,), torch.int64, torch.device("cpu"))
        with_pass = np.pad(symmetries(size), [(0, 0), (0, 1)], constant_values=size * size)
        self._orders = torch.from_numpy(with_pass).to(device)

    @property
    def labelled(self) -> int:
        return int(self._counts[0])

    @property
    def drawn(self) -> int:
        return int(self._counts[1])

    def add(self, planes: Tensor, *others: Tensor) -> None:
        """Store positions, given as the fields of a `Batch` with the planes in bytes."""
        places = (self.labelled + torch.arange(len(planes), device=self.device)) % self._capacity
        for rows, field in zip(self._rows, (planes.flatten(2).mT, *others), strict=True):
            rows[places] = field.to(rows.dtype)
        self._counts[0] += len(places)

    def draw(self, count: int, kind: torch.dtype = torch.float32) -> Batch:
        """Return random positions, each turned at random, with their planes in that type.

        It leans to the newer ones, which have been seen less.
        """
        ages = torch.rand(count, device=self.device) ** 1.5 * min(self.labelled, self._capacity)
        places = (self.labelled - 1 - ages.long()) % self._capacity
        moves = self._orders[torch.randint(len(self._orders), [count], device=self.device)]
        self._counts[1] += count
        rows, points = self._rows, (places[:, None], moves[:, :-1])
        planes = rows.planes[points].unflatten(1, (self._size, self._size)).permute(0, 3, 1, 2)
        return Batch(
            planes.to(kind) / PLANE_STEPS,
            rows.facts[places].float(),
            rows.policy[places[:, None], moves].float(),
            rows.win[places].float(),
            rows.score[places].float(),
            rows.ownership[points].float(),
        )
