"""A scripted first-day player: it captures, escapes atari, and otherwise plays near stones."""

import numpy as np

from engine.go.actions import Action, Play
from engine.go.ai.moves import last_liberties
from engine.go.board import (
    AROUND,
    BLACK,
    EDGE,
    EMPTY,
    PASS,
    SIDES,
    WHITE,
    chain_at,
    opponent,
    points_of,
)
from engine.go.position import Position
from engine.match.errors import IllegalMove


def _near_stones(position: Position) -> list[int]:
    """Return the empty points beside any stone, leaving out the mover's own eyes."""
    cells, empty = position.cells, np.array(points_of(position.cells, EMPTY))
    is_near = np.isin(cells[empty[:, None] + AROUND], (BLACK, WHITE)).any(1)
    is_eye = np.isin(cells[empty[:, None] + SIDES], (position.turn, EDGE)).all(1)
    return empty[is_near & ~is_eye].tolist() if is_near.any() else empty.tolist()


def choose_action(position: Position, random: np.random.Generator) -> Action:
    """Return a random blast, or a capture, an escape, a pass after a pass, or a nearby move."""
    if position.stage == "blast":
        return position.blasts[random.integers(len(position.blasts))]
    captures = last_liberties(position.cells, opponent(position.turn))
    escapes = last_liberties(position.cells, position.turn)
    for points in captures, escapes, [] if position.passes else _near_stones(position):
        for point in random.permutation(points).tolist():
            try:
                after = position.play(point)
            except IllegalMove:
                continue
            if points is not escapes or len(chain_at(after.cells, point)[1]) > 1:
                return Play(point)
    return Play(PASS)
