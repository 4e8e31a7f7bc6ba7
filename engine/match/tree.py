"""A game as a tree of positions: undo selects an earlier node, and forgets nothing."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import Any, Generic, Protocol, Self, TypeVar

from engine.match.signs import Sign


class State(Protocol):
    """What the shared code needs to know of any game's position."""

    @property
    def turn(self) -> int:
        """The side that acts next."""

    @property
    def is_mid_turn(self) -> bool:
        """Whether that side has moved and still owes its blast or shot."""

    @property
    def is_playing(self) -> bool:
        """False once the game is over, or is being counted."""

    @property
    def is_usual_start(self) -> bool:
        """Whether a new game could begin like this, as one from a file need not."""

    @property
    def is_over(self) -> bool: ...

    @property
    def winner(self) -> int | None: ...

    def after(self, action: Any) -> Self:
        """Return the next position, or raise IllegalMove."""


@dataclass(frozen=True)
class Resign:
    """The one action that every game has."""

    color: int


P = TypeVar("P", bound=State)


@dataclass(eq=False, repr=False)
class Node(Generic[P]):
    position: P
    action: Any = None
    parent: "Node[P] | None" = None
    children: "list[Node[P]]" = field(default_factory=list)  # The first is the main line.
    comment: str = ""
    signs: tuple[Sign, ...] = ()
    flaw: str = ""  # Why a move from a file is illegal.

    @property
    def before(self) -> P:
        """The position in which this node's action was taken."""
        return self.parent.position if self.parent else self.position

    def add(self, action: Any, position: P) -> "Node[P]":
        self.children.append(Node(position, action, self))
        return self.children[-1]

    def follow(self, action: Any) -> "Node[P]":
        """The child that `action` leads to, which is made if it is new. May raise IllegalMove."""
        known = next((child for child in self.children if child.action == action), None)
        return known or self.add(action, self.position.after(action))

    def ancestors(self) -> "Iterator[Node[P]]":
        node = self.parent
        while node:
            yield node
            node = node.parent

    def line(self) -> "list[Node[P]]":
        """From the root to this node."""
        return [self, *self.ancestors()][::-1]

    def main_line(self) -> "Iterator[Node[P]]":
        node = self
        while node.children:
            node = node.children[0]
            yield node


class Tree(Generic[P]):
    def __init__(self, start: P) -> None:
        self.root = self.current = Node(start)

    def actions(self) -> list[Any]:
        """The flat list of what led to the current position."""
        return [node.action for node in self.current.line()[1:]]

    def last(self) -> Node[P]:
        return [self.root, *self.root.main_line()][-1]

    def play(self, action: Any) -> Node[P]:
        """Take `action` and make it the main line. A line that was undone stays as a variation."""
        parent = self.current
        self.current = parent.follow(action)
        parent.children.sort(key=lambda child: child is not self.current)
        return self.current

    def earlier(self, is_stop: Callable[[P], bool]) -> Node[P] | None:
        return next((node for node in self.current.ancestors() if is_stop(node.position)), None)

    def later(self, is_stop: Callable[[P], bool]) -> Node[P] | None:
        line = self.current.main_line()
        return next((node for node in line if is_stop(node.position) or not node.children), None)
