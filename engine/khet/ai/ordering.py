"""Which move to try next: the table's, then captures, then quiet moves by their record.

Only a move that touches the mover's beam can change its shot. Those are listed first, and each is
made and fired to see what it hits. The rest are listed only if no capture ends the search here.
"""

import numpy as np

from engine.core.jit import jitable
from engine.khet.ai.evaluation import piece_worth
from engine.khet.ai.hashing import chance
from engine.khet.ai.state import Frame, Search
from engine.khet.board import (
    AROUND,
    EMPTY,
    SILVER,
    SQUARES,
    WALL,
    color_of,
    is_mirror,
    kind_of,
    natural,
)
from engine.khet.laser import aim, muzzle
from engine.khet.moves import (
    NO_MOVE,
    action_of,
    add_moves_from,
    judge,
    make,
    origin_of,
    pieces_after,
    pieces_before,
    target_of,
    unmake,
)

MAX_HISTORY_SCORE = 1 << 13
KILLER, CAPTURE = 2 * MAX_HISTORY_SCORE, 8 * MAX_HISTORY_SCORE
GAIN_RANK = 32  # For each point of evaluation.
MISS = 0  # The rank of a shot that destroys nothing, until quiet moves are wanted.
TAKEN = -(1 << 40)  # The rank of a move that has been handed out.
# By kind: none, pharaoh, pyramid, scarab, anubis, sphinx, obelisk, stack.
VICTIM_RANK = CAPTURE * np.array([0, 9, 2, 0, 3, 0, 2, 2], np.int64)


@jitable
def _history(search: Search, move: int) -> int:
    return int(search.history[pieces_before(move)[0], origin_of(move), action_of(move)])


@jitable
def reward(search: Search, move: int, bonus: int) -> None:
    """Raise or lower a quiet move's record, by less the nearer it is to the limit."""
    old = _history(search, move)
    new = old + bonus - old * abs(bonus) // MAX_HISTORY_SCORE
    search.history[pieces_before(move)[0], origin_of(move), action_of(move)] = new


@jitable
def _quiet_rank(search: Search, frame: Frame, move: int, worth_before: int) -> int:
    """Its record, and how much better the piece will stand."""
    if move == frame.killer:
        return KILLER
    gain = piece_worth(search, pieces_after(move)[1], target_of(move), None) - worth_before
    return _history(search, move) + GAIN_RANK * (gain if frame.color == SILVER else -gain)


@jitable
def _light_beam(search: Search, frame: Frame) -> int:
    """Mark the squares of the mover's beam and list each once in `squares`. Return how many."""
    length, _, frame.free_victim = aim(search.cells, frame.color, search.path)
    search.path[length] = muzzle(search.cells, frame.color)[0]
    search.stamp += 4
    count = 0
    for index in range(length + 1):
        square = natural(search.path[index])
        if search.lit[square] < search.stamp and search.cells[square] != WALL:
            search.lit[square] = search.stamp
            search.squares[count] = square
            count += 1
    return count


@jitable
def _probe(search: Search, frame: Frame, move: int) -> int:
    """Rank a move by what its shot destroys."""
    search.nodes += 1
    make(search.cells, move)
    victim = aim(search.cells, frame.color, search.path)[2]
    unmake(search.cells, move)
    if victim != EMPTY:
        rank = int(VICTIM_RANK[kind_of(victim)])
        if color_of(victim) == frame.color:
            return -rank
        if search.oversight and search.ply and chance(search, move, 100) < search.oversight:
            return TAKEN
        return rank + _history(search, move)
    return MISS


@jitable
def list_shots(search: Search, frame: Frame) -> None:
    cells, stacking, count = search.cells, search.stacking != 0, 0
    for index in range(_light_beam(search, frame)):
        square = natural(search.squares[index])
        if color_of(cells[square]) == frame.color:
            count = add_moves_from(cells, square, stacking, frame.moves, count)
        for direction in range(8):
            origin = natural(square - AROUND[direction])
            piece = cells[origin]
            if (color_of(piece) == frame.color) & is_mirror(piece):
                move = judge(cells, origin, direction, stacking)
                if move > 0 and search.lit[origin] < search.stamp:
                    frame.moves[count] = move
                    count += 1
    for index in range(count):
        move = frame.moves[index]
        frame.ranks[index] = TAKEN if move == frame.hint else _probe(search, frame, move)
    frame.count = frame.probed = count


@jitable
def _list_quiet_moves_from(search: Search, frame: Frame, origin: int) -> None:
    piece, count = search.cells[origin], frame.count
    worth = piece_worth(search, piece, origin, None)
    end = add_moves_from(search.cells, origin, search.stacking != 0, frame.moves, count)
    for index in range(count, end):
        move = frame.moves[index]
        frame.moves[count], frame.ranks[count] = move, _quiet_rank(search, frame, move, worth)
        is_shot = is_mirror(piece) & (search.lit[target_of(move)] >= search.stamp)
        count += (move != frame.hint) & (not is_shot)
    frame.count = count


@jitable
def list_the_rest(search: Search, frame: Frame) -> None:
    """Rank the shots that hit nothing, and add the moves that `list_shots` left out."""
    for index in range(frame.count):
        if frame.ranks[index] == MISS:
            move = frame.moves[index]
            worth = piece_worth(search, pieces_before(move)[0], origin_of(move), None)
            frame.ranks[index] = _quiet_rank(search, frame, move, worth)
    _light_beam(search, frame)
    count = 0
    for square in SQUARES:  # With no branch, since no processor can guess where the pieces are.
        search.squares[count] = square
        is_ours = color_of(search.cells[square]) == frame.color
        count += is_ours & (search.lit[square] < search.stamp)
    for index in range(count):
        _list_quiet_moves_from(search, frame, natural(search.squares[index]))


@jitable
def take_best(search: Search, frame: Frame, above: int) -> int:
    """Hand out the listed move of highest rank, or NO_MOVE if none ranks `above`."""
    best = -1
    for index in range(frame.count):
        if frame.ranks[index] > above:
            best, above = index, frame.ranks[index]
    if best < 0:
        return NO_MOVE
    frame.ranks[best] = TAKEN
    search.nodes += best >= frame.probed
    return int(frame.moves[best])
