"""Why a move is good, in words that a beginner can check on the board."""

from collections.abc import Sequence

from engine.core.translation import N_, _, ngettext
from engine.go import board
from engine.go.board import BLACK, COLOR_NAMES, EMPTY, PASS, SIDES, Cells, chain_at, opponent
from engine.go.position import Position
from engine.go.powers import DECLINE, Blast
from engine.go.stakes import NEAR, at_stake, distance, in_doubt
from engine.match.analysis import Assessment
from engine.match.markup import Marker, Reason

CLEAR_LEAD = 0.3  # In a region's mean ownership.
REGIONS = (
    (N_("the top left corner"), N_("the top side"), N_("the top right corner")),
    (N_("the left side"), N_("the centre"), N_("the right side")),
    (N_("the bottom left corner"), N_("the bottom side"), N_("the bottom right corner")),
)


def reason_for(position: Position, assessment: Assessment) -> Reason:
    """Return a sentence on what the first action of the assessment's line changes."""
    action = assessment.line[0]
    if isinstance(action, Blast):
        return Reason(_for_blast(position, action))
    if action.point == PASS:
        return Reason(_("No move seems to gain anything."))
    if position.setup.capture_goal:  # Land and eyes count for nothing there.
        tactic = _capture(position, action.point) or _tactics(position, action.point)
        return tactic or Reason(_for_liberties(position, action.point))
    return (
        _capture(position, action.point)
        or _life_and_death(position, assessment)
        or _tactics(position, action.point)
        or _fight(position, assessment)
        or Reason(_strategy(position, action.point, assessment))
    )


def consequence_of(
    position: Position, played: int, before: Assessment, after: Assessment
) -> Reason | None:
    """Return a sentence on the stones whose fate a bad move has changed, if there are any.

    They must lie near the best move, or be the mover's own and near the move played.
    """
    if not (stake := at_stake(position, before.ownership, after.ownership)):
        return None
    count, is_own = len(stake.stones), position.cells[stake.stones[0]] == position.turn
    causes = getattr(before.line[0], "point", PASS), played if is_own else PASS
    if not any(point != PASS and distance(stake.stones, [point]) <= NEAR for point in causes):
        return None
    if is_own and stake.is_decisive:
        sentence = ngettext(
            "{owner}'s stone at {point} then seems to die.",
            "{owner}'s {count} stones at {point} then seem to die.",
            count,
        )
    elif stake.is_decisive:
        sentence = ngettext(
            "{owner}'s stone at {point} then seems to get away.",
            "{owner}'s {count} stones at {point} then seem to get away.",
            count,
        )
    elif is_own:
        sentence = _("{owner}'s {count} stones at {point} then seem more likely to die.")
    else:
        sentence = _("{owner}'s {count} stones at {point} then seem more likely to live.")
    return _about(sentence, position, stake.stones)


def clue_for(position: Position, point: int) -> str:
    if point == PASS:
        return _("Is any move still worth making?")
    row, column = _region(point, position.setup.size)
    return _("Look at {region}.").format(region=_(REGIONS[row][column]))


def _about(sentence: str, position: Position, stones: Sequence[int]) -> Reason:
    """Return the sentence, filled in for those stones and named after the first, and mark them."""
    names = [position.name_of(stone) for stone in stones]
    markup = tuple(Marker("triangle", name, tone="notice") for name in names)
    owner = _(COLOR_NAMES[position.cells[stones[0]]])
    return Reason(sentence.format(count=len(names), point=names[0], owner=owner), markup)


def _for_liberties(position: Position, point: int) -> str:
    if _chains_beside(position.cells, point, opponent(position.turn)):
        return _("It takes away one of the other side's ways out.")
    return _("A stone there has room to breathe.")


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


def _capture(position: Position, point: int) -> Reason | None:
    if not (captured := position.play(point).change.captured):
        return None
    sentence = ngettext(
        "It captures the stone at {point}.", "It captures {count} stones at {point}.", len(captured)
    )
    return _about(sentence, position, sorted(captured, key=lambda s: s - point not in SIDES))


