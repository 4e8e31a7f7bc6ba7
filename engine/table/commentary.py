"""How a game puts a bot's assessments into words and markup."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Any, ClassVar, Generic

from engine.core.translation import _
from engine.core.worker import Job
from engine.match.analysis import Assessment, Effort
from engine.match.markup import Marker, Tone
from engine.match.tree import Node, P
from engine.table.sides import Sides


class Commentary(ABC, Generic[P]):
    job: ClassVar[str]
    has_territory: ClassVar[bool] = False
    slip: ClassVar[float]  # The least loss that is worth a word.

    def __init__(self, sides: Sides) -> None:
        self.sides = sides

    @abstractmethod
    def blunder(self, position: P) -> float:
        """Return the loss at which the coach speaks up. It also sets the scale of the graph."""

    @abstractmethod
    def name(self, position: P, action: Any) -> str:
        """Return the action's notation, or nothing for one that goes without saying."""

    def describe(self, position: P, action: Any) -> str:
        """Return the action in words, for someone who does not know the notation."""
        return self.name(position, action)

    @abstractmethod
    def markup(self, position: P, action: Any, tone: Tone) -> tuple[Marker, ...]: ...

    @abstractmethod
    def reason(self, position: P, assessment: Assessment) -> str:
        """Return a sentence on why the assessment's first action is good."""

    @abstractmethod
    def loss(self, amount: float) -> str:
        """Return a sentence on what a move has given up."""

    @abstractmethod
    def lead(self, side: int, amount: float) -> str:
        """Return a sentence on how far that side is ahead."""

    def standing(self, assessment: Assessment) -> str:
        if abs(assessment.lead) < self.slip / 2:
            return _("The game looks even.")
        return self.lead(1 if assessment.lead > 0 else 2, abs(assessment.lead))

    def danger(self, position: P) -> tuple[str, tuple[Marker, ...]]:
        """Return what the side to move stands to lose at once, for players who want warning."""
        return "", ()

    def numbers(self, node: Node[P]) -> tuple[Marker, ...]:
        """Return move numbers, in a game whose pieces stay where they were put."""
        return ()

    def assessing(self, line: Sequence[Node[P]], depths: Sequence[int], effort: Effort) -> Job:
        """Return the job that assesses these places in a line, which runs from the root."""
        actions = [node.action for node in line[1 : max(depths) + 1]]
        return Job(self.job, (line[0].position, actions, depths, effort))
