"""How the analysis of Khet is spelled in a record."""

from collections.abc import Iterable, Sequence

from engine.khet.pieces import Move
from engine.khet.state import FIRE, Fire, State


def with_shots(moves: Iterable[Move]) -> tuple[Move | Fire, ...]:
    return tuple(action for move in moves for action in (move, FIRE))


class KhetNotation:
    ownership_size = 0

    def identity(self, position: State) -> bytes:
        board = position.position
        state = f"{board.rules} {board.to_move} {board.moved} {position.is_over} {position.winner}"
        return board.board + state.encode()

    def spell(self, position: State, line: Sequence[Move | Fire]) -> list[str]:
        return [str(action) for action in line if isinstance(action, Move)]

    def parse(self, position: State, words: Sequence[str]) -> tuple[Move | Fire, ...]:
        return with_shots(map(Move.parse, words))
