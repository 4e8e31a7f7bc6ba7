"""Positions labelled by the teacher, kept in memory and replaced as training goes on."""

from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor

from engine.core.onnx import open_model
from engine.go.ai.features import Floats
from tools.training.games import Wanderer

CAPACITY = 25_000  # For each board size; about 3.5 GB in all.


class Lesson(NamedTuple):
    planes: Tensor
    facts: Tensor
    policy: Tensor
    win: Tensor
    score: Tensor
    ownership: Tensor
    last_layer: Tensor


def inputs_of(positions: list[tuple[Floats, Floats]]) -> tuple[Floats, Floats]:
    planes, facts = zip(*positions, strict=True)
    return np.stack(planes), np.stack(facts)


class Classroom:
    """The lessons of one board size, and the games that they come from."""

    def __init__(self, teacher: Path, games: list[Wanderer], random: np.random.Generator) -> None:
        self._teacher, self._games, self._random = open_model(teacher), games, random
        self._positions = [next(game) for game in games]
        self._lessons: list[Lesson] = []
        self.labelled = 0

    def label_more(self) -> None:
        """Label the current position of every game, and move each one on."""
        planes, facts = inputs_of(self._positions)
        labels = self._teacher.run(None, {"planes": planes, "facts": facts})
        columns = [torch.from_numpy(column) for column in (planes, facts, *labels)]
        for row in zip(*columns, strict=True):
            lesson = Lesson(*(part.half() for part in row))
            if len(self._lessons) < CAPACITY:
                self._lessons.append(lesson)
            else:
                self._lessons[self.labelled % CAPACITY] = lesson
            self.labelled += 1
        self._positions = [game.send(row) for game, row in zip(self._games, labels[0], strict=True)]

    def batch(self, count: int) -> Lesson:
        """Random lessons. They are never mirrored, since the teacher's last layer does not mirror."""
        chosen = [self._lessons[index] for index in self._random.choice(len(self._lessons), count)]
        return Lesson(*(torch.stack(column).float() for column in zip(*chosen, strict=True)))
