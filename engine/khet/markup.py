"""The markup that shows a Khet move on the board."""

from engine.khet.pieces import Move, Turn
from engine.match.markup import Marker, Shape, Tone


def markup_for(move: Move, tone: Tone) -> tuple[Marker, ...]:
    if move.turn:
        way: Shape = "clockwise" if move.turn is Turn.CLOCKWISE else "anticlockwise"
        return (Marker(way, str(move.origin), tone=tone),)
    ring = Marker("ring", str(move.origin), tone=tone)
    return ring, Marker("arrow", ring.place, to=str(move.target), tone=tone)
