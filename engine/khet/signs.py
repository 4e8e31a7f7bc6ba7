"""Pointing out a move."""

from engine.khet.pieces import Move, Turn
from engine.match.signs import Shape, Sign, Tone


def signs_for(move: Move, tone: Tone) -> tuple[Sign, ...]:
    if move.turn:
        way: Shape = "clockwise" if move.turn is Turn.CLOCKWISE else "anticlockwise"
        return (Sign(way, str(move.origin), tone=tone),)
    ring = Sign("ring", str(move.origin), tone=tone)
    return ring, Sign("arrow", ring.place, to=str(move.target), tone=tone)
