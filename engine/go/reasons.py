"""Why a move is good, in words that a beginner can check on the board."""

from engine.core.translation import N_, _, ngettext
from engine.go import board
from engine.go.board import BLACK, EMPTY, PASS, SIDES, Cells, chain_at, opponent
from engine.go.position import Position
from engine.go.powers import DECLINE, Blast
from engine.match.analysis import Assessment

CLEAR_LEAD = 0.3  # In a region's mean ownership.
REGIONS = (
    (N_("the top left corner"), N_("the top side"), N_("the top right corner")),
    (N_("the left side"), N_("the centre"), N_("the right side")),
    (N_("the bottom left corner"), N_("the bottom side"), N_("the bottom right corner")),
)


def reason_for(position: Position, assessment: Assessment) -> str:
    """Return a sentence on what the first action of the assessment's line changes."""
    action = assessment.line[0]
    if isinstance(action, Blast):
        return _for_blast(position, action)
    if action.point == PASS:
        return _("No move seems to gain anything.")
    return _tactics(position, action.point) or _strategy(position, action.point, assessment)


def _for_blast(position: Position, blast: Blast) -> str:
    if blast == DECLINE:
        return _("Each blast on offer seems to hurt you more than it helps.")
    after = position.blast(blast)
    if extra := after.prisoners[position.turn] - position.prisoners[position.turn] - 1:
        return ngettext(
            "It captures one stone besides its target.",
            "It captures {count} stones besides its target.",
            extra,
        ).format(count=extra)
    return _("Of all the blasts, that one seems to leave you the best board.")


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
    if captured := len(after.change.captured):
        sentence = ngettext("It captures one stone.", "It captures {count} stones.", captured)
        return sentence.format(count=captured)
    if rescued and freedom > 1:
        return ngettext(
            "It gets one stone of yours out of atari.",
            "It gets {count} stones of yours out of atari.",
            rescued,
        ).format(count=rescued)
    if len(threatened) > 1:
        return _("It puts {count} chains in atari at once.").format(count=len(threatened))
    if threatened:
        return ngettext(
            "It puts one stone in atari.", "It puts {count} stones in atari.", threatened[0]
        ).format(count=threatened[0])
    if len(own) > 1:
        return _("It joins your stones into one chain.")
    if len(enemies) > 1 and freedom > 1:
        return _("It keeps your opponent's stones from joining there.")
    if any(liberties == 2 for _size, liberties in own) and freedom > 2:
        return _("It gives more liberties to stones that were short of them.")
    return ""


def _region(point: int, size: int) -> tuple[int, int]:
    """Return the row and the column, in REGIONS, of the part of the board that holds the point."""
    depth = min(4, size // 3)
    row, column = ((line >= depth) + (line >= size - depth) for line in board.row_and_column(point))
    return row, column


def _strategy(position: Position, point: int, assessment: Assessment) -> str:
    assert assessment.ownership is not None
    size = position.setup.size
    row, column = _region(point, size)
    points = [p for p in board.all_points(size).tolist() if _region(p, size) == (row, column)]
    region = _(REGIONS[row][column])
    if (position.cells[points] == EMPTY).all():
        return _("It stakes a claim to {region}, which is still empty.").format(region=region)
    claim = assessment.ownership[points].mean() * (1 if position.turn == BLACK else -1)
    if claim > CLEAR_LEAD:
        return _("It adds to {region}, where you seem to be ahead.").format(region=region)
    if claim < -CLEAR_LEAD:
        sentence = _("It contests {region}, where your opponent seems to be ahead.")
        return sentence.format(region=region)
    return _("It fights for {region}, where neither side is clearly ahead.").format(region=region)
