"""Whether a side can force a win in so many moves, by trying every move of both sides.

A win is a hit on the other pharaoh alone. Where a `lead` is given, it is also a win to be so many
pieces ahead after the other side's reply. A last shot that falls short of that lead fails,
whatever the reply.

Nothing is pruned but the siblings of a move that has settled its position. Repetition is ignored,
since a threefold one takes eight plies and a puzzle has at most six.
"""

from collections.abc import Iterator

import numpy as np

from engine.core.jit import compiled, jitable
from engine.khet.board import Cells, Integers, color_of, opponent
from engine.khet.laser import MAX_HITS, MAX_RAYS, fire, losers, restore, unpair
from engine.khet.moves import MAX_MOVES, list_moves, make, unmake
from engine.khet.pieces import Color, Move
from engine.khet.position import Position
from engine.khet.puzzles.catalogue import lead_of

MOVE, UNTRIED, HIT_COUNT, HITS = range(4)  # What the stack holds for each ply. HITS is the rest.
TOO_MANY = 100  # Pieces, so that nothing but the pharaoh will do.


@jitable
def _try_first(moves: Integers, count: int, favourite: int) -> None:
    for index in range(count):
        if moves[index] == favourite:
            moves[index], moves[count - 1] = moves[count - 1], favourite


@jitable
def _gain(frame: Integers, side: int) -> int:
    gain = 0
    for index in range(frame[HIT_COUNT]):
        gain += -1 if color_of(unpair(frame[HITS + index])[1]) == side else 1
    return gain


@jitable
def _wins(
    cells: Cells,
    color: int,
    side: int,
    lacking: int,
    stacking: bool,
    moves: Integers,
    stack: Integers,
    rays: Integers,
) -> bool:
    """Return whether `side` hits the pharaoh, or gains the pieces that it is `lacking`.

    `color` moves first. `stack` has a row for each ply, of which the last is the other side's.
    """
    ply, is_new, wins = 0, True, False
    while ply >= 0:
        frame, hits = stack[ply], stack[ply, HITS:]
        if is_new:
            frame[UNTRIED] = list_moves(cells, color, stacking, moves[ply])
            _try_first(moves[ply], frame[UNTRIED], frame[MOVE])  # What settled a sibling.
            wins = False  # If there is no move, which is a draw.
        else:
            restore(cells, hits, frame[HIT_COUNT])
            unmake(cells, frame[MOVE])
            lacking += _gain(frame, side)
        is_settled = not is_new and wins == (color == side)
        is_new = False
        if is_settled or frame[UNTRIED] == 0:
            ply, color = ply - 1, opponent(color)
            continue
        frame[UNTRIED] -= 1
        frame[MOVE] = moves[ply, frame[UNTRIED]]
        make(cells, frame[MOVE])
        frame[HIT_COUNT] = fire(cells, color, rays, hits)
        lacking -= _gain(frame, side)
        fallen = losers(hits, frame[HIT_COUNT])
        if fallen:
            wins = fallen == opponent(side)
        elif lacking <= 0 and color != side:
            wins = True
        elif lacking > 0 and ply + 2 >= len(stack):
            wins = False
        else:
            ply, color, is_new = ply + 1, opponent(color), True
    return wins


_search = compiled(_wins, allocates=False)


def wins_within(
    position: Position, moves: int, side: Color = Color.SILVER, lead: int | None = None
) -> bool:
    """Return whether a side has won, or is sure to with `moves` more shots."""
    if position.result:
        return position.result.winner is side
    lacking = TOO_MANY if lead is None else lead - lead_of(position, side)
    is_own_turn = position.to_move is side
    if lacking <= 0 and is_own_turn:
        return True
    if lacking > 0 and moves == 0:
        return False
    plies = 2 * moves + (not is_own_turn)
    tries = np.empty((plies, MAX_MOVES), np.int64)
    stack = np.zeros((plies, HITS + MAX_HITS), np.int64)
    color, rays = position.to_move.code, np.empty(MAX_RAYS, np.int64)
    stacking = position.rules.stacking
    return _search(position.cells(), color, side.code, lacking, stacking, tries, stack, rays)


def fastest_win(
    position: Position, limit: int, side: Color = Color.SILVER, lead: int | None = None
) -> int | None:
    return next((n for n in range(limit + 1) if wins_within(position, n, side, lead)), None)


def winning_moves(position: Position, moves: int, lead: int | None = None) -> Iterator[Move]:
    """Yield the moves that win within `moves`, themselves included, for the side to move."""
    for move in position.legal_moves:
        if wins_within(position.after(move), moves - 1, position.to_move, lead):
            yield move


def saving_moves(position: Position, moves: int) -> Iterator[Move]:
    """Yield the moves after which the other side cannot force a win within `moves`."""
    for move in position.legal_moves:
        if not wins_within(position.after(move), moves, position.to_move.opponent):
            yield move
