"""Everything that can happen in a game of Go, besides a `Blast` and a `Resign`."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from typing import ClassVar

from engine.go.powers import Blast
from engine.match.tree import Resign


@dataclass(frozen=True)
class Play:
    """A stone, or with PASS for its point a pass."""

    point: int
    is_move: ClassVar = True


@dataclass(frozen=True)
class Recorded:
    """A move from a file that breaks the rules or the order of turns, and happened all the same."""

    point: int
    color: int
    is_move: ClassVar = True


@dataclass(frozen=True)
class Edit:
    """Stones set or cleared by a file, as (point, content) pairs, and who is then to play.

    A node that only holds a comment is one that changes nothing.
    """

    changes: tuple[tuple[int, int], ...]
    turn: int


@dataclass(frozen=True)
class Resume:
    """Play on after two passes."""


@dataclass(frozen=True)
class Mark:
    """Correct which stones are dead, while counting."""

    dead: frozenset[int]


@dataclass(frozen=True)
class Count:
    """Agree on the dead stones, which ends the game.

    One from a save carries what was accepted then, so that no later way of counting changes it.
    """

    dead: frozenset[int]
    margin: float | None = None  # Black's lead.
    territory: Mapping[int, Collection[int]] | None = field(default=None, compare=False)
    proposed: frozenset[int] | None = field(default=None, compare=False)  # Dead, by the bot.


Action = Play | Recorded | Edit | Blast | Resign | Resume | Mark | Count