def _life_and_death(position: Position, assessment: Assessment) -> Reason | None:
    stake = at_stake(position, assessment.ownership, assessment.ownership_after_pass)
    # The stake must be this move's doing, and not that of another which comes later.
    if (
        not (stake and stake.is_decisive)
        or distance(stake.stones, [assessment.line[0].point]) > NEAR
    ):
        return None
    stones = stake.stones
    if position.cells[stones[0]] == position.turn:
        sentence = ngettext(
            "It seems to save the stone at {point}, which would otherwise die.",
            "It seems to save the {count} stones at {point}, which would otherwise die.",
            len(stones),
        )
    else:
        sentence = ngettext(
            "It seems to win the stone at {point}, which would otherwise get away.",
            "It seems to kill the {count} stones at {point}, which would otherwise live.",
            len(stones),
        )
    return _about(sentence, position, stones)


def _fight(position: Position, assessment: Assessment) -> Reason | None:
    if not (stones := in_doubt(position, assessment.ownership, assessment.line[0].point)):
        return None
    sentence = _("It attacks the {count} stones at {point}, whose life seems to be in doubt.")
    if position.cells[stones[0]] == position.turn:
        sentence = _("It helps the {count} stones at {point}, whose life seems to be in doubt.")
    return _about(sentence, position, stones)


def _chains_beside(cells: Cells, point: int, color: int) -> list[tuple[list[int], int]]:
    """Return the stones and the number of liberties of that colour's chains beside the point."""
    found = (chain_at(cells, point + side) for side in SIDES if cells[point + side] == color)
    return list({chain.min(): (chain.tolist(), len(free)) for chain, free in found}.values())


def _tactics(position: Position, point: int) -> Reason | None:
    def stones_of(chains: list[tuple[list[int], int]], liberties: int) -> list[int]:
        return [stone for chain, count in chains if count == liberties for stone in chain]

    def about_two(sentence: str, chains: list[tuple[list[int], int]]) -> Reason:
        named = sentence.replace("{other}", position.name_of(chains[1][0][0]))
        return _about(named, position, [stone for chain, _count in chains for stone in chain])

    after = position.play(point)
    own = _chains_beside(position.cells, point, position.turn)
    enemies = _chains_beside(after.cells, point, opponent(position.turn))
    freedom = len(chain_at(after.cells, point)[1])
    if (rescued := stones_of(own, 1)) and freedom > 1:
        sentence = ngettext(
            "It gets the stone at {point} out of atari.",
            "It gets the {count} stones at {point} out of atari.",
            len(rescued),
        )
        return _about(sentence, position, rescued)
    if len(cornered := [chain for chain in enemies if chain[1] == 1]) > 1:
        return about_two(_("It puts the stones at {point} and {other} in atari at once."), cornered)
    if threatened := stones_of(enemies, 1):
        sentence = ngettext(
            "It puts the stone at {point} in atari.",
            "It puts the {count} stones at {point} in atari.",
            len(threatened),
        )
        return _about(sentence, position, threatened)
    if len(own) > 1:
        return about_two(_("It joins the stones at {point} and {other}."), own)
    if len(enemies) > 1 and freedom > 1:
        return about_two(
            _("It keeps the stones at {point} and {other} from joining there."), enemies
        )
    if (short := stones_of(own, 2)) and freedom > 2:
        sentence = ngettext(
            "It gives more liberties to the stone at {point}, which had only two.",
            "It gives more liberties to the {count} stones at {point}, which had only two.",
            len(short),
        )
        return _about(sentence, position, short)
    return None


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
        sentence = _("It adds to {region}, where {side} seems to be ahead.")
        return sentence.format(region=region, side=_(COLOR_NAMES[position.turn]))
    if claim < -CLEAR_LEAD:
        sentence = _("It contests {region}, where {side} seems to be ahead.")
        return sentence.format(region=region, side=_(COLOR_NAMES[opponent(position.turn)]))
    return _("It fights for {region}, where neither side is clearly ahead.").format(region=region)
