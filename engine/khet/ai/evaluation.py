"""How good a position looks: a sum of weights, one for each term of `terms.py` that applies.

The tuner passes a `tally`, which counts how often each weight was added. The search passes None,
and Numba compiles the counting away.
"""

from engine.core.jit import jitable
from engine.khet import board
from engine.khet.ai import terms
from engine.khet.ai.state import SearchState
from engine.khet.ai.terms import GAP, MAX_GAP, OFFSET, OFFSETS, OWNED_KINDS, SEEN_BY, owned_kind
from engine.khet.board import EMPTY, Integers, color_of, kind_of, opponent, piece_on, unsigned
from engine.khet.laser import (
    ABSORBED,
    DESTROYS,
    SPLITS,
    aim,
    effect_of,
    muzzle,
    pair,
    reflection_of,
    step_along,
    unpair,
)

MOVING = 0  # The first of the two roles.
AT_A_PIECE, OUT_OF_REACH, MIRROR_BESIDE, RIGHT_MIRROR_BESIDE = range(4)  # Kinds of crossing.


@jitable
def _weigh(search: SearchState, term: int, sign: int, tally: Integers | None) -> int:
    if tally is not None:
        tally[term] += sign
    return int(search.weights[unsigned(term)])


@jitable
def _pharaoh(search: SearchState, color: int) -> int:
    return unsigned(search.pharaohs[unsigned(color)])


@jitable
def piece_value(search: SearchState, piece: int, square: int, tally: Integers | None) -> int:
    """Return what one piece adds to Silver's score, for as long as neither pharaoh moves."""
    if piece == EMPTY:
        return 0
    piece, square = unsigned(piece), unsigned(square)
    color, row = color_of(piece), kind_of(piece) * OFFSETS
    sign = 1 if color == board.SILVER else -1
    ours, theirs = _pharaoh(search, color), _pharaoh(search, opponent(color))
    return sign * (
        _weigh(search, terms.PLACEMENT_ROW[piece] + SEEN_BY[color, square], sign, tally)
        + _weigh(search, terms.ESCORT + row + OFFSET[ours, square], sign, tally)
        + _weigh(search, terms.SIEGE + row + OFFSET[theirs, square], sign, tally)
    )


@jitable
def find_pharaohs(search: SearchState) -> None:
    for square in board.SQUARES:
        if kind_of(search.cells[square]) == board.PHARAOH:
            search.pharaohs[color_of(search.cells[square])] = square


@jitable
def board_value(search: SearchState, tally: Integers | None) -> int:
    value = 0
    for square in board.SQUARES:
        value += piece_value(search, search.cells[square], square, tally)
    return value


@jitable
def _light(search: SearchState, color: int, role: int, square: int, heading: int) -> int:
    """Leave in `lit` the heading with which a side's light enters a square, and return its term."""
    piece, offset = search.cells[square], OFFSET[_pharaoh(search, opponent(color)), square]
    search.lit[square] = search.stamp + heading
    if piece == EMPTY:
        return int(terms.BEAM + role * OFFSETS + offset)
    row, effect = role * OWNED_KINDS + owned_kind(piece, color), effect_of(piece, heading)
    if effect < ABSORBED:
        return int(terms.MIRROR + row * OFFSETS + offset)
    return int(terms.STRIKE + 2 * row + (effect == DESTROYS))


@jitable
def _beam_score(search: SearchState, color: int, role: int, tally: Integers | None) -> int:
    """Weigh a side's beams. The first is walked here, which is faster than having it listed."""
    sign, pharaoh = 1 - 2 * role, _pharaoh(search, opponent(color))
    square, heading = muzzle(search.cells, color)
    score, closest, length = 0, MAX_GAP - 1, 0
    search.stamp += 4
    while heading < SPLITS:
        square = unsigned(square + step_along(heading))
        score += _weigh(search, _light(search, color, role, square, heading), sign, tally)
        closest, length = min(closest, GAP[pharaoh, square]), length + 1
        if search.cells[square] != EMPTY:
            heading = effect_of(search.cells[square], heading)
    if heading == SPLITS:
        for index in range(length, aim(search.cells, color, search.rays, search.hits)[0]):
            square, heading = unpair(search.rays[index])
            score += _weigh(search, _light(search, color, role, square, heading), sign, tally)
            closest = min(closest, GAP[pharaoh, square])
    return score + _weigh(search, terms.CLOSEST + role * MAX_GAP + closest, sign, tally)


@jitable
def _crossing(search: SearchState, color: int, square: int, inward: int) -> int:
    """Return how near a side is to turning its beam `inward` on this square."""
    if search.cells[square] != EMPTY:
        return AT_A_PIECE
    heading, crossing = search.lit[square] - search.stamp, OUT_OF_REACH
    for step in board.AROUND:
        piece = piece_on(search.cells, square + step)
        if color_of(piece) == color and board.is_mirror(piece):
            if reflection_of(piece, heading) == inward and search.lit[square + step] < search.stamp:
                return RIGHT_MIRROR_BESIDE
            crossing = MIRROR_BESIDE
    return crossing


@jitable
def _lanes_score(search: SearchState, color: int, role: int, tally: Integers | None) -> int:
    """Weigh the ways in to the enemy pharaoh. Light is reversible, so they are traced from it."""
    sign, score = 1 - 2 * role, 0
    lanes, count, index = search.squares, 4, 0
    for heading in range(count):
        lanes[heading] = pair(_pharaoh(search, opponent(color)), heading)
    while index < count:
        square, heading = unpair(lanes[unsigned(index)])
        length, bends = 0, int(index >= 4)
        index += 1
        while heading < SPLITS:
            square = unsigned(square + step_along(heading))
            piece, inward = search.cells[square], heading ^ 2
            if piece == board.WALL:
                break
            if search.lit[square] >= search.stamp:
                crossing = _crossing(search, color, square, inward)
                score += _weigh(search, terms.CROSSING + 4 * role + crossing, sign, tally)
            if piece == EMPTY:
                lane = terms.LANE + role * board.FILES * board.RANKS + SEEN_BY[color, square]
                score += _weigh(search, lane, sign, tally)
                length += 1
                continue
            heading = effect_of(piece, heading)
            stance = 2 * (heading < ABSORBED) + (effect_of(piece, inward) == DESTROYS)
            row = 4 * (role * OWNED_KINDS + owned_kind(piece, color)) + stance
            score += _weigh(
                search, terms.GUARD + 4 * row + (3 if bends else min(length, 2)), sign, tally
            )
            bends += 1
            if heading == SPLITS and index <= 4:  # A lane forks only once, so it cannot loop.
                lanes[count] = pair(square, inward ^ 2)
                lanes[count + 1] = pair(square, reflection_of(piece, inward ^ 2))
                count += 2
    return score


@jitable
def evaluate(search: SearchState, mover: int, value: int, tally: Integers | None) -> int:
    """Return the score for the side to move, given `value` from `board_value`."""
    score = value if mover == board.SILVER else -value
    for role in range(2):
        color = mover if role == MOVING else opponent(mover)
        attack = _beam_score(search, color, role, tally) + _lanes_score(search, color, role, tally)
        score += attack if role == MOVING else -attack
    return score
