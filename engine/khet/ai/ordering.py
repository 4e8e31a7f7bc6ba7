"""Which move to try next: the table's, then captures, then quiet moves by their history.

Only a move that touches the mover's beam can change its shot. Those are listed first, and each is
made and fired to see what it hits. The rest are listed only if no capture ends the search here.
"""

import numpy as np

from engine.core.jit import jitable
from engine.khet import board
from engine.khet.ai.evaluation import piece_value
from engine.khet.ai.state import SearchState, StackFrame
from engine.khet.board import SQUARES, Integers, color_of, is_mirror, kind_of, unsigned
from engine.khet.laser import aim, losers, muzzle, unpair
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
MISS = 0  # The rank of a shot that gains nothing, until quiet moves are wanted.
TAKEN = -(1 << 40)  # The rank of a move that has been handed out.
# By kind: none, pharaoh, pyramid, scarab, anubis, sphinx, obelisk, stack.
VICTIM_RANK = CAPTURE * np.array([0, 999, 2, 0, 3, 0, 2, 2], np.int64)


@jitable
def _history(search: SearchState, move: int) -> int:
    return int(search.history[pieces_before(move)[0], origin_of(move), action_of(move)])


@jitable
def update_history(search: SearchState, move: int, bonus: int) -> None:
    """Raise or lower a quiet move's history score, by less the nearer it is to the limit."""
    old = _history(search, move)
    new = old + bonus - old * abs(bonus) // MAX_HISTORY_SCORE
    search.history[pieces_before(move)[0], origin_of(move), action_of(move)] = new


@jitable
def _quiet_rank(search: SearchState, frame: StackFrame, move: int, value_before: int) -> int:
    """Return a rank from the move's history score and how much better the piece will stand."""
    if move == frame.killer:
        return KILLER
    gain = piece_value(search, pieces_after(move)[1], target_of(move), None) - value_before
    return _history(search, move) + GAIN_RANK * (gain if frame.color == board.SILVER else -gain)


@jitable
def toll_of(hits: Integers, count: int) -> int:
    """Return a number that is the same for two shots that destroy like pieces."""
    toll = 0
    for index in range(count):
        toll += unpair(hits[index])[1]
    return toll


@jitable
def _light_beam(search: SearchState, frame: StackFrame) -> int:
    """Mark the squares of the mover's beam and list each once in `squares`. Return how many."""
    length, hit_count = aim(search.cells, frame.color, search.rays, search.hits)
    frame.free_toll = toll_of(search.hits, hit_count)
    frame.free_losers = losers(search.hits, hit_count)
    search.rays[length] = muzzle(search.cells, frame.color)[0]
    search.stamp += 4
    count = 0
    for index in range(length + 1):
        square = unpair(search.rays[index])[0]
        if search.lit[square] < search.stamp and search.cells[square] != board.WALL:
            search.lit[square] = search.stamp
            search.squares[count] = square
            count += 1
    return count


@jitable
def _rank_shot(search: SearchState, frame: StackFrame, move: int) -> int:
    """Rank a move by what its shot destroys."""
    search.nodes += 1
    make(search.cells, move)
    count = aim(search.cells, frame.color, search.rays, search.hits)[1]
    unmake(search.cells, move)
    rank = MISS
    for index in range(count):
        victim = unpair(search.hits[index])[1]
        rank += int(VICTIM_RANK[kind_of(victim)]) * (-1 if color_of(victim) == frame.color else 1)
    if rank <= MISS:
        return rank
    return TAKEN if search.is_lapse and search.ply else rank + _history(search, move)


@jitable
def list_shots(search: SearchState, frame: StackFrame) -> None:
    cells, stacking, count = search.cells, search.stacking != 0, 0
    for index in range(_light_beam(search, frame)):
        square = unsigned(search.squares[index])
        if color_of(cells[square]) == frame.color:
            count = add_moves_from(cells, square, stacking, frame.moves, count)
        for direction in range(8):
            origin = unsigned(square - board.AROUND[direction])
            piece = cells[origin]
            if (color_of(piece) == frame.color) & is_mirror(piece):
                move = judge(cells, origin, direction, stacking)
                if move > 0 and search.lit[origin] < search.stamp:
                    frame.moves[count] = move
                    count += 1
    for index in range(count):
        move = frame.moves[index]
        frame.ranks[index] = TAKEN if move == frame.hash_move else _rank_shot(search, frame, move)
    frame.count = frame.probed = count


@jitable
def _list_quiet_moves_from(search: SearchState, frame: StackFrame, origin: int) -> None:
    piece, count = search.cells[origin], frame.count
    value = piece_value(search, piece, origin, None)
    end = add_moves_from(search.cells, origin, search.stacking != 0, frame.moves, count)
    for index in range(count, end):
        move = frame.moves[index]
        frame.moves[count], frame.ranks[count] = move, _quiet_rank(search, frame, move, value)
        is_shot = is_mirror(piece) & (search.lit[target_of(move)] >= search.stamp)
        count += (move != frame.hash_move) & (not is_shot)
    frame.count = count


@jitable
def list_the_rest(search: SearchState, frame: StackFrame) -> None:
    """Rank the shots that hit nothing, and add the moves that `list_shots` left out."""
    for index in range(frame.count):
        if frame.ranks[index] == MISS:
            move = frame.moves[index]
            value = piece_value(search, pieces_before(move)[0], origin_of(move), None)
            frame.ranks[index] = _quiet_rank(search, frame, move, value)
    _light_beam(search, frame)
    count = 0
    for square in SQUARES:  # With no branch, since no processor can guess where the pieces are.
        search.squares[count] = square
        is_ours = color_of(search.cells[square]) == frame.color
        count += is_ours & (search.lit[square] < search.stamp)
    for index in range(count):
        _list_quiet_moves_from(search, frame, unsigned(search.squares[index]))


@jitable
def take_best(search: SearchState, frame: StackFrame, above: int) -> int:
    """Return the listed move of highest rank and mark it taken, or NO_MOVE if none is `above`."""
    best = -1
    for index in range(frame.count):
        if frame.ranks[index] > above:
            best, above = index, frame.ranks[index]
    if best < 0:
        return NO_MOVE
    frame.ranks[best] = TAKEN
    search.nodes += best >= frame.probed
    return int(frame.moves[best])
