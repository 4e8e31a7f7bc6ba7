"""Why a move is good, in words that a beginner can check on the board."""

from engine.core.english import counted
from engine.go.board import (
    BLACK,
    EMPTY,
    PASS,
    SIDES,
    Cells,
    all_points,
    chain_at,
    opponent,
    row_and_column,
)
from engine.go.position import Position
from engine.go.powers import DECLINE, Blast
from engine.match.analysis import Assessment

CLEAR_LEAD = 0.3  # In a region's mean ownership.
REGIONS = (
    ("the top left corner", "the top side", "the top right corner"),
    ("the left side", "the centre", "the right side"),
    ("the bottom left corner", "the bottom side", "the bottom right corner"),
)


def stones(count: int) -> str:
    return counted(count, "stone")


def reason_for(position: Position, assessment: Assessment) -> str:
    """Return a sentence on what the first action of the assessment's line changes."""
    action = assessment.line[0]
    if isinstance(action, Blast):
        return _for_blast(position, action)
    if action.point == PASS:
        return "No move seems to gain anything."
    return _tactics(position, action.point) or _strategy(position, action.point, assessment)


def _for_blast(position: Position, blast: Blast) -> str:
    if blast == DECLINE:
        return "Each blast on offer seems to hurt you more than it helps."
    after = position.blast(blast)
    if extra := after.prisoners[position.turn] - position.prisoners[position.turn] - 1:
        return f"It captures {stones(extra)} besides its target."
    return "Of all the blasts, that one seems to leave you the best board."


def _chains_beside(cells: Cells, point: int, color: int) -> list[tuple[int, int]]:
    """Return the size and the liberties of each chain of that colour beside the point."""
    found = (chain_at(cells, point + side) for side in SIDES if cells[point + side] == color)
    return list({chain.min(): (len(chain), len(liberties)) for chain, liberties in found}.values())


def _tactics(position: Position, point: int) -> str:
    after = position.play(point)
    own = _chains_beside(position.cells, point, position.turn)
    enemies = _chains_beside(after.cells, point, opponent(position.turn))
    rescued = sum(size for size, liberties in own if liberties == 1)
    threatened = [size for size, liberties in enemies if liberties == 1]
    freedom = len(chain_at(after.cells, point)[1])
    if after.change.captured:
        return f"It captures {stones(len(after.change.captured))}."
    if rescued and freedom > 1:
        return f"It gets {stones(rescued)} of yours out of atari."
    if len(threatened) > 1:
        return f"It puts {counted(len(threatened), 'chain')} in atari at once."
    if threatened:
        return f"It puts {stones(threatened[0])} in atari."
    if len(own) > 1:
        return "It joins your stones into one chain."
    if len(enemies) > 1 and freedom > 1:
        return "It keeps your opponent's stones from joining there."
    if any(liberties == 2 for _, liberties in own) and freedom > 2:
        return "It gives more liberties to stones that were short of them."
    return ""


def _region(point: int, size: int) -> tuple[int, int]:
    """Return the row and the column, in REGIONS, of the part of the board that holds the point."""
    depth = min(4, size // 3)
    row, column = ((line >= depth) + (line >= size - depth) for line in row_and_column(point))
    return row, column


def _strategy(position: Position, point: int, assessment: Assessment) -> str:
    assert assessment.ownership is not None
    size = position.setup.size
    row, column = _region(point, size)
    points = [p for p in all_points(size).tolist() if _region(p, size) == (row, column)]
    region = REGIONS[row][column]
    if (position.cells[points] == EMPTY).all():
        return f"It stakes a claim to {region}, which is still empty."
    claim = assessment.ownership[points].mean() * (1 if position.turn == BLACK else -1)
    if claim > CLEAR_LEAD:
        return f"It adds to {region}, where you seem to be ahead."
    if claim < -CLEAR_LEAD:
        return f"It contests {region}, where your opponent seems to be ahead."
    return f"It fights for {region}, where neither side is clearly ahead."
