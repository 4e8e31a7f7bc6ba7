"""A small flat picture of a Khet position and both beams, with Silver at the bottom."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import cos, sin, tau

import pygame
from pygame import FRect, Surface, Vector2

from engine.khet.board import FILES, RANKS
from engine.khet.pieces import ALL_SQUARES, Color, Kind, Piece, Square
from engine.khet.position import Position
from engine.ui.sheet import Sheet

Outline = Sequence[tuple[float, float]]

SIDE = 96  # Of a square, in pixels, before the picture is shrunk to fit.
GROUT, GOLD, GLASS, EYE_GLASS, INK = "#171a22", "#f2c14e", "#7fd8ff", "#c690ff", "#14161c"
TILES = {None: "#313747", Color.SILVER: "#525a6c", Color.RED: "#5e3038"}
BODIES = {Color.SILVER: "#e4e8ef", Color.RED: "#ea4a3e"}
BEAMS = {Color.SILVER: "#a9b8cc", Color.RED: "#d9665c"}


def _bar(width: float, top: float, bottom: float) -> Outline:
    return (-width, top), (width, top), (width, bottom), (-width, bottom)


def _disc(radius: float) -> Outline:
    return [(radius * cos(tau * n / 24), radius * sin(tau * n / 24)) for n in range(24)]


_POINTS = (-0.26, -0.16), (-0.11, -0.02), (0, -0.24), (0.11, -0.02), (0.26, -0.16)
_CROWN = (-0.22, 0.16), *_POINTS, (0.22, 0.16)
# Each piece as it faces north, in squares, from the bottom up. None is its side's colour.
LAYERS: dict[Kind, list[tuple[str | None, Outline]]] = {
    Kind.PHARAOH: [(GOLD, _disc(0.44)), (None, _disc(0.37)), (INK, _CROWN)],
    Kind.PYRAMID: [(None, ((-0.52, 0), (0.52, 0), (0, 0.52))), (GLASS, _bar(0.52, -0.08, 0.02))],
    Kind.SCARAB: [(GLASS, _bar(0.42, -0.17, 0.17)), (None, _bar(0.5, -0.09, 0.09))],
    Kind.EYE: [(EYE_GLASS, _bar(0.54, -0.1, 0.1)), (None, _disc(0.31)), (EYE_GLASS, _disc(0.17))],
    Kind.OBELISK: [(None, _bar(0.28, -0.28, 0.28))],
    Kind.ANUBIS: [(None, _bar(0.27, -0.25, 0.32)), (GOLD, _bar(0.36, -0.36, -0.2))],
    Kind.SPHINX: [(None, ((0, -0.42), (0.32, 0), (0.32, 0.34), (-0.32, 0.34), (-0.32, 0)))],
}
UPPER_OBELISK = [(INK, _bar(0.19, -0.19, 0.19)), (None, _bar(0.13, -0.13, 0.13))]


def _middle(square: Square) -> Vector2:
    return Vector2(square.file + 0.5, RANKS - square.rank - 0.5) * SIDE


def _draw_piece(image: Surface, square: Square, piece: Piece) -> None:
    for ink, outline in LAYERS[piece.kind] + (UPPER_OBELISK if piece.height > 1 else []):
        turned = (Vector2(point).rotate(45 * (piece.facing or 0)) for point in outline)
        points = [_middle(square) + SIDE * point for point in turned]
        pygame.draw.polygon(image, ink or BODIES[piece.color], points)


@dataclass(frozen=True)
class SetupPicture:
    position: Position
    aspect = FILES / RANKS

    def lay_out(self, sheet: Sheet, box: FRect) -> None:
        image = Surface((FILES * SIDE, RANKS * SIDE))
        image.fill(GROUT)
        for square in ALL_SQUARES:
            tile = FRect(0, 0, SIDE - 6, SIDE - 6).move_to(center=_middle(square))
            pygame.draw.rect(image, TILES[square.reserved_for], tile, border_radius=8)
        for color, ink in BEAMS.items():
            aside = Vector2(4, 4) * (1 if color is Color.SILVER else -1)  # So that both show.
            for beam in self.position.trace(color).beams:
                squares = [beam.source, *beam.squares]
                squares += [squares[-1].neighbour(beam.heading)] if beam.reaches_wall else []
                pygame.draw.lines(image, ink, False, [_middle(at) + aside for at in squares], 5)
        for square, piece in self.position.pieces().items():
            _draw_piece(image, square, piece)
        sheet.box(box, GROUT, "edge", radius=10)
        size = Vector2(box.inflate(-12, -12).size) * sheet.scale
        sheet.stamp(pygame.transform.smoothscale(image, size), center=box.center)
