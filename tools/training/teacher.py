"""Reads a KataGo network of format version 8, and dresses it to take our own features.

The format is whitespace-separated text in which each array is `@BIN@` and then float32 bytes.
"""

import gzip
import io
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn

from engine.go.ai import features as ours

# For each of KataGo's 22 planes, which of ours stands in; it also wants the ladders of the
# two positions before this one, and gets today's. Planes left out stay zero.
PLANE_SOURCES = {
    **{plane: plane for plane in range(ours.KO + 1)},
    **{9 + age: ours.LAST_MOVE + age for age in range(ours.HISTORY)},
    **dict.fromkeys((14, 15, 16), ours.IN_LADDER),
    17: ours.LADDER_START,
    18: ours.OWN_AREA,
    19: ours.ENEMY_AREA,
}
FACT_SOURCES = {
    **{age: ours.JUST_PASSED + age for age in range(ours.HISTORY)},
    5: ours.OWN_KOMI,
    14: ours.JUST_PASSED,
}
SUPERKO_FACTS = {6: 1.0, 7: 0.5}


class Reader:
    def __init__(self, path: Path) -> None:
        self._stream = io.BytesIO(gzip.decompress(path.read_bytes()))

    def word(self) -> str:
        return self._stream.readline().decode().strip() or self.word()

    def skip(self, words: int) -> None:
        for _ in range(words):
            self.word()

    def _header(self, numbers: int) -> list[int]:
        self.skip(1)
        return [int(self.word()) for _ in range(numbers)]

    def _array(self, *shape: int) -> Tensor:
        while self._stream.read(1) != b"@":
            pass
        self._stream.read(len(b"BIN@"))
        values = np.frombuffer(self._stream.read(4 * int(np.prod(shape))), "<f4")
        return torch.tensor(values).reshape(shape)

    def convolution(self) -> nn.Conv2d:
        height, width, inputs, outputs, _, _ = self._header(6)
        layer = nn.Conv2d(inputs, outputs, height, padding=height // 2, bias=False)
        layer.weight.data = self._array(height, width, inputs, outputs).permute(3, 2, 0, 1)
        return layer

    def matrix(self, *, with_bias: bool = False) -> nn.Linear:
        inputs, outputs = self._header(2)
        layer = nn.Linear(inputs, outputs, bias=with_bias)
        layer.weight.data = self._array(inputs, outputs).T
        if with_bias:
            layer.bias.data = self._array(*self._header(1))
        return layer

    def activation(self) -> nn.Sequential:
        """A norm and the ReLU that follows it."""
        (channels,) = self._header(1)
        norm = nn.BatchNorm2d(channels, eps=float(self.word()))
        has_scale, has_bias = int(self.word()), int(self.word())
        norm.running_mean, norm.running_var = self._array(channels), self._array(channels)
        if has_scale:
            norm.weight.data = self._array(channels)
        if has_bias:
            norm.bias.data = self._array(channels)
        self.skip(1)
        return nn.Sequential(norm, nn.ReLU())


def pool(planes: Tensor, size: Tensor) -> Tensor:
    mean = planes.mean((2, 3))
    return torch.cat([mean, mean * size, planes.amax((2, 3))], 1)


class Block(nn.Module):
    def __init__(self, reader: Reader) -> None:
        super().__init__()
        self.is_pooled = reader.word() == "gpool_block"
        reader.skip(1)
        self.entry, self.first = reader.activation(), reader.convolution()
        if self.is_pooled:
            self.to_pool = nn.Sequential(reader.convolution(), reader.activation())
            self.from_pool = reader.matrix()
        self.second = nn.Sequential(reader.activation(), reader.convolution())

    def forward(self, trunk: Tensor, size: Tensor) -> Tensor:
        entry = self.entry(trunk)
        inner = self.first(entry)
        if self.is_pooled:
            inner = inner + self.from_pool(pool(self.to_pool(entry), size))[:, :, None, None]
        return trunk + self.second(inner)


def _rewired(weight: Tensor, sources: dict[int, int], inputs: int) -> Tensor:
    rewired = weight.new_zeros(weight.shape[0], inputs, *weight.shape[2:])
    for theirs, source in sources.items():
        rewired[:, source] += weight[:, theirs]
    return rewired


class Teacher(nn.Module):
    """Takes and returns what `Student` does."""

    def __init__(self, path: Path) -> None:
        super().__init__()
        reader = Reader(path)
        reader.skip(5)
        blocks = int(reader.word())
        reader.skip(5)
        self.stem, self.from_facts = reader.convolution(), reader.matrix()
        self.stem.weight.data = _rewired(self.stem.weight.data, PLANE_SOURCES, ours.PLANES)
        weight = self.from_facts.weight.data
        superko = torch.stack([weight[:, fact] * value for fact, value in SUPERKO_FACTS.items()])
        self.from_facts.bias = nn.Parameter(superko.sum(0))
        self.from_facts.weight.data = _rewired(weight, FACT_SOURCES, ours.FACTS)
        self.blocks = nn.ModuleList(Block(reader) for _ in range(blocks))
        self.last = reader.activation()

        reader.skip(1)
        self.policy_local = reader.convolution()
        self.policy_global = nn.Sequential(reader.convolution(), reader.activation())
        self.policy_bias = reader.matrix()
        self.policy = nn.Sequential(reader.activation(), reader.convolution())
        self.passing = reader.matrix()

        reader.skip(1)
        self.value_local = nn.Sequential(reader.convolution(), reader.activation())
        self.value_hidden = reader.matrix(with_bias=True)
        reader.skip(1)
        self.outcome, self.score = reader.matrix(with_bias=True), reader.matrix(with_bias=True)
        self.ownership = reader.convolution()
        self.eval()

    def forward(self, planes: Tensor, facts: Tensor) -> tuple[Tensor, ...]:
        size = facts[:, ours.BOARD_SIZE, None]
        trunk = self.stem(planes) + self.from_facts(facts)[:, :, None, None]
        for block in self.blocks:
            trunk = block(trunk, size)
        trunk = self.last(trunk)

        pooled = pool(self.policy_global(trunk), size)
        points = self.policy(self.policy_local(trunk) + self.policy_bias(pooled)[:, :, None, None])
        policy = torch.cat([points.flatten(1), self.passing(pooled)], 1)

        local = self.value_local(trunk)
        mean = local.mean((2, 3))
        summary = torch.cat([mean, mean * size, mean * (size * size - 0.1)], 1)
        hidden = self.value_hidden(summary).relu()
        outcome = self.outcome(hidden)
        ownership = self.ownership(local).flatten(1).tanh()
        return policy, outcome[:, 0] - outcome[:, 1], self.score(hidden)[:, 0], ownership
