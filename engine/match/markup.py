"""Signs that point things out on any board: a record's marks, a lesson's rings, a hint's arrow."""

from dataclasses import dataclass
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
