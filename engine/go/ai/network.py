"""Asks the network about positions."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache
from itertools import islice

import numpy as np

import data
from engine.core.onnx import open_model
from engine.go.ai.features import HISTORY, NO_MOVE, POINTS_PER_UNIT, Floats, features
from engine.go.board import AREA, BLACK, PASS, all_points, opponent
from engine.go.position import Position

BATCH = 16


@dataclass(frozen=True)
class Opinion:
    """For the side to move. The arrays are indexed by point, with PASS among the policy's."""

    policy: Floats  # Logits.
    ownership: Floats  # From -1, surely the opponent's, to 1.
    lead: float


_model = cache(lambda: open_model(data.FOLDER / "go.onnx"))


def _inputs(position: Position) -> tuple[Floats, Floats]:
    """Passes are hidden: the teacher counts dead stones as alive once both sides have passed."""
    setup, recent = position.setup, np.full(HISTORY, NO_MOVE)
    for age, earlier in enumerate(islice(position.history(), HISTORY)):
        if not (earlier.last_move and earlier.earlier):
            break
        recent[age] = earlier.last_move
    komi = float(setup.komi + setup.handicap)
    return features(position.cells, setup.size, position.turn, komi, position.ko, recent)


def leads(positions: Sequence[Position]) -> Floats:
    """A quick look at each: how far the side to move is ahead."""
    planes, facts = map(np.stack, zip(*map(_inputs, positions), strict=True))
    batches = (slice(start, start + BATCH) for start in range(0, len(planes), BATCH))
    scores = [_model().run(["score"], {"planes": planes[b], "facts": facts[b]})[0] for b in batches]
    return np.concatenate(scores) * POINTS_PER_UNIT


def opinion(position: Position) -> Opinion:
    """The mean over the board's eight symmetries, which cancels much of the noise."""
    size, (planes, facts) = position.setup.size, _inputs(position)
    square = np.arange(size * size).reshape(size, size)
    orders = np.array(
        [np.rot90(s, turns).ravel() for s in (square, square.T) for turns in range(4)]
    )
    turned = planes.reshape(len(planes), -1)[:, orders].swapaxes(0, 1).reshape(8, *planes.shape)
    logits, _, score, owners = _model().run(
        None, {"planes": turned, "facts": np.tile(facts, (8, 1))}
    )
    policy, ownership = np.zeros((2, AREA), np.float32)
    points = all_points(size)[orders]
    np.add.at(policy, points, logits[:, :-1] / 8)
    np.add.at(ownership, points, owners / 8)
    policy[PASS] = logits[:, -1].mean()
    return Opinion(policy, ownership, float(score.mean()) * POINTS_PER_UNIT)


def ownership_either_way(position: Position) -> Floats:
    """Two rows of Black's ownership: with this side to move, and with the other."""
    views = [
        replace(position, turn=turn, ko=PASS, earlier=None)
        for turn in (position.turn, opponent(position.turn))
    ]
    return np.array([opinion(v).ownership * (1 if v.turn == BLACK else -1) for v in views])
