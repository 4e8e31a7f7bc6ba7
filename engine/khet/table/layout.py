"""Where things are on a Khet table. The near player's home rank is nearest."""

from dataclasses import dataclass

import numpy as np

from engine.khet.board import FILES, RANKS
from engine.khet.pieces import Color, Direction, Square
from engine.render.space import Array
from engine.table.looks import PLAIN, Look

SQUARE, FRAME = 2.0, 1.9
HALF_SIZE = (FILES * SQUARE / 2 + FRAME, RANKS * SQUARE / 2 + FRAME)
FRAME_HEIGHT, BEAM_HEIGHT = 0.22, 0.38
RING_WIDTH = 2.5  # A ring lies on the board, around a piece and short of its neighbours.
PITCH = 56.0  # Steeper than at the Go table, so that a piece does not cover the square behind it.


@dataclass(frozen=True)
class Layout:
    near: Color
    look: Look = PLAIN

    @property
    def _step(self) -> float:
        return SQUARE if self.near is Color.SILVER else -SQUARE

    def at(self, square: Square, height: float = 0.0) -> Array:
        across, up = square.file - (FILES - 1) / 2, square.rank - (RANKS - 1) / 2
        return np.array([across * self._step, height, -up * self._step])

    def square_at(self, place: Array) -> Square:
        """Return the square at a place, which may be off the board."""
        file, rank = np.floor(place[::2] * (1, -1) / self._step + (FILES / 2, RANKS / 2))
        return Square(int(file), int(rank))

    def yaw(self, facing: Direction) -> float:
        """Return the angle that turns a model that faces +z to `facing`."""
        return (180 if self.near is Color.SILVER else 0) - 45 * facing

    def stepped(self, square: Square, across: int, down: int) -> Square:
        sign = 1 if self.near is Color.SILVER else -1
        file, rank = square.file + sign * across, square.rank - sign * down
        return Square(min(max(file, 0), FILES - 1), min(max(rank, 0), RANKS - 1))
