"""What a table is being used for: a game, a review, a lesson."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any, ClassVar, Generic

import pygame

from engine.match.match import Match
from engine.match.signs import Sign
from engine.match.tree import Node, P
from engine.table.mind import Question
from engine.table.orbit import USUAL_MARGINS
from engine.ui.sheet import Button, Panel

if TYPE_CHECKING:
    from engine.match.analysis import Assessment
    from engine.table.table import Table


class Activity(ABC, Generic[P]):
    """The table keeps the board, the animals and the player's hand, and asks this all else."""

    margins = USUAL_MARGINS  # What the camera leaves free for the panels.
    preferences: ClassVar[Mapping[str, Any]] = {}  # They stand in for the player's.
    is_brisk = False  # The cat neither muses on its moves nor carries them.

    def __init__(self, table: "Table[P]", match: Match[P]) -> None:
        self.table, self.match = table, match

    @abstractmethod
    def panels(self) -> list[Panel]:
        """The table's `Voice` makes two that most activities want."""

    @abstractmethod
    def escape(self) -> None:
        """Esc was pressed, with nothing to skip or let go of."""

    @property
    def takes_moves(self) -> bool:
        """Whether the player's hand is live."""
        return self.match.is_players_turn

    def take(self, action: Any) -> None:
        """The player has chosen this. IllegalMove refuses it, and its message is shown."""
        self.table.act(action)

    def question(self) -> Question | None:
        """Asked whenever the position has changed, or after `table.mind.retry()`."""
        return None

    def arrive(self) -> None:
        """The current position has changed. What led to it may not have been shown yet."""

    def settle(self) -> None:
        """`Table.act` has played an action, of either side."""

    def react_to(self, node: Node[P]) -> None:
        """An action has been shown to its end, or to its bang."""

    def update(self, seconds: float) -> float:
        """Return how long nothing will change."""
        return float("inf")

    def handle(self, event: pygame.Event) -> bool:
        """A first look at the input. Return whether it was used up."""
        return False

    def commands(self) -> Sequence[Button]:
        """Those whose keys go with Ctrl."""
        return ()

    def signs(self) -> Sequence[Sign]:
        """Drawn while nothing moves."""
        return ()

    def shading(self) -> "Assessment | None":
        """Its territory is drawn, in a game that has any."""
        return None

    def end(self) -> None:
        """The table is being left, or put to another use."""
