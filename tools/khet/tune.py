"""Fit the evaluation's weights to positions from `selfplay`, by logistic regression.

python -m tools.khet.tune build/selfplay/*.npz --output data/khet_weights.json
"""

import json
import math
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from engine.core.files import write_atomically
from engine.core.jit import compiled, jitable
from engine.khet.ai.evaluation import board_value, evaluate, find_pharaohs
from engine.khet.ai.state import SearchState, new_search
from engine.khet.ai.terms import SHAPES, TERMS, unflatten
from engine.khet.board import SILVER, Integers
from tools.khet.selfplay import SCORE_SCALE
from tools.options import parser_for, positive

Floats = NDArray[np.float64]

MAX_TERMS = 160  # Different terms in one position.
BATCH = 2048
LEARNING_RATE = 3.0
HELD_OUT = 0.05
# A weight is the sum of three parts: one shared by its whole row, one shared by both roles (or by
# every facing), and its own. The finer parts are pulled harder to zero, so that a term which is
# seldom seen falls back on its neighbours.
SHRINKAGE = np.array([[0.0002], [0.004], [0.012]])


@dataclass(frozen=True)
class Samples:
    """Each row lists the terms that apply and how often: a score is `weights[terms] @ counts`."""

    terms: NDArray[np.int16]
    counts: NDArray[np.int8]
    targets: Floats

    def errors(self, weights: Floats, rows: Integers) -> Floats:
        scores = (weights[self.terms[rows]] * self.counts[rows]).sum(axis=1)
        return (1 + np.tanh(scores / SCORE_SCALE / 2)) / 2 - self.targets[rows]

    def gradient(self, weights: Floats, rows: Integers) -> Floats:
        """Return the gradient of the mean cross-entropy."""
        pulls = self.counts[rows] * self.errors(weights, rows)[:, None] / SCORE_SCALE / len(rows)
        return np.bincount(self.terms[rows].ravel(), pulls.ravel(), TERMS).astype(np.float64)


@jitable
def tally_terms(search: SearchState, mover: int, tally: Integers) -> None:
    """Count into an empty `tally` how often each weight is added to the mover's score."""
    find_pharaohs(search)
    board_value(search, tally)
    if mover != SILVER:
        for term in range(TERMS):
            tally[term] = -tally[term]
    evaluate(search, mover, 0, tally)


_tally_terms = compiled(tally_terms, allocates=False)


def load_samples(paths: list[Path]) -> Samples:
    files = [dict(np.load(path)) for path in paths]
    boards, movers, targets = (
        np.concatenate([file[name] for file in files]) for name in ("boards", "movers", "targets")
    )
    shape = len(boards), MAX_TERMS
    samples = Samples(np.zeros(shape, np.int16), np.zeros(shape, np.int8), targets)
    search = new_search(np.zeros(TERMS, np.int64))
    cells = search.cells
    for row, mover in enumerate(movers.tolist()):
        cells[:], tally = boards[row], np.zeros(TERMS, np.int64)
        _tally_terms(search, mover, tally)
        terms = np.flatnonzero(tally != 0)[:MAX_TERMS]
        samples.terms[row, : len(terms)], samples.counts[row, : len(terms)] = terms, tally[terms]
    return samples


def _sharing() -> Integers:
    """Return, for each of the three parts, which parameter each term takes it from."""
    parts = []
    for table in unflatten(np.arange(TERMS)).values():
        shared = np.broadcast_arrays(table[:1, :, :1], table[:1], table)
        parts.append(np.reshape(shared, (3, -1)))
    return np.concatenate(parts, axis=1)


def fit(samples: Samples, rows: Integers, epochs: int) -> Floats:
    """Return the weights that Adam finds, with a rate that falls to nothing."""
    sharing, generator = _sharing(), np.random.default_rng(0)
    parameters, mean, variance = np.zeros((3, 3, TERMS))
    batches = math.ceil(len(rows) / BATCH)
    for step in range(epochs * batches):
        weights = np.take_along_axis(parameters, sharing, axis=1).sum(axis=0)
        by_term = samples.gradient(weights, generator.choice(rows, BATCH))
        gradient = np.array([np.bincount(part, by_term, TERMS) for part in sharing])
        gradient += SHRINKAGE * parameters / len(rows)
        mean += 0.1 * (gradient - mean)
        variance += max(0.01, 1 / (step + 1)) * (gradient**2 - variance)
        rate = LEARNING_RATE * (1 - step / (epochs * batches))
        parameters -= rate * mean / (np.sqrt(variance) + 1e-12)
    return np.asarray(np.take_along_axis(parameters, sharing, axis=1).sum(axis=0))


def weights_text(weights: Integers) -> str:
    """Return JSON with a line for each row of each table."""
    tables = []
    for name, table in unflatten(weights).items():
        rows = table.reshape(-1, SHAPES[name][-1]).tolist()
        lines = ",\n".join(f"    {json.dumps(row, separators=(',', ':'))}" for row in rows)
        tables.append(f'  "{name}": [\n{lines}\n  ]')
    return "{\n" + ",\n".join(tables) + "\n}\n"


def main(arguments: list[str] | None = None) -> None:
    parser = parser_for(__doc__)
    parser.add_argument("positions", type=Path, nargs="+")
    parser.add_argument("--output", type=Path, required=True)
    parser.add_argument("--epochs", type=positive, default=12)
    options = parser.parse_args(arguments)
    try:
        samples = load_samples(options.positions)
    except (OSError, ValueError, KeyError) as error:
        parser.error(f"cannot read the positions: {error}")
    # Neighbouring positions are alike, so whole games are held out, from the end.
    count = len(samples.targets)
    training, held_out = np.split(np.arange(count), [int(count * (1 - HELD_OUT))])
    weights = np.rint(fit(samples, training, options.epochs))
    write_atomically(options.output, weights_text(weights.astype(np.int64)).encode())
    for name, rows in ("training", training[-len(held_out) :]), ("held-out", held_out):
        print(f"{name} mean squared error: {np.mean(samples.errors(weights, rows) ** 2):.5f}")


if __name__ == "__main__":
    main()
