"""The answer to mirror Go, where Black takes the centre and copies every move across it.

With no komi that wins by the centre stone. But the side that is copied is a move ahead in every
race to capture, so it starts one against the chain at the centre.
"""

import numpy as np

from engine.core.jit import compiled
from engine.go import board
from engine.go.ai.moves import legal_moves
from engine.go.board import BLACK, EMPTY, SIDES, Cells, grid, opponent, point_at
from engine.go.position import Position

COPIES = 3  # That many in a row are no accident.
BEAM = 24  # Boards kept at each move of the race.
LONGEST_RACE = 16

_place, _chain_at = compiled(board.place), compiled(board.chain_at)


def moves_against_mirror(position: Position) -> list[int]:
    """Return the moves that start the shortest race found, if being mirrored would lose."""
    size, color = position.setup.size, position.turn
    centre = point_at(size // 2, size // 2)
    if not _is_losing_to_mirror(position, centre):
        return []
    beam = {position.cells.tobytes(): set[int]()}  # Each board, with the first moves that reach it.
    for _ in range(LONGEST_RACE):
        reached, winning = dict[bytes, set[int]](), set[int]()
        for key, firsts in beam.items():
            cells = np.frombuffer(key, np.int8).copy()
            for move in _race_moves(cells, centre):
                after = cells.copy()
                if _place(after, move, color) == (0, 0):
                    if _place(after, 2 * centre - move, opponent(color)) == (0, 0):
                        reached.setdefault(after.tobytes(), set()).update(firsts or {move})
                elif after[centre] == EMPTY:
                    winning |= firsts or {move}
        if winning:
            return sorted(winning & set(legal_moves(position)))
        beam = {
            key: reached[key]
            for key in sorted(reached, key=lambda k: _moves_left(k, centre))[:BEAM]
        }
    return []


def _is_losing_to_mirror(position: Position, centre: int) -> bool:
    setup, color = position.setup, position.turn
    komi = -setup.komi if color == BLACK else setup.komi
    if setup.size % 2 == 0 or position.cells[centre] != opponent(color) or komi > 1:
        return False
    stones = grid(position.cells, setup.size)
    own, copies = stones == color, np.flip(stones == opponent(color))
    return bool(own.sum() >= COPIES and (own != copies).sum() == 1)


def _race_moves(cells: Cells, centre: int) -> set[int]:
    """Return the liberties of the chain at the centre, and of the chains that touch it."""
    stones, liberties = _chain_at(cells, centre)
    moves, around = set(liberties.tolist()), (stones[:, None] + SIDES).ravel()
    for stone in around[cells[around] == opponent(cells[centre])].tolist():
        moves.update(_chain_at(cells, stone)[1].tolist())
    return moves


def _moves_left(key: bytes, centre: int) -> int:
    """Return a guess at how long the race has to run: a move for each liberty, and more if cut."""
    cells = np.frombuffer(key, np.int8).copy()
    stones, liberties = _chain_at(cells, centre)
    # The copies of that chain's stones must be one chain, or the smaller part is captured first.
    arms = {2 * centre - stone for stone in stones.tolist()} - {centre}
    joined = set(_chain_at(cells, min(arms))[0].tolist()) if arms else set()
    return len(liberties) + (0 if arms <= joined else 4)
