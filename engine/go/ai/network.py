"""An evaluator owns a network and the making of its inputs, and is asked about positions."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cache, cached_property
from pathlib import Path
from zlib import crc32

import numpy as np

from engine.core.onnx import open_model
from engine.go.ai import imitation
from engine.go.ai.features import POINTS_PER_UNIT, Floats, features
from engine.go.ai.komi import unseen_lead, with_familiar_komi
from engine.go.ai.situation import Situation, situation_of
from engine.go.board import AREA, BLACK, PASS, Points, all_points, opponent
from engine.go.position import Position

BATCH = 16
Inputs = tuple[Floats, Floats]  # The planes, and the facts about the whole board.


@dataclass(frozen=True)
class Opinion:
    """The network's view is for the side to move. Arrays are by point; the policy has PASS too."""

    policy: Floats  # Logits.
    ownership: Floats  # From -1, surely the opponent's, to 1.
    lead: float


def own_inputs(seen: Situation) -> Inputs:
    """Return what our own network is shown."""
    size, ko = seen.setup.size, int(seen.kos[0])
    return features(seen.boards[0], size, seen.turn, seen.area_komi, ko, seen.recent)


class Evaluator:
    """`most_views` limits the symmetries in an opinion, for a network whose every look is dear."""

    def __init__(
        self,
        file: Path,
        inputs: Callable[[Situation], Inputs] = own_inputs,
        threads: int = 1,
        most_views: int = 8,
    ) -> None:
        self.file, self._inputs, self.threads = file, inputs, threads
        self._model, self._most_views = open_model(file, threads), most_views

    @property
    def is_katago(self) -> bool:
        return self._inputs is not own_inputs

    @cached_property
    def people(self) -> imitation.HumanPolicy:
        return imitation.HumanPolicy(imitation.FILE, own_inputs)

    def checksum(self) -> int:
        return crc32(self.file.read_bytes())

    def inputs(self, seen: Situation) -> Inputs:
        """Return what the network is shown. The lead that `run` then gives lacks `unseen_lead`."""
        return self._inputs(with_familiar_komi(seen))

    def run(self, inputs: Sequence[Inputs]) -> tuple[Floats, Floats, Floats, Floats]:
        """Return each input's policy logits, logit of winning, lead in points, and ownership."""
        planes, facts = map(np.stack, zip(*inputs, strict=True))
        logits, wins, scores, owners = self._model.run(None, {"planes": planes, "facts": facts})
        return logits, wins, scores * POINTS_PER_UNIT, owners

    def leads(self, positions: Sequence[Position]) -> Floats:
        """Return how many points the side to move is ahead in each position."""
        inputs = [self.inputs(situation_of(position)) for position in positions]
        batches = (inputs[n : n + BATCH] for n in range(0, len(inputs), BATCH))
        unseen = np.array([unseen_lead(p.setup, p.turn) for p in positions], np.float32)
        return np.concatenate([self.run(batch)[2] for batch in batches]) + unseen

    def opinion(self, position: Position, views: int = 8) -> Opinion:
        """Return the mean over that many symmetries. All eight cancel much of the noise."""
        size, (planes, facts) = position.setup.size, self.inputs(situation_of(position))
        orders = symmetries(size)[: min(views, self._most_views)]
        logits, _, leads, owners = self.run([(turned(planes, order), facts) for order in orders])
        policy, ownership = np.zeros((2, AREA), np.float32)
        points = all_points(size)[orders]
        np.add.at(policy, points, logits[:, :-1] / len(orders))
        np.add.at(ownership, points, owners / len(orders))
        policy[PASS] = logits[:, -1].mean()
        lead = float(leads.mean()) + unseen_lead(position.setup, position.turn)
        return Opinion(policy, ownership, lead)

    def ownership_either_way(self, position: Position) -> Floats:
        """Return two rows of Black's ownership: with this side to move, and with the other."""
        turns = position.turn, opponent(position.turn)
        both = [replace(position, turn=turn, ko=PASS, earlier=None) for turn in turns]
        return np.array([self.opinion(p).ownership * (1 if p.turn == BLACK else -1) for p in both])


@cache
def symmetries(size: int) -> Points:
    """Return the eight orders of the board's points, the first being reading order."""
    square = np.arange(size * size).reshape(size, size)
    return np.array([np.rot90(s, turns).ravel() for turns in range(4) for s in (square, square.T)])


def turned(planes: Floats, order: Points) -> Floats:
    return planes.reshape(len(planes), -1).take(order, 1).reshape(planes.shape)


def probabilities(logits: Floats) -> Floats:
    weights = np.exp(logits - logits.max())
    return np.asarray(weights / weights.sum())
