"""What a game must say for its positions to be set up by hand."""

from abc import ABC, abstractmethod
from typing import Any, ClassVar, Generic, NamedTuple

from engine.core.options import Option, Values
from engine.match.markup import Marker
from engine.match.tree import P


class Tool(NamedTuple):
    """A tool puts one side's piece on the board. With no side, it erases."""

    label: str
    side: int = 0
    kind: Any = None


class SetUpKit(ABC, Generic[P]):
    """A kit returns each change as a position that can be saved, or raises IllegalMove."""

    tip: ClassVar[str]  # On using the tools, untranslated.
    options: ClassVar[tuple[Option, ...]]  # The board and the rules.

    @abstractmethod
    def as_start(self, position: P, turn: int) -> P:
        """Return the same pieces with that side to play, and no history."""

    @abstractmethod
    def tools(self, position: P) -> list[Tool]:
        """Return the tools for the pieces, with the two sides' in turn."""

    @abstractmethod
    def apply(self, position: P, tool: Tool, place: str) -> P: ...

    @abstractmethod
    def cleared(self, position: P) -> P:
        """Return the position with as few pieces as the game allows."""

    @abstractmethod
    def terms(self, position: P) -> Values:
        """Return the value of each option."""

    @abstractmethod
    def with_terms(self, position: P, values: Values) -> P: ...

    @abstractmethod
    def table_kind(self, position: P) -> object:
        """Return what a table is built for. A position that differs in it needs another table."""

    def pointer(self, position: P, tool: Tool, place: str) -> Marker:
        """Return the marker that shows where the tool would act."""
        return Marker("ring", place, tone="notice")
