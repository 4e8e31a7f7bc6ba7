"""How a game puts the cat's assessments into words and signs."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from typing import Any, ClassVar, Generic

from engine.match.analysis import Assessment, Effort
from engine.match.signs import Sign, Tone
from engine.match.tree import Node, P
from engine.table.mind import Question
from engine.table.words import Sides


class Adviser(ABC, Generic[P]):
    job: ClassVar[str]
    has_territory: ClassVar[bool] = False
    slip: ClassVar[float]  # The least loss that is worth a word.

    def __init__(self, sides: Sides) -> None:
        self.sides = sides

    @abstractmethod
    def blunder(self, position: P) -> float:
        """The loss at which the coach speaks up. It also sets the scale of the graph."""

    @abstractmethod
    def has_choice(self, position: P) -> bool:
        """Whether there is anything to advise on."""

    @abstractmethod
    def name(self, position: P, action: Any) -> str:
        """In the game's notation, or nothing for an action that goes without saying."""

    @abstractmethod
    def signs(self, position: P, action: Any, tone: Tone) -> tuple[Sign, ...]: ...

    @abstractmethod
    def reason(self, position: P, assessment: Assessment) -> str:
        """Why its first action is good."""

    def deed(self, position: P, action: Any) -> str:
        """For someone who does not know the notation."""
        return self.name(position, action)

    @abstractmethod
    def amount(self, lead: float) -> str:
        """Such as "3 points"."""

    def figure(self, loss: float) -> str:
        return f"-{loss:.1f}" if loss < 10 else f"-{loss:.0f}"

    def turn_name(self, node: Node[P]) -> str:
        """Of the whole turn that ends at `node`."""
        return ", ".join(
            filter(None, (self.name(step.before, step.action) for step in node.turn()))
        )

    def standing(self, assessment: Assessment) -> str:
        if abs(assessment.lead) < self.slip / 2:
            return "The game looks even."
        leader = 1 if assessment.lead > 0 else 2
        return f"{self.sides.does(leader, 'lead')} by {self.amount(abs(assessment.lead))}."

    def danger(self, position: P) -> tuple[str, tuple[Sign, ...]]:
        """What the side to move stands to lose at once, for players who want warning."""
        return "", ()

    def numbers(self, node: Node[P]) -> tuple[Sign, ...]:
        """Move numbers, in a game whose pieces stay where they were put."""
        return ()

    def question(
        self,
        line: Sequence[Node[P]],
        depths: Sequence[int],
        effort: Effort,
        hear: Callable[[list[Assessment]], None],
        errand: object = None,
    ) -> Question:
        """`line` runs from the root, and `depths` are places in it."""
        actions = [node.action for node in line[1 : max(depths) + 1]]
        return Question(self.job, (line[0].position, actions, depths, effort), hear, errand)
