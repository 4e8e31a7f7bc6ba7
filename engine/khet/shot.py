"""A shot as a readable value: its beams, and the pieces that they destroy."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from engine.khet import laser
from engine.khet.board import WALL, Cells
from engine.khet.pieces import Color, Direction, Piece, Square


class Hit(NamedTuple):
    """A hit is a square, and the piece as it stood there before the shot."""

    square: Square
    piece: Piece


@dataclass(frozen=True)
class Beam:
    """A beam leaves `source`: a sphinx's square, one just off the board, or an Eye's.

    It enters `squares` in order, and is travelling along `heading` when it stops on the last or,
    if it `reaches_wall`, leaves it. `destroyed` is the piece on the last square as it was when hit.
    The light has travelled `start` squares from the laser to the source.
    """

    source: Square
    squares: tuple[Square, ...]
    heading: Direction
    reaches_wall: bool
    destroyed: Piece | None
    start: int


@dataclass(frozen=True)
class Shot:
    """A shot's first beam is the laser's. One that enters an Eye ends there, and two more begin.

    `hits` has each piece once, however many beams end on it.
    """

    color: Color
    beams: tuple[Beam, ...]
    hits: tuple[Hit, ...]

    def lost_by(self, color: Color) -> list[Hit]:
        """Return the hits on one side's pieces, the most valuable first."""
        hits = (hit for hit in self.hits if hit.piece.color is color)
        return sorted(hits, key=lambda hit: -hit.piece.kind.worth)


def trace(cells: Cells, color: Color) -> Shot:
    """Return what a side's laser would do to this board."""
    rays, hits = np.empty(laser.MAX_RAYS, np.int64), np.empty(laser.MAX_HITS, np.int64)
    length, count = laser.aim(cells, color.code, rays, hits)
    struck = map(laser.unpair, hits[:count].tolist())
    victims = tuple(Hit(Square.from_code(at), Piece.from_code(piece)) for at, piece in struck)
    return Shot(color, _beams(cells, rays[:length].tolist()), victims)


def _beams(cells: Cells, rays: list[int]) -> tuple[Beam, ...]:
    beams: list[Beam] = []
    run: list[tuple[int, int]] = []
    travelled: dict[tuple[int, int], int] = {}  # To each Eye, by the way in which light leaves it.
    for square, heading in map(laser.unpair, rays):
        run.append((square, heading))
        piece = int(cells[square])
        effect = laser.effect_of(piece, heading)
        if effect < laser.SPLITS:
            continue
        first, first_heading = run[0]
        source = first - laser.step_along(first_heading)
        start = travelled.get((source, first_heading), 0)
        if effect == laser.SPLITS:
            for onward in (heading, laser.reflection_of(piece, heading)):
                travelled.setdefault((square, onward), start + len(run))
        beam = Beam(
            Square.from_code(source),
            tuple(Square.from_code(at) for at, _heading in run if cells[at] != WALL),
            Direction(2 * heading),
            reaches_wall=piece == WALL,
            destroyed=Piece.from_code(piece) if effect == laser.DESTROYS else None,
            start=start,
        )
        beams.append(beam)
        run = []
    return tuple(beams)
