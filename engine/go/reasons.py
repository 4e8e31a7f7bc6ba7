"""Why a move is good, in words that a beginner can check on the board."""

import numpy as np

from engine.core.english import counted
from engine.go.board import (
    BLACK,
    EMPTY,
    PASS,
    SIDES,
    Cells,
    chain_at,
    opponent,
    point_at,
    row_and_column,
)
from engine.go.position import Position
from engine.go.powers import DECLINE, Blast
from engine.match.analysis import Assessment

NEARBY = 2  # Lines.


def stones(count: int) -> str:
    return counted(count, "stone")


def reason_for(position: Position, assessment: Assessment) -> str:
    action = assessment.line[0]
    if isinstance(action, Blast):
        return _for_blast(position, action)
    if action.point == PASS:
        return "Every border is closed, so nothing is left to gain."
    return _tactics(position, action.point) or _strategy(position, action.point, assessment)


def _for_blast(position: Position, blast: Blast) -> str:
    if blast == DECLINE:
        return "Each blast on offer would hurt you more than it helps."
    after = position.blast(blast)
    if extra := after.prisoners[position.turn] - position.prisoners[position.turn] - 1:
        return f"It captures {stones(extra)} besides its target."
    return "Of all the blasts, that one leaves you the best board."


def _chains_beside(cells: Cells, point: int, color: int) -> list[tuple[int, int]]:
    """The size and the liberties of each."""
    found = (chain_at(cells, point + side) for side in SIDES if cells[point + side] == color)
    return list({chain.min(): (len(chain), len(liberties)) for chain, liberties in found}.values())


def _tactics(position: Position, point: int) -> str:
    after = position.play(point)
    own = _chains_beside(position.cells, point, position.turn)
    enemies = _chains_beside(after.cells, point, opponent(position.turn))
    rescued = sum(size for size, liberties in own if liberties == 1)
    threatened = [size for size, liberties in enemies if liberties == 1]
    if after.change.captured:
        return f"It captures {stones(len(after.change.captured))}."
    if rescued and len(chain_at(after.cells, point)[1]) > 1:
        return f"It gets {stones(rescued)} of yours out of atari."
    if len(threatened) > 1:
        return "It puts two chains in atari at once."
    if threatened:
        return f"It puts {stones(threatened[0])} in atari."
    if len(own) > 1:
        return "It joins your stones, so that they cannot be cut apart."
    if len(enemies) > 1:
        return "It keeps your opponent's stones from joining there."
    if any(liberties == 2 for _, liberties in own) and len(chain_at(after.cells, point)[1]) > 2:
        return "It gives more liberties to stones that were short of them."
    return ""


def _region(row: int, column: int, size: int) -> str:
    depth = min(4, size // 3)
    up = "top" * (row < depth) + "bottom" * (row >= size - depth)
    across = "left" * (column < depth) + "right" * (column >= size - depth)
    if up and across:
        return f"the {up} {across} corner"
    return f"the {up or across} of the board" if up or across else "the centre"


def _strategy(position: Position, point: int, assessment: Assessment) -> str:
    assert assessment.ownership is not None
    size, (row, column) = position.setup.size, row_and_column(point)
    rows, columns = (
        np.arange(max(line - NEARBY, 0), min(line + NEARBY + 1, size)) for line in (row, column)
    )
    around = [point_at(int(r), int(c)) for r in rows for c in columns]
    region = _region(row, column, size)
    if (position.cells[around] == EMPTY).all():
        return f"It stakes a claim to {region}, which is still open."
    claim = assessment.ownership[around].mean() * (1 if position.turn == BLACK else -1)
    if claim > 0.3:
        return f"It strengthens your hold on {region}."
    if claim < -0.3:
        return f"It eats into your opponent's share of {region}."
    return f"It fights for {region}, which could still go either way."
