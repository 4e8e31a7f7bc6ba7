"""Which stones are dead, and which points are still worth a move."""

import numpy as np
from numpy.typing import NDArray

from engine.go.ai.features import Floats
from engine.go.board import BLACK, EMPTY, WHITE, Cells, areas, flood, points_of

DOUBT = 0.15  # A chain is dead if it is owned by the enemy this much: seki hovers around zero.
CONFIDENCE = 0.55


def dead_stones(cells: Cells, ownership: Floats) -> frozenset[int]:
    """`ownership` is Black's, as from `ownership_either_way`."""
    dead: set[int] = set()
    for color, sign in ((BLACK, 1), (WHITE, -1)):
        unjudged = set(points_of(cells, color))
        while unjudged:
            chain = flood(cells, unjudged.pop())[0].tolist()
            unjudged -= set(chain)
            if sign * ownership[:, chain].mean() < -DOUBT:
                dead.update(chain)
    return frozenset(dead)


def settled_points(cells: Cells, ownership: Floats) -> NDArray[np.bool_]:
    """The points that are walled in by one side, and stay that side's whoever moves next."""
    alive = cells.copy()
    alive[list(dead_stones(cells, ownership))] = EMPTY
    owners = areas(alive)
    signs = (owners == BLACK).astype(int) - (owners == WHITE)
    return np.asarray((ownership * signs).min(0) > CONFIDENCE)
