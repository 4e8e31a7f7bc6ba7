"""Capturing dead stones on the board, for when the players do not agree that they are dead."""

from engine.go.ai.endgame import dead_stones_of
from engine.go.ai.moves import self_ataris, sound_moves
from engine.go.ai.network import Evaluator
from engine.go.board import PASS, SIDES, Cells, chain_at, opponent
from engine.go.position import Position


def cleanup_move(network: Evaluator, position: Position) -> int:
    """Return a move toward capturing the enemy's dead stones, or PASS if none is left or safe."""
    cells, own, dead = position.cells, position.turn, dead_stones_of(network, position)
    prey = {stone for stone in dead if cells[stone] == opponent(own)}
    liberties = _liberties(cells, prey)
    walls = {point + side for point in liberties for side in SIDES if cells[point + side] == own}
    sound = sound_moves(position, network.opinion(position).policy)
    approaches = _liberties(cells, walls) - liberties
    # A liberty that cannot be filled safely takes a sacrifice, or a connection first.
    for point in (
        *(move for move in sound if move in liberties),
        *(move for move in self_ataris(position) if move in liberties),
        *(move for move in sound if move in approaches),
    ):
        after = position.play(point)
        if dead_stones_of(network, after) == {stone for stone in dead if after.cells[stone]}:
            return point
    return PASS


def _liberties(cells: Cells, stones: set[int]) -> set[int]:
    return {liberty for stone in stones for liberty in chain_at(cells, stone)[1].tolist()}
