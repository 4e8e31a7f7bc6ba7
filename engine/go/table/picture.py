"""What the Go table looks like at one moment of an animation."""

from dataclasses import dataclass, field

from engine.core.timeline import Moment
from engine.go.board import EMPTY, Cells
from engine.go.position import Position
from engine.match.tree import Node
from engine.render.mesh import Item

GoMoment = Moment[Node[Position]]


@dataclass(frozen=True)
class Picture:
    resting: Cells
    moving: list[Item] = field(default_factory=list)
    traces: list[Item] = field(default_factory=list)
    prisoners: dict[int, int] | None = None  # In each side's lid, once any more have landed.


def without(cells: Cells, *points: int) -> Cells:
    rest = cells.copy()
    rest[[point for point in points if point]] = EMPTY
    return rest
