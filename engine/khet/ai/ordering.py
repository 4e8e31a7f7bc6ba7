"""Which move to try next: the table's, then captures, then quiet moves by their record.

Only a move that touches the mover's beam can change its shot. Those are listed first, and each is
made and fired to see what it hits. The rest are listed only if no capture ends the search here.
"""

import numpy as np

from engine.core.jit import jitable
from engine.khet.ai.evaluation import piece_worth
from engine.khet.ai.hashing import chance
from engine.khet.ai.state import Frame, Search
from engine.khet.board import AROUND, EMPTY, SILVER, WALL, color_of, is_mirror, kind_of
from engine.khet.laser import aim, muzzle
from engine.khet.moves import (
    NO_MOVE,
    action_of,
    add_moves_from,
    judge,
    list_moves,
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
def _quiet_rank(search: Search, frame: Frame, move: int) -> int:
    """Its record, and how much better the piece will stand."""
    if move == frame.killer:
        return KILLER
    gain = piece_worth(search, pieces_after(move)[1], target_of(move), None)
    gain -= piece_worth(search, pieces_before(move)[0], origin_of(move), None)
    return _history(search, move) + GAIN_RANK * (gain if frame.color == SILVER else -gain)


@jitable
def _light_beam(search: Search, frame: Frame) -> int:
    """Mark the squares of the mover's beam and list each once in `beam`. Return how many."""
    length, _, destroys = aim(search.cells, frame.color, search.path)
    frame.free_victim = search.cells[search.path[length - 1]] if destroys else EMPTY
    search.path[length] = muzzle(search.cells, frame.color)[0]
    search.stamp += 4
    count = 0
    for index in range(length + 1):
        square = search.path[index]
        if search.lit[square] < search.stamp and search.cells[square] != WALL:
            search.lit[square] = search.stamp
            search.beam[count] = square
            count += 1
    return count


@jitable
def _redirects(search: Search, move: int) -> bool:
    """Whether `list_shots` lists this move: it changes a piece on the beam, or adds a mirror."""
    if search.lit[origin_of(move)] >= search.stamp:
        return True
    return bool(search.lit[target_of(move)] >= search.stamp) and is_mirror(pieces_before(move)[0])


@jitable
def _probe(search: Search, frame: Frame, move: int) -> int:
    """Rank a move by what its shot destroys."""
    search.nodes += 1
    make(search.cells, move)
    length, _, destroys = aim(search.cells, frame.color, search.path)
    victim = search.cells[search.path[length - 1]]
    unmake(search.cells, move)
    if destroys:
        rank = int(VICTIM_RANK[kind_of(victim)])
        if color_of(victim) == frame.color:
            return -rank
        if search.oversight and search.ply and chance(search, move, 100) < search.oversight:
            return TAKEN
        return rank + _history(search, move)
    return _quiet_rank(search, frame, move) if frame.depth > 0 else 0


@jitable
def list_shots(search: Search, frame: Frame) -> None:
    cells, stacking, count = search.cells, search.stacking != 0, 0
    for index in range(_light_beam(search, frame)):
        square = search.beam[index]
        if color_of(cells[square]) == frame.color:
            count = add_moves_from(cells, square, stacking, frame.moves, count)
        for direction in range(8):
            origin = square - AROUND[direction]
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
def list_the_rest(search: Search, frame: Frame) -> None:
    _light_beam(search, frame)
    others = frame.moves[frame.count :]
    for index in range(list_moves(search.cells, frame.color, search.stacking != 0, others)):
        move = others[index]
        if move != frame.hint and not _redirects(search, move):
            frame.moves[frame.count] = move
            frame.ranks[frame.count] = _quiet_rank(search, frame, move)
            frame.count += 1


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
