"""Positions labelled by the teacher, kept in memory and replaced as training goes on."""

from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor

from engine.core.onnx import open_model
from engine.go.ai.features import Floats
from engine.go.ai.network import symmetries
from tools.training.games import Moment, Wanderer

CAPACITY = 150_000  # For each board size; about 5 GB in all.
PROFESSIONAL_SHARE = 0.3  # They play better than the teacher, but one move is a noisy label.


class Lesson(NamedTuple):
    planes: Tensor
    facts: Tensor
    policy: Tensor
    win: Tensor
    score: Tensor
    ownership: Tensor


def inputs_of(moments: list[Moment]) -> tuple[Floats, Floats]:
    planes, facts, _ = zip(*moments, strict=True)
    return np.stack(planes), np.stack(facts)


def _heed_professionals(logits: Floats, moments: list[Moment]) -> None:
    for row, moment in zip(logits, moments, strict=True):
        if (choice := moment.professional_choice) is not None:
            odds = PROFESSIONAL_SHARE / (1 - PROFESSIONAL_SHARE)
            row[choice] = np.logaddexp(row[choice], np.logaddexp.reduce(row) + np.log(odds))


def _turned(lesson: Lesson, symmetry: int) -> Lesson:
    order = torch.from_numpy(symmetries(lesson.planes.shape[-1])[symmetry])
    return lesson._replace(
        planes=lesson.planes.flatten(2)[:, :, order].view_as(lesson.planes),
        policy=torch.cat([lesson.policy[:, order], lesson.policy[:, -1:]], 1),
        ownership=lesson.ownership[:, order],
    )


class Classroom:
    """The lessons of one board size, and the games that they come from."""

    def __init__(self, teacher: Path, games: list[Wanderer], random: np.random.Generator) -> None:
        self._teacher, self._games, self._random = open_model(teacher), games, random
        self._positions = [next(game) for game in games]
        self._shelves: list[Tensor] = []  # One for each field of a lesson.
        self.labelled = 0

    def label_more(self) -> None:
        """Label the current position of every game, and move each one on."""
        planes, facts = inputs_of(self._positions)
        labels = self._teacher.run(None, {"planes": planes, "facts": facts})
        _heed_professionals(labels[0], self._positions)
        fields = [torch.from_numpy(field).half() for field in (planes, facts, *labels)]
        self._shelves = self._shelves or [f.new_empty(CAPACITY, *f.shape[1:]) for f in fields]
        places = (self.labelled + torch.arange(len(planes))) % CAPACITY
        for shelf, field in zip(self._shelves, fields, strict=True):
            shelf[places] = field
        self.labelled += len(planes)
        self._positions = [game.send(row) for game, row in zip(self._games, labels[0], strict=True)]

    def batch(self, count: int) -> Lesson:
        """Random lessons, leaning to the newer ones, which have been seen less."""
        ages = (self._random.random(count) ** 1.5 * min(self.labelled, CAPACITY)).astype(int)
        places = (self.labelled - 1 - ages) % CAPACITY
        lesson = Lesson(*(shelf[places].float() for shelf in self._shelves))
        return _turned(lesson, int(self._random.integers(8)))
