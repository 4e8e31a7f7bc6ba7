"""Signs that point things out on any board: a record's marks, a lesson's rings, a hint's arrow."""

from dataclasses import dataclass
from typing import Literal

Shape = Literal[
    "ring", "triangle", "square", "cross", "label", "arrow", "line", "clockwise", "anticlockwise"
]
Tone = Literal["plain", "good", "bad", "notice"]


@dataclass(frozen=True)
class Marker:
    shape: Shape
    place: str  # In the game's notation, such as "C3".
    text: str = ""  # Of a label.
    to: str = ""  # Where an arrow or a line ends.
    tone: Tone = "plain"
