"""The network that predicts a person's move from their rank."""

from collections.abc import Callable
from pathlib import Path

import numpy as np
from numpy.typing import ArrayLike

import data
from engine.core.onnx import open_model
from engine.go.ai.features import Floats
from engine.go.ai.komi import with_familiar_komi
from engine.go.ai.situation import Situation, situation_of
from engine.go.board import AREA, all_points
from engine.go.position import Position
from engine.go.ranks import RANKS

FILE = data.FOLDER / "go_people.onnx"
TERMS = 3  # A move's logit is a quadratic in the rank, so that one look serves every rank.
UNTHINKABLE = -14  # Logits below the best move. Further down, a network's order is noise.
MIDDLE_RANK, RANK_SPREAD = -10, 15


def rank_terms(ranks: ArrayLike) -> Floats:
    """Return, for each rank, the weights of the network's maps."""
    scaled = (np.asarray(ranks) - MIDDLE_RANK) / RANK_SPREAD
    return np.asarray(scaled[..., None] ** np.arange(TERMS), np.float32)


class HumanPolicy:
    """Predicts people's moves. It has a trunk of its own, so no other network changes it."""

    def __init__(self, file: Path, inputs: Callable[[Situation], tuple[Floats, Floats]]) -> None:
        self.file, self._model, self._inputs = file, open_model(file), inputs

    def logits(self, position: Position, ranks: ArrayLike) -> Floats:
        """Return how likely a person is to play at each point, for one rank or a row for each."""
        planes, facts = self._inputs(with_familiar_komi(situation_of(position)))
        maps = np.zeros((TERMS, AREA), np.float32)
        inputs = {"planes": planes[None], "facts": facts[None]}
        maps[:, all_points(position.setup.size)] = self._model.run(None, inputs)[0][0]
        return rank_terms(np.minimum(ranks, RANKS[-1])) @ maps
