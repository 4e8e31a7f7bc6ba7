"""Train the cat's Go network on one core. Stop it at any time; it resumes from its checkpoint."""

import argparse
import tempfile
import time
from pathlib import Path

import numpy as np
import torch
from tqdm import tqdm

from engine.go.ai.katago.model import read_model
from tools.training import games
from tools.training.export import export
from tools.training.losses import losses, total
from tools.training.replay_buffer import Labeller, ReplayBuffer
from tools.training.student import OUTPUTS, Student
from tools.training.trainer import Trainer

ROOT = Path(__file__).parents[2]
BATCH_SIZES = {9: 16, 13: 8, 19: 12}
TIMES_SEEN = 5  # Labelling a position costs more than learning from it, so each is used again.
HEAD_START = 3000  # Positions of each size labelled before the first step.
SAVE_SECONDS = 300


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="python -m tools.training", description=__doc__)
    parser.add_argument("teacher", type=Path, help="a KataGo network, *.bin.gz")
    parser.add_argument("games", type=Path, help="professional games, one SGF a line, *.xz")
    parser.add_argument("--hours", type=float, default=20, help="CPU hours to reach in all")
    parser.add_argument("--checkpoint", type=Path, default=ROOT / "tools/training/checkpoint.pt")
    parser.add_argument("--network", type=Path, default=ROOT / "build/go.onnx")
    parser.add_argument("--labels", type=Path, default=ROOT / "build/labels", help="kept for reuse")
    parser.add_argument("--float32", action="store_true", help="for processors without bfloat16")
    return parser.parse_args()


def open_labellers(arguments: argparse.Namespace, folder: Path) -> dict[int, Labeller]:
    random, records = np.random.default_rng(), games.read_professional_games(arguments.games)
    teacher = folder / "teacher.onnx"
    teacher.write_bytes(read_model(arguments.teacher).SerializeToString())
    sources = {size: [games.self_play(size, random) for _ in range(8)] for size in BATCH_SIZES}
    sources[19] += [games.professional_moments(records, random) for _ in range(18)]
    sources[19] += [games.professional_endings(records, random) for _ in range(3)]
    return {size: Labeller(teacher, sources[size]) for size in BATCH_SIZES}


def publish(trainer: Trainer, buffers: dict[int, ReplayBuffer], network: Path) -> None:
    trainer.save()
    samples = [buffer.draw(48) for buffer in buffers.values()]
    export(
        trainer.averaged, OUTPUTS, [(s.planes.numpy(), s.facts.numpy()) for s in samples], network
    )


def train(arguments: argparse.Namespace, folder: Path) -> None:
    student, trunk_type = Student(), torch.float32 if arguments.float32 else torch.bfloat16
    trainer = Trainer(arguments.checkpoint, student)
    labellers, random = open_labellers(arguments, folder), np.random.default_rng()
    arguments.labels.mkdir(parents=True, exist_ok=True)
    buffers = {size: ReplayBuffer(arguments.labels, size, random) for size in BATCH_SIZES}
    earlier_seconds = trainer.cpu_seconds
    goal, next_save = round(arguments.hours * 3600), earlier_seconds + SAVE_SECONDS
    smoothed: dict[str, float] = {}
    with tqdm(total=goal, initial=int(earlier_seconds), unit="s", mininterval=10) as progress:
        while trainer.cpu_seconds < goal:
            for size, buffer in buffers.items():
                while buffer.labelled < HEAD_START + buffer.drawn / TIMES_SEEN:
                    labellers[size].label_into(buffer)
            batches = [buffer.draw(BATCH_SIZES[size]) for size, buffer in buffers.items()]
            parts = [losses(student, batch, trunk_type) for batch in batches]
            trainer.step(map(total, parts, batches), 1 - trainer.cpu_seconds / goal)
            for name, loss in parts[-1].items():
                smoothed[name] = 0.99 * smoothed.get(name, loss.item()) + 0.01 * loss.item()
            trainer.cpu_seconds = earlier_seconds + time.process_time()
            progress.set_postfix(smoothed, step=trainer.steps, refresh=False)
            progress.update(int(trainer.cpu_seconds) - progress.n)
            if trainer.cpu_seconds >= min(next_save, goal):
                publish(trainer, buffers, arguments.network)
                next_save += SAVE_SECONDS


if __name__ == "__main__":
    torch.set_num_threads(1)
    with tempfile.TemporaryDirectory() as scratch:
        train(parse_arguments(), Path(scratch))
