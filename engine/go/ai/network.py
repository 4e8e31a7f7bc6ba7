"""Asks the network about positions."""

import os
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache
from itertools import islice
from zlib import crc32

import numpy as np

import data
from engine.core.onnx import open_model
from engine.go.ai.features import HISTORY, NO_MOVE, POINTS_PER_UNIT, Floats, features
from engine.go.board import AREA, BLACK, PASS, WHITE, Points, all_points, opponent, points_of
from engine.go.position import Position

BATCH = 16


@dataclass(frozen=True)
class Opinion:
    """The network's view is for the side to move. Arrays are by point; the policy has PASS too."""

    policy: Floats  # Logits.
    ownership: Floats  # From -1, surely the opponent's, to 1.
    lead: float


# Either may be set before the first question.
file = data.FOLDER / "go.onnx"
threads = 2 if (os.cpu_count() or 1) > 2 else 1  # One core is the window's.
_model = cache(lambda: open_model(file, threads))


def checksum() -> int:
    return crc32(file.read_bytes())


def recent_moves(position: Position) -> Points:
    """Return the moves since the last pass. Passes make the teacher count dead stones as alive."""
    recent = np.full(HISTORY, NO_MOVE)
    for age, earlier in enumerate(islice(position.history(), HISTORY)):
        if not (earlier.last_move and earlier.earlier):
            break
        recent[age] = earlier.last_move
    return recent


def komi_of(position: Position) -> float:
    """Return the komi with which the network's area count gives the result under these rules."""
    setup = position.setup
    if setup.rules == "chinese":
        return float(setup.komi + setup.handicap_allowance)
    # Area pays a point for each stone played, and Black plays the last one half of the time.
    black, white = (
        len(points_of(position.cells, color)) + position.prisoners[opponent(color)]
        for color in (BLACK, WHITE)
    )
    return setup.komi + black - white + (0.5 if position.turn == BLACK else -0.5)


def inputs_of(position: Position) -> tuple[Floats, Floats]:
    size, komi, recent = position.setup.size, komi_of(position), recent_moves(position)
    return features(position.cells, size, position.turn, komi, position.ko, recent)


def run_batch(inputs: Sequence[tuple[Floats, Floats]]) -> tuple[Floats, Floats, Floats]:
    """Return for each input the policy's logits, the logit of winning, and the lead in points."""
    planes, facts = map(np.stack, zip(*inputs, strict=True))
    logits, wins, scores, _ = _model().run(None, {"planes": planes, "facts": facts})
    return logits, wins, scores * POINTS_PER_UNIT


def leads(positions: Sequence[Position]) -> Floats:
    """Return how many points the side to move is ahead in each position."""
    inputs = [inputs_of(position) for position in positions]
    batches = (inputs[n : n + BATCH] for n in range(0, len(inputs), BATCH))
    return np.concatenate([run_batch(batch)[2] for batch in batches])


@cache
def symmetries(size: int) -> Points:
    """Return the eight orders of the board's points, the first being reading order."""
    square = np.arange(size * size).reshape(size, size)
    return np.array([np.rot90(s, turns).ravel() for turns in range(4) for s in (square, square.T)])


def turned(planes: Floats, order: Points) -> Floats:
    return planes.reshape(len(planes), -1).take(order, 1).reshape(planes.shape)


def opinion(position: Position, views: int = 8) -> Opinion:
    """Return the network's mean over that many symmetries. All eight cancel much of the noise."""
    size, (planes, facts) = position.setup.size, inputs_of(position)
    orders = symmetries(size)[:views]
    seen = np.stack([turned(planes, order) for order in orders])
    inputs = {"planes": seen, "facts": np.tile(facts, (views, 1))}
    logits, _, score, owners = _model().run(None, inputs)
    policy, ownership = np.zeros((2, AREA), np.float32)
    points = all_points(size)[orders]
    np.add.at(policy, points, logits[:, :-1] / views)
    np.add.at(ownership, points, owners / views)
    policy[PASS] = logits[:, -1].mean()
    return Opinion(policy, ownership, float(score.mean()) * POINTS_PER_UNIT)


def probabilities(logits: Floats) -> Floats:
    weights = np.exp(logits - logits.max())
    return np.asarray(weights / weights.sum())


def ownership_either_way(position: Position) -> Floats:
    """Return two rows of Black's ownership: with this side to move, and with the other."""
    turns = position.turn, opponent(position.turn)
    views = [replace(position, turn=turn, ko=PASS, earlier=None) for turn in turns]
    return np.array([opinion(v).ownership * (1 if v.turn == BLACK else -1) for v in views])
