"""What points things out on any board: a record's marks, a lesson's rings, a hint's arrow."""

from dataclasses import dataclass
from itertools import count
from string import ascii_uppercase
from typing import Literal, NamedTuple

Shape = Literal[
    "ring",
    "triangle",
    "square",
    "cross",
    "dot",
    "label",
    "arrow",
    "line",
    "clockwise",
    "anticlockwise",
    "badge",  # A disc with a move's loss on it.
    "ghost",  # A numbered move of a line that has not been played.
]
Tone = Literal["plain", "good", "fair", "doubtful", "bad", "notice"]


@dataclass(frozen=True)
class Marker:
    shape: Shape
    place: str  # In the game's notation, such as "C3".
    text: str = ""  # Of a label, a badge or a ghost.
    to: str = ""  # Where an arrow or a line ends.
    tone: Tone = "plain"
    side: int = 0  # Whose ghost it is.
    piece: str = ""  # A ghost's, in the notation of a game that has several kinds.


class Reason(NamedTuple):
    """Some sentences, and the markup for what they speak of."""

    text: str
    markup: tuple[Marker, ...] = ()


Markup = tuple[Marker, ...]


def without(markup: Markup, place: str) -> Markup:
    return tuple(marker for marker in markup if marker.place != place)


def toggled(markup: Markup, marker: Marker) -> Markup:
    """Return the markup with the marker in place of any there. The same shape again removes it."""
    is_there = any((old.place, old.shape) == (marker.place, marker.shape) for old in markup)
    return without(markup, marker.place) + (() if is_there else (marker,))


def next_letter(markup: Markup) -> str:
    used = {marker.text for marker in markup}
    return next((letter for letter in ascii_uppercase if letter not in used), "?")


def next_number(markup: Markup) -> str:
    used = {marker.text for marker in markup}
    return next(number for number in map(str, count(1)) if number not in used)
