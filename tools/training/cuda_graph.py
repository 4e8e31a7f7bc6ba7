"""Replays a training step on a GPU, where starting its many small kernels would take most of it."""

from collections.abc import Callable

import torch
from torch import Tensor

from tools.training.replay_buffer import Batch

Step = Callable[[Batch], dict[str, Tensor]]
REHEARSALS = 3  # Compiling, tuning and first allocations cannot be recorded.


class CudaGraphStep:
    """A step that is recorded as a CUDA graph, once for each shape of batch."""

    def __init__(self, step: Step) -> None:
        self._step, self._stream = step, torch.cuda.Stream()
        self._graphs: dict[torch.Size, tuple[torch.cuda.CUDAGraph, Batch, dict[str, Tensor]]] = {}

    def __call__(self, batch: Batch) -> dict[str, Tensor]:
        if batch.planes.shape not in self._graphs:
            self._record(batch)
        graph, inputs, outputs = self._graphs[batch.planes.shape]
        for place, field in zip(inputs, batch, strict=True):
            place.copy_(field)
        graph.replay()
        return outputs

    def _record(self, batch: Batch) -> None:
        torch.cuda.synchronize()
        with torch.cuda.stream(self._stream):
            for _ in range(REHEARSALS):
                self._step(batch)
        with torch.cuda.graph(graph := torch.cuda.CUDAGraph(), stream=self._stream):
            self._graphs[batch.planes.shape] = graph, batch, self._step(batch)
