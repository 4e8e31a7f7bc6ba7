"""What a match reports to the table and to the rewards. Each has already happened."""

from dataclasses import dataclass
from typing import Any, Literal

from engine.match.tree import Node

Advice = Literal["hint", "estimate", "line", "analysis"]


@dataclass(frozen=True)
class Acted:
    node: Node[Any]
    by_engine: bool = False


@dataclass(frozen=True)
class Jumped:
    """The current position has changed, with no action to show for it."""


@dataclass(frozen=True)
class WentBack(Jumped):
    """The game itself, and not only a review of it, has moved to another turn."""


@dataclass(frozen=True)
class Advised:
    kind: Advice


@dataclass(frozen=True)
class OutOfTime:
    side: int


@dataclass(frozen=True)
class Finished:
    node: Node[Any]


Event = Acted | Jumped | Advised | OutOfTime | Finished
