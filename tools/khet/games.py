"""Varied openings, and a referee that plays a game out."""

import random
from collections.abc import Callable, Mapping
from dataclasses import dataclass

from engine.khet.pieces import BadNotation, Color, Move
from engine.khet.position import UNSPLIT_SETUPS, Position
from engine.match.errors import IllegalMove

Player = Callable[[Position], str]

OPENING_PLIES = 4
MAX_PLIES = 300
FORFEIT = "forfeit"


@dataclass(frozen=True)
class FinishedGame:
    winner: Color | None
    ending: str
    moves: list[str]

    def points(self, color: Color) -> float:
        return 0.5 if self.winner is None else float(self.winner is color)


def opening(
    rules: str, number: int, plies: int = OPENING_PLIES, setups: tuple[str, ...] = UNSPLIT_SETUPS
) -> Position:
    """Return one of the setups, by `number`, after random moves that destroy nothing."""
    generator = random.Random(number)
    position = Position.start(rules, setups[number % len(setups)])
    for _ in range(plies):
        moves = generator.sample(position.legal_moves, len(position.legal_moves))
        turns = (position.play(move).fire() for move in moves)
        position = next(after for after, shot in turns if not shot.hits)
    return position


def play_out(position: Position, players: Mapping[Color, Player]) -> FinishedGame:
    """Return the finished game. A player that answers with anything but a legal move loses."""
    moves: list[str] = []
    while not position.result:
        if len(moves) == MAX_PLIES:
            return FinishedGame(None, f"{MAX_PLIES} plies", moves)
        moves.append(players[position.to_move](position))
        try:
            position = position.after(Move.parse(moves[-1]))
        except (BadNotation, IllegalMove):
            return FinishedGame(position.to_move.opponent, FORFEIT, moves)
    return FinishedGame(position.result.winner, position.result.ending.value, moves)
