"""Train the cat's Go network on one core. Stop it at any time; it resumes from its checkpoint."""

import argparse
import tempfile
import time
from pathlib import Path

import numpy as np
import torch
from tqdm import tqdm

from engine.core.files import write_atomically
from tools.training import games
from tools.training.export import export
from tools.training.lessons import Classroom, inputs_of
from tools.training.teacher import Teacher
from tools.training.trainer import Trainer

ROOT = Path(__file__).parents[2]
BATCH_SIZES = {9: 16, 13: 8, 19: 12}
TIMES_SEEN = 2.5  # A label costs 40% of a lesson learnt from it, so each is used a few times.
HEAD_START = 1500  # Positions of each size labelled before the first step.
SAVE_SECONDS = 300


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="python -m tools.training", description=__doc__)
    parser.add_argument("teacher", type=Path, help="a KataGo network, *.bin.gz")
    parser.add_argument("games", type=Path, help="professional games, one SGF a line, *.xz")
    parser.add_argument("--hours", type=float, default=8, help="CPU hours to reach in all")
    parser.add_argument("--checkpoint", type=Path, default=ROOT / "tools/training/checkpoint.pt")
    parser.add_argument("--network", type=Path, default=ROOT / "data/go.onnx")
    parser.add_argument("--float32", action="store_true", help="for processors without bfloat16")
    return parser.parse_args()


def open_classrooms(teacher_file: Path, games_file: Path, folder: Path) -> dict[int, Classroom]:
    random = np.random.default_rng()
    records = games.read_professional_games(games_file)
    samples = [next(games.professional_moments(records, random)) for _ in range(64)]
    teacher = folder / "teacher.onnx"
    export(Teacher(teacher_file), [inputs_of(samples)], teacher)
    wanderers = {size: [games.self_play(size, random) for _ in range(8)] for size in BATCH_SIZES}
    wanderers[19] += [games.professional_moments(records, random) for _ in range(14)]
    wanderers[19] += [games.professional_endings(records, random) for _ in range(4)]
    return {size: Classroom(teacher, wanderers[size], random) for size in BATCH_SIZES}


def publish(trainer: Trainer, classrooms: dict[int, Classroom], draft: Path, network: Path) -> None:
    trainer.save()
    samples = [classroom.batch(48) for classroom in classrooms.values()]
    export(trainer.averaged, [(s.planes.numpy(), s.facts.numpy()) for s in samples], draft)
    write_atomically(network, draft.read_bytes())


def train(arguments: argparse.Namespace, folder: Path) -> None:
    trainer = Trainer(arguments.checkpoint, torch.float32 if arguments.float32 else torch.bfloat16)
    classrooms = open_classrooms(arguments.teacher, arguments.games, folder)
    first_step, earlier_seconds = trainer.steps, trainer.cpu_seconds
    goal, next_save = round(arguments.hours * 3600), earlier_seconds + SAVE_SECONDS
    smoothed: dict[str, float] = {}
    with tqdm(total=goal, initial=int(earlier_seconds), unit="s", mininterval=10) as progress:
        while trainer.cpu_seconds < goal:
            for size, classroom in classrooms.items():
                seen = (trainer.steps - first_step) * BATCH_SIZES[size]
                while classroom.labelled < max(HEAD_START, seen / TIMES_SEEN + HEAD_START / 2):
                    classroom.label_more()
            batches = [room.batch(BATCH_SIZES[size]) for size, room in classrooms.items()]
            for name, loss in trainer.step(batches, 1 - trainer.cpu_seconds / goal).items():
                smoothed[name] = 0.99 * smoothed.get(name, loss) + 0.01 * loss
            trainer.cpu_seconds = earlier_seconds + time.process_time()
            progress.set_postfix(smoothed, step=trainer.steps, refresh=False)
            progress.update(int(trainer.cpu_seconds) - progress.n)
            if trainer.cpu_seconds >= min(next_save, goal):
                publish(trainer, classrooms, folder / "student.onnx", arguments.network)
                next_save += SAVE_SECONDS


if __name__ == "__main__":
    torch.set_num_threads(1)
    with tempfile.TemporaryDirectory() as scratch:
        train(parse_arguments(), Path(scratch))
