"""A game as a tree of positions: undo selects an earlier node, and forgets nothing."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, Generic, Protocol, Self, TypeVar

from engine.match.clock import Clock
from engine.match.markup import Marker

SIDES = (1, 2)  # Black and White, or Silver and Red.
MOST_FINDINGS, LONGEST_FINDING = 5000, 2500  # Lines of analysis, and the letters in one.
_FINDING = re.compile(r"([0-9a-f]{12}(?:-[a-z]{1,12})?)(?: ([\w .|^+/=-]*))?", re.ASCII)


class State(Protocol):
    """What the shared code needs to know of any game's position."""

    @property
    def turn(self) -> int:
        """The side that acts next."""

    @property
    def is_mid_turn(self) -> bool:
        """Whether that side has moved and still owes its blast or shot."""

    @property
    def is_provisional(self) -> bool:
        """Whether that move is no part of the game until its turn is finished."""

    @property
    def is_playing(self) -> bool:
        """False once the game is over, or is being counted."""

    @property
    def is_usual_start(self) -> bool:
        """Whether a new game could begin like this, as one from a file need not."""

    @property
    def favoured(self) -> int | None:
        """The side to which the game's terms give a head start."""

    @property
    def is_over(self) -> bool: ...

    @property
    def winner(self) -> int | None: ...

    @property
    def proposed_winner(self) -> int | None:
        """The winner by the bot's count, whatever the players then agreed."""

    def after(self, action: Any) -> Self:
        """Return the next position, or raise IllegalMove."""


@dataclass(frozen=True)
class Resign:
    """Give up the game, as every game allows."""

    color: int


@dataclass(frozen=True)
class TimeOut(Resign):
    """Lose the game on the clock."""


P = TypeVar("P", bound=State)


def other_side(side: int) -> int:
    return sum(SIDES) - side


def is_move(action: Any) -> bool:
    """Return whether the action has a move number, as a blast, a shot or a resignation has not."""
    return getattr(action, "is_move", False)


class Node(Generic[P]):
    """A node is an action and the position after it. Its `number` counts the moves so far."""

    __slots__ = (
        *("_position", "action", "parent", "children", "number"),
        *("comment", "markup", "flaw", "clocks", "extras"),
    )

    def __init__(
        self, position: P | None, action: Any = None, parent: "Node[P] | None" = None
    ) -> None:
        self._position, self.action, self.parent = position, action, parent
        self.children: list[Node[P]] = []  # The first is the main line.
        self.number: int = parent.number + is_move(action) if parent else 0
        self.comment = ""
        self.markup: tuple[Marker, ...] = ()
        self.flaw = ""  # Why a move from a file is illegal, untranslated.
        self.clocks: dict[int, Clock] | None = None  # The mover's, once it had acted.
        self.extras: Any = None  # What else its file said here, to be written back.

    @property
    def position(self) -> P:
        """The position, made on first use, since most of a large record's are never seen."""
        unsettled, node = [], self
        while node._position is None:
            assert node.parent
            unsettled.append(node)
            node = node.parent
        position = node._position
        for node in reversed(unsettled):
            position = node._position = position.after(node.action)
        return position

    @position.setter
    def position(self, position: P) -> None:
        self._position = position

    @property
    def before(self) -> P:
        """The position in which this node's action was taken."""
        return self.parent.position if self.parent else self.position

    def add(self, action: Any, position: P | None = None) -> "Node[P]":
        """Return a new child. With no position, the caller vouches that the action is legal."""
        self.children.append(child := Node(position, action, self))
        return child

    def follow(self, action: Any) -> "Node[P]":
        """Return the child that `action` leads to, made if it is new, or raise IllegalMove."""
        known = next((child for child in self.children if child.action == action), None)
        return known or self.add(action, self.position.after(action))

    def promote(self) -> None:
        """Make the line that leads here the main one."""
        node = self
        while node.parent:
            if (siblings := node.parent.children)[0] is not node:
                siblings.insert(0, siblings.pop(siblings.index(node)))
            node = node.parent

    def ancestors(self) -> "Iterator[Node[P]]":
        node = self.parent
        while node:
            yield node
            node = node.parent

    def line(self) -> "list[Node[P]]":
        """Return the nodes from the root to this one."""
        return [self, *self.ancestors()][::-1]

    def turn(self) -> "list[Node[P]]":
        """Return the one or two nodes of the turn that has come this far."""
        return [self.parent, self] if self.parent and self.before.is_mid_turn else [self]

    def main_line(self) -> "Iterator[Node[P]]":
        node = self
        while node.children:
            node = node.children[0]
            yield node


class Tree(Generic[P]):
    def __init__(self, start: P) -> None:
        self.root = self.current = Node(start)
        self.bookmark: Node[P] | None = None  # Where the game was left, while `current` wanders.
        self.analysis: dict[str, str] = {}  # Text that findings.py reads, by its key.

    def keep_analysis(self, line: str) -> None:
        """Keep a line of analysis, if it looks like one. The oldest make room for it."""
        if len(line) <= LONGEST_FINDING and (found := _FINDING.fullmatch(line.strip())):
            self.analysis.pop(found[1], None)
            self.analysis[found[1]] = found[2] or ""
            if len(self.analysis) > MOST_FINDINGS:
                del self.analysis[next(iter(self.analysis))]

    def analysis_lines(self) -> list[str]:
        return [f"{key} {text}".rstrip() for key, text in self.analysis.items()]

    @property
    def resumes_at(self) -> Node[P]:
        return self.bookmark or self.current

    def actions(self) -> list[Any]:
        """Return the actions that led to the current position."""
        return [node.action for node in self.current.line()[1:]]

    def last(self) -> Node[P]:
        node = self.root
        while node.children:
            node = node.children[0]
        return node

    def play(self, action: Any) -> Node[P]:
        """Take `action` and make it the main line. A line that was undone stays as a variation."""
        self.current = self.current.follow(action)
        self.current.promote()
        return self.current

    def try_out(self, action: Any) -> Node[P]:
        """Take `action` as a variation, which leaves the main line and its end as they are."""
        here = self.current
        if here.parent and not here.children and here is self.last():
            here.position.after(action)  # An illegal move must leave no trace.
            here = _twin(here)
        self.current = here.follow(action)
        return self.current


def _twin(last: Node[P]) -> Node[P]:
    """Return a variation that repeats the last turn, since no record can fork after its end."""
    turn = last.turn()
    node = turn[0].parent
    assert node
    for step in turn:
        alike = (each for each in node.children if each is not step and each.action == step.action)
        node = next(alike, None) or node.add(step.action, step.position)
    return node
