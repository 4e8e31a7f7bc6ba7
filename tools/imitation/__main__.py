"""Train the network that plays like people, on one core. It resumes from its checkpoint."""

import argparse
import time
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional
from tqdm import tqdm

from engine.go.ai.features import Floats
from engine.go.ai.imitation import rank_terms
from engine.go.ai.network import symmetries, turned
from engine.go.board import PASS
from tools.imitation.amateurs import POINTS, SIZE, Side, read_sides
from tools.imitation.model import Imitator
from tools.training.export import export
from tools.training.games import Game
from tools.training.student import Shape, Student, dead_units
from tools.training.trainer import Trainer

TOOLS = Path(__file__).parents[1]
BATCH_SIZE, SHUFFLED_BATCHES = 96, 32
SHARE_OF_MOVES = 0.4  # Of a game that is drawn, since its positions are much alike.
EVENING_OUT = 0.7  # At 1, every rank would be drawn equally, and the rare ones learnt by heart.
DEAD_UNIT_WEIGHT = 0.1
SAVE_SECONDS = 120
PLACES = {point: place for place, point in enumerate(POINTS.values())}


class Batch(NamedTuple):
    planes: Tensor
    facts: Tensor
    terms: Tensor
    moves: Tensor


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="python -m tools.imitation", description=__doc__)
    parser.add_argument("games", type=Path, help="ranked 9x9 games, one SGF a line, *.xz")
    parser.add_argument("--minutes", type=float, default=30, help="CPU minutes to reach in all")
    parser.add_argument("--checkpoint", type=Path, default=TOOLS / "imitation/checkpoint.pt")
    parser.add_argument("--network", type=Path, default=TOOLS.parent / "build/go_people.onnx")
    parser.add_argument("--float32", action="store_true", help="for processors without bfloat16")
    return parser.parse_args()


def examples(side: Side, random: np.random.Generator) -> Iterator[tuple[Floats, Floats, int, int]]:
    """Yield the inputs, the rank and the move's place for some of a person's moves."""
    game = Game(SIZE, side.setup.komi + 0.5 * (side.setup.rules == "japanese"))
    for move in side.moves:
        if game.turn == side.color and move != PASS and random.random() < SHARE_OF_MOVES:
            (planes, facts), order = game.features(), random.choice(symmetries(SIZE))
            yield turned(planes, order), facts, side.rank, order.tolist().index(PLACES[move])
        if not game.play(move):
            return


def batches(sides: list[Side], random: np.random.Generator) -> Iterator[Batch]:
    _, kinds, counts = np.unique([s.rank for s in sides], return_inverse=True, return_counts=True)
    bounds = np.cumsum(counts[kinds] ** -EVENING_OUT)
    while True:
        drawn: list[tuple[Floats, Floats, int, int]] = []
        while len(drawn) < BATCH_SIZE * SHUFFLED_BATCHES:
            drawn += examples(sides[bounds.searchsorted(random.uniform(0, bounds[-1]))], random)
        planes, facts, ranks, moves = map(np.array, zip(*drawn, strict=True))
        fields = planes, facts, rank_terms(ranks), moves
        for rows in random.permutation(BATCH_SIZE * SHUFFLED_BATCHES).reshape(-1, BATCH_SIZE):
            yield Batch(*(torch.from_numpy(field[rows]) for field in fields))


def surprise(imitator: Imitator, batch: Batch, trunk_type: torch.dtype) -> Tensor:
    maps = imitator(batch.planes.to(trunk_type), batch.facts)
    return functional.cross_entropy((batch.terms[:, :, None] * maps).sum(1), batch.moves)


def frozen_student(checkpoint: Path) -> Student:
    """Return the student that a checkpoint's weights fit, or for a new one the cat's network."""
    if checkpoint.exists():
        return Student(Shape(*torch.load(checkpoint)["shape"]))
    saved = torch.load(TOOLS / "training/checkpoint.pt")
    student = Student(Shape(*saved["shape"]))
    student.load_state_dict(saved["weights"])
    return student


def train(arguments: argparse.Namespace) -> None:
    imitator = Imitator(frozen_student(arguments.checkpoint))
    trainer = Trainer(arguments.checkpoint, imitator)
    trunk_type = torch.float32 if arguments.float32 else torch.bfloat16
    source = batches(read_sides(arguments.games, "learning"), np.random.default_rng())
    earlier_seconds, goal = trainer.seconds, round(arguments.minutes * 60)
    next_save, smoothed = earlier_seconds + SAVE_SECONDS, 2.0
    with tqdm(total=goal, initial=int(earlier_seconds), unit="s", mininterval=10) as progress:
        while trainer.seconds < goal:
            loss = surprise(imitator, batch := next(source), trunk_type)
            trainer.schedule(1 - trainer.seconds / goal)
            trainer.learn(loss + DEAD_UNIT_WEIGHT * dead_units(imitator))
            smoothed += 0.01 * (loss.item() - smoothed)
            trainer.seconds = earlier_seconds + time.process_time()
            progress.set_postfix(loss=smoothed, step=trainer.steps, refresh=False)
            progress.update(int(trainer.seconds) - progress.n)
            if trainer.seconds >= min(next_save, goal):
                trainer.save()
                samples = [(batch.planes.numpy(), batch.facts.numpy())]
                export(trainer.averaged, ["maps"], samples, arguments.network)
                next_save += SAVE_SECONDS


if __name__ == "__main__":
    torch.set_num_threads(1)
    train(parse_arguments())
