"""Pointing out a move."""

from engine.khet.pieces import Move
from engine.match.signs import Sign, Tone


def signs_for(move: Move, tone: Tone) -> tuple[Sign, ...]:
    ring = Sign("ring", str(move.origin), tone=tone)
    return (
        (ring,) if move.turn else (ring, Sign("arrow", ring.place, to=str(move.target), tone=tone))
    )
