"""Whether Silver can force a win in so many moves, by trying every move of both sides.

Nothing is pruned but the siblings of a move that has settled its position. Repetition is ignored,
since a threefold one takes eight plies and a puzzle has at most five.
"""

from collections.abc import Iterator

import numpy as np

from engine.core.jit import compiled, jitable
from engine.khet.board import PHARAOH, SILVER, Cells, Integers, color_of, kind_of, opponent
from engine.khet.laser import MAX_BEAM, fire, restore
from engine.khet.moves import MAX_MOVES, list_moves, make, unmake
from engine.khet.pieces import Color, Move
from engine.khet.position import Position

MOVE, STRUCK, VICTIM, UNTRIED = range(4)  # What the stack holds for each ply.


@jitable
def _try_first(moves: Integers, count: int, favourite: int) -> None:
    for index in range(count):
        if moves[index] == favourite:
            moves[index], moves[count - 1] = moves[count - 1], favourite


@jitable
def _silver_wins(
    cells: Cells, color: int, stacking: bool, moves: Integers, stack: Integers, path: Integers
) -> bool:
    """Return whether Silver wins within as many plies as `stack` has rows."""
    ply, is_new, silver_wins = 0, True, False
    while ply >= 0:
        frame = stack[ply]
        if is_new:
            frame[UNTRIED] = list_moves(cells, color, stacking, moves[ply])
            _try_first(moves[ply], frame[UNTRIED], frame[MOVE])  # What settled a sibling.
            silver_wins = False  # If there is no move, which is a draw.
        else:
            restore(cells, frame[STRUCK], frame[VICTIM])
            unmake(cells, frame[MOVE])
        is_settled = not is_new and silver_wins == (color == SILVER)
        is_new = False
        if is_settled or frame[UNTRIED] == 0:
            ply, color = ply - 1, opponent(color)
            continue
        frame[UNTRIED] -= 1
        frame[MOVE] = moves[ply, frame[UNTRIED]]
        make(cells, frame[MOVE])
        frame[STRUCK], frame[VICTIM] = fire(cells, color, path)
        if kind_of(frame[VICTIM]) == PHARAOH:
            silver_wins = color_of(frame[VICTIM]) != SILVER
        elif ply + 1 == len(stack):
            silver_wins = False
        else:
            ply, color, is_new = ply + 1, opponent(color), True
    return silver_wins


_search = compiled(_silver_wins, allocates=False)


def wins_within(position: Position, moves: int) -> bool:
    """Return whether Silver has won, or is sure to by its `moves`th shot from now."""
    if position.result or moves == 0:
        return bool(position.result and position.result.winner is Color.SILVER)
    plies = 2 * moves - (position.to_move is Color.SILVER)
    tries, stack = np.empty((plies, MAX_MOVES), np.int64), np.zeros((plies, 4), np.int64)
    color, path = position.to_move.code, np.empty(MAX_BEAM, np.int64)
    return _search(position.cells(), color, position.rules.stacking, tries, stack, path)


def fastest_win(position: Position, limit: int) -> int | None:
    return next((moves for moves in range(limit + 1) if wins_within(position, moves)), None)


def winning_moves(position: Position, moves: int) -> Iterator[Move]:
    """Yield Silver's moves that win within `moves`, themselves included."""
    return (move for move in position.legal_moves if wins_within(position.after(move), moves - 1))
