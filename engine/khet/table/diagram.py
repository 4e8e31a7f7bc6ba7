"""A Khet position for a printed page, with Silver at the bottom."""

from xml.etree.ElementTree import Element

from engine.core.elements import tag
from engine.khet.board import FILES, RANKS
from engine.khet.pieces import ALL_SQUARES, Color, Kind, Piece, Square
from engine.khet.position import Position
from engine.table.diagram import Diagram, text_at

FILLS = {Color.SILVER: "#c9ced6", Color.RED: "#e2483d"}
RESERVED = {Color.SILVER: "#eef0f3", Color.RED: "#fbe3e0", None: "#fff"}
OUTLINES = {  # Of a piece that faces north, and then of its mirror, shield or laser.
    Kind.PYRAMID: ("M-.52 0H.52L0 .52z", "M-.52 0H.52"),
    Kind.SCARAB: ("M-.5 -.11H.5V.11H-.5z", "M-.5 0H.5"),
    Kind.EYE: (
        "M-.5 0Q0 -.46 .5 0Q0 .46 -.5 0z",
        "M-.5 0H-.2M.2 0H.5M-.06 0a.06 .06 0 1 0 0 -.001",
    ),
    Kind.ANUBIS: ("M-.3 -.3H.3L.2 .32H-.2z", "M-.3 -.3H.3"),
    Kind.SPHINX: ("M0 -.38L.3 .32H-.3z", "M0 -.46V0"),
}


def _locate(square: Square) -> tuple[int, int]:
    return square.file, RANKS - 1 - square.rank


def _piece(square: Square, piece: Piece) -> Element:
    (x, y), fill = _locate(square), FILLS[piece.color]
    look = {"fill": fill, "stroke": "#000", "stroke_width": 0.02}
    if piece.kind not in OUTLINES:
        letter = text_at((x, y), str(piece)[1:], 0.36, "#000")
        return tag("g", tag("circle", cx=x, cy=y, r=0.36, **look), letter)
    body, face = OUTLINES[piece.kind]
    parts = tag("path", d=body, **look), tag("path", d=face, stroke="#000", stroke_width=0.07)
    return tag("g", *parts, transform=f"translate({x} {y}) rotate({45 * (piece.facing or 0)})")


def diagram_of(position: Position) -> Diagram:
    look = {"width": 1, "height": 1, "stroke": "#999", "stroke_width": 0.02}
    squares = [
        tag("rect", x=x - 0.5, y=y - 0.5, fill=RESERVED[square.reserved_for], **look)
        for square in ALL_SQUARES
        for x, y in [_locate(square)]
    ]
    pieces = [_piece(square, piece) for square, piece in position.pieces().items()]
    files, ranks = [chr(ord("a") + n) for n in range(FILES)], [*map(str, range(RANKS, 0, -1))]
    return Diagram(files, ranks, squares + pieces, lambda name: _locate(Square.parse(name)), 0.2)
