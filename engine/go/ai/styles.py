"""Styles of play. Each shifts a bot's liking among moves that are about equally good."""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from engine.go.board import PASS, SIDES, Points, opponent, places_of
from engine.go.position import Position

Mask = NDArray[np.bool_]
Floats = NDArray[np.float32]  # Not the network's own alias, since the window reads STYLES.

LEANING = 2.5  # Logits, for a move that is wholly in the style.
GRADE = 2.0  # Moves whose own logits differ by less than about this are of one grade.


def line_of(position: Position, moves: Points) -> Points:
    """Return how far each move is from the nearest edge, the edge being line 1."""
    places = places_of(moves)
    return np.asarray(np.minimum(places + 1, position.setup.size - places).min(1))


def is_low(position: Position, moves: Points) -> Mask:
    return line_of(position, moves) <= 3


def is_high(position: Position, moves: Points) -> Mask:
    return line_of(position, moves) >= 4


def is_contact(position: Position, moves: Points) -> Mask:
    return np.asarray((position.cells[moves[:, None] + SIDES] == opponent(position.turn)).any(1))


def is_elsewhere(position: Position, moves: Points) -> Mask:
    last = places_of(np.array([position.last_move or PASS]))
    return np.asarray(abs(places_of(moves) - last).max(1) > 2)


STYLES: dict[str, Callable[[Position, Points], Mask]] = {
    "territory": is_low,
    "influence": is_high,
    "fighting": is_contact,
    "hurried": is_elsewhere,
}


def leaning(
    style: str, position: Position, moves: Points, chances: Floats, merit: Floats
) -> Floats:
    """Return the chances of the moves in that style.

    Each grade of merit keeps its total, so that the bot errs as often and as badly as before.
    """
    grades = ((merit.max() - merit) // GRADE).astype(int)
    leant = chances * np.exp(LEANING * STYLES[style](position, moves))
    before, after = np.bincount(grades, chances)[grades], np.bincount(grades, leant)[grades]
    return np.asarray(leant * before / np.maximum(after, 1e-30))
