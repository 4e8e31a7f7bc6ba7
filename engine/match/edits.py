"""Undo and redo for edits to a record, as opposed to the moves of a game."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Generic

from engine.match.markup import Marker
from engine.match.record import Record, Seat
from engine.match.tree import Node, P


@dataclass(frozen=True)
class _Snapshot(Generic[P]):
    """All that an edit may change: some nodes, the places in the tree, and the game's details."""

    nodes: dict[Node[P], tuple[tuple[Node[P], ...], str, tuple[Marker, ...]]]
    root: Node[P]
    bookmark: Node[P] | None
    seats: dict[int, Seat]
    about: dict[str, str]
    standing: tuple[bool, bool]  # Whether the game is assisted, and whether it is rated.
    current: Node[P] = field(compare=False)  # Moving about is no edit.

    @classmethod
    def of(cls, record: Record[P], nodes: Sequence[Node[P]]) -> "_Snapshot[P]":
        tree = record.tree
        held = {node: (tuple(node.children), node.comment, node.markup) for node in nodes}
        seats, about = dict(record.seats), dict(record.about)
        standing = record.is_assisted, record.is_rated
        return cls(held, tree.root, tree.bookmark, seats, about, standing, tree.current)

    def restore(self, record: Record[P]) -> None:
        for node, (children, comment, markup) in self.nodes.items():
            node.children, node.comment, node.markup = list(children), comment, markup
        tree = record.tree
        tree.root, tree.bookmark, tree.current = self.root, self.bookmark, self.current
        record.seats, record.about = dict(self.seats), dict(self.about)


class Edits(Generic[P]):
    def __init__(self, record: Record[P]) -> None:
        self._record = record
        self.done: list[tuple[_Snapshot[P], _Snapshot[P]]] = []  # Before and after.
        self.undone: list[tuple[_Snapshot[P], _Snapshot[P]]] = []
        self.version = 0  # It grows with each edit, undo and redo.
        self.has_had_help = False  # No undo then makes the game unassisted again.

    @contextmanager
    def changing(self, nodes: Sequence[Node[P]] = ()) -> Iterator[None]:
        """Make one step of what is done to these nodes and to the record, if anything is."""
        before = _Snapshot.of(self._record, nodes)
        yield
        if (after := _Snapshot.of(self._record, nodes)) != before:
            self.done.append((before, after))
            self.undone.clear()
            self.version += 1

    def undo(self) -> None:
        self.undone.append(step := self.done.pop())
        self._go(step[1], step[0])

    def redo(self) -> None:
        self.done.append(step := self.undone.pop())
        self._go(*step)

    def _go(self, start: _Snapshot[P], end: _Snapshot[P]) -> None:
        end.restore(record := self._record)
        if start.standing != end.standing:  # Only the step that changed it may change it back.
            record.is_assisted, record.is_rated = end.standing
            record.is_assisted |= self.has_had_help
        self.version += 1

    def forget(self) -> None:
        self.done, self.undone, self.has_had_help = [], [], False
