"""Choosing a blast by asking the network about the board that each would leave."""

from dataclasses import replace

import numpy as np

from engine.go.ai.network import leads
from engine.go.board import EMPTY, opponent
from engine.go.position import Position
from engine.go.powers import DECLINE, Blast

NOISE = 1.0  # Points. A blast that seems to cost less than this is taken for the fun of it.


def _shortlist(position: Position) -> list[Blast]:
    """There can be thousands of pops, so each target gets only the stone that is missed least."""
    sources = sorted({blast.source for blast in position.blasts if blast.is_pop})
    if not sources:
        return list(position.blasts)
    without = []
    for source in sources:
        cells = position.cells.copy()
        cells[source] = EMPTY
        without.append(replace(position, cells=cells, turn=opponent(position.turn), earlier=None))
    loss = dict(zip(sources, leads(without), strict=True))
    dearest_first = sorted(position.blasts, key=lambda blast: -loss[blast.source])
    return list({blast.target: blast for blast in dearest_first}.values())


def choose_blast(position: Position, share: float, random: np.random.Generator) -> Blast:
    """One of the best `share` of the blasts that do no harm, or DECLINE if all of them do."""
    blasts = _shortlist(position)
    # Like a blast, this forgets the last moves, so that the network judges both alike.
    declined = replace(position.blast(DECLINE), earlier=None)
    outcomes = -leads([declined, *map(position.blast, blasts)])
    gains = outcomes[1:] - outcomes[0]
    harmless = [index for index in np.argsort(-gains) if gains[index] > -NOISE]
    if not harmless:
        return DECLINE
    return blasts[random.choice(harmless[: max(1, round(share * len(harmless)))])]
