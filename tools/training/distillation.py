"""A teacher, the games that it labels, and the steps in which students learn from them."""

import argparse
import time
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from itertools import cycle
from pathlib import Path

import torch
from torch import Tensor
from tqdm import tqdm

from tools.imitation.amateurs import read_sides
from tools.training import games
from tools.training.cuda_graph import CudaGraphStep, Step
from tools.training.export import export
from tools.training.labeller import Labeller
from tools.training.losses import losses, total
from tools.training.replay_buffer import Batch, ReplayBuffer
from tools.training.student import OUTPUTS
from tools.training.teacher import open_teacher
from tools.training.trainer import Trainer

BUILD = Path(__file__).parents[2] / "build"
STEP_SIZES = (19, 9, 19, 13, 19, 19, 9, 19)  # Each step learns from one board size.
HEAD_START = 30  # Batches of each size that are labelled before the first step.
SAVE_SECONDS, REPORT_STEPS = 120, 199


@dataclass(frozen=True)
class Workload:
    """How much is done at once, for each board size."""

    batches: dict[int, int]
    processes: dict[int, int]
    games: dict[int, int]  # In each process.
    capacities: dict[int, int]
    times_seen: int  # Labelling a position costs more than learning from it.


WORKLOADS = {
    "cpu": Workload(  # For one core, and 5 GB of disk.
        batches={9: 64, 13: 36, 19: 20},
        processes={9: 1, 13: 1, 19: 1},
        games={9: 32, 13: 16, 19: 32},
        capacities={9: 300_000, 13: 200_000, 19: 300_000},
        times_seen=5,
    ),
    "cuda": Workload(  # For 16 cores, and 45 GB of the GPU's memory.
        batches={9: 2048, 13: 1024, 19: 768},
        processes={9: 3, 13: 2, 19: 10},
        games={9: 1024, 13: 512, 19: 512},
        capacities={9: 2_000_000, 13: 1_000_000, 19: 3_500_000},
        times_seen=14,
    ),
}


def add_sources(parser: argparse.ArgumentParser) -> None:
    """Add the arguments that a `Distillation` reads."""
    parser.add_argument("teacher", type=Path, help="a KataGo network, *.bin.gz")
    parser.add_argument("games", type=Path, help="professional games, one SGF a line, *.xz")
    parser.add_argument("amateur_games", type=Path, help="9x9 games, likewise")
    parser.add_argument("--device", choices=WORKLOADS, default="cpu")
    parser.add_argument("--labels", type=Path, default=BUILD / "labels", help="kept for reuse")
    parser.add_argument("--float32", action="store_true", help="for processors without bfloat16")
    parser.add_argument("--compile", action="store_true", help="slower to start, faster after")


class Distillation:
    def __init__(self, arguments: argparse.Namespace) -> None:
        torch.set_num_threads(1)
        torch.backends.cudnn.benchmark = True
        self.device, self._workload = torch.device(arguments.device), WORKLOADS[arguments.device]
        self._kind = torch.float32 if arguments.float32 else torch.bfloat16
        self._losses = torch.compile(losses, dynamic=False, disable=not arguments.compile)
        records = {
            19: games.read_professional_games(arguments.games),
            9: [side.moves for side in read_sides(arguments.amateur_games, "learning")],
        }
        self._labellers = {
            size: [
                Labeller(partial(games.any_source, size, records.get(size, [])), size, count)
                for _ in range(self._workload.processes[size])
            ]
            for size, count in self._workload.games.items()
        }
        self._teacher = open_teacher(arguments.teacher, self.device)
        arguments.labels.mkdir(parents=True, exist_ok=True)
        self._buffers = {
            size: ReplayBuffer(arguments.labels, size, capacity, self.device)
            for size, capacity in self._workload.capacities.items()
        }
        for size, buffer in self._buffers.items():
            labellers = cycle(self._labellers[size])
            while buffer.labelled < HEAD_START * self._workload.batches[size]:
                next(labellers).label_into(buffer, self._teacher)

    def _label(self, size: int) -> None:
        """Label what is wanted and ready. Learning never waits for the games."""
        buffer, workload = self._buffers[size], self._workload
        wanted = HEAD_START * workload.batches[size] + buffer.drawn / workload.times_seen
        for labeller in self._labellers[size]:
            if buffer.labelled < wanted and labeller.is_ready:
                labeller.label_into(buffer, self._teacher)

    def _step_of(self, trainer: Trainer) -> Step:
        def step(batch: Batch) -> dict[str, Tensor]:
            trainer.learn(total(parts := self._losses(trainer.student, batch)))
            return parts

        return step if self.device.type == "cpu" else CudaGraphStep(step)

    def teach(self, trainers: Sequence[Trainer], seconds: float) -> None:
        """Give the students a step each in turn, until each has trained for so long in all."""
        steps = [self._step_of(trainer) for trainer in trainers]
        began = time.monotonic() - trainers[0].seconds
        next_save = trainers[0].seconds + SAVE_SECONDS
        with tqdm(total=round(seconds), initial=int(trainers[0].seconds), mininterval=10) as bar:
            for size in cycle(STEP_SIZES):
                if (elapsed := time.monotonic() - began) >= min(next_save, seconds):
                    for trainer in trainers:
                        trainer.save()
                    next_save += SAVE_SECONDS
                if elapsed >= seconds:
                    return
                for trainer, step in zip(trainers, steps, strict=True):
                    self._label(size)
                    trainer.schedule(1 - elapsed / seconds)
                    parts = step(self._buffers[size].draw(self._workload.batches[size], self._kind))
                    trainer.seconds = elapsed
                if size == 19 and trainer.steps % REPORT_STEPS == 0:
                    shown = {name: loss.item() for name, loss in parts.items()}
                    labelled = sum(buffer.labelled for buffer in self._buffers.values())
                    bar.set_postfix(shown, steps=trainer.steps, labelled=labelled, refresh=False)
                    bar.update(int(elapsed) - bar.n)

    def export(self, trainer: Trainer, path: Path) -> None:
        samples = [buffer.draw(64) for buffer in self._buffers.values()]
        inputs = [(s.planes.contiguous().cpu().numpy(), s.facts.cpu().numpy()) for s in samples]
        export(trainer.averaged.cpu(), OUTPUTS, inputs, path)
