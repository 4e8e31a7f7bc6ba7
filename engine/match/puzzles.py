"""Puzzles of any game, and what their judges say. See docs/puzzles.md.

Each game lists its own in `puzzles/catalogue.py`, which the window may import, and has three jobs
for the thinking process in `puzzles/judge.py`: `warm_up()`, `judge(id, actions)` for a Verdict and
`hint(id, actions)` for a Hint. `actions` is the flat list of all that both sides have done so far.
"""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, Generic, Literal
from zlib import crc32

from engine.core.translation import _, ngettext
from engine.match.levels import USUAL_LEVEL
from engine.match.markup import Marker
from engine.match.tree import P

Outcome = Literal["solved", "on track", "refuted"]


@dataclass(frozen=True)
class Puzzle(Generic[P]):
    id: str  # Named after the position, so it outlasts any reordering.
    kind: str  # The same in every language. `_(kind)` is the heading to show.
    describe: Callable[[], str] = field(compare=False)  # Returns the goal, in today's language.
    start: P  # The player has the side that acts first.
    markup: tuple[Marker, ...] = ()  # What the goal speaks of, on the starting board.
    level: float = USUAL_LEVEL  # Of a player who solves it half of the time.

    @property
    def goal(self) -> str:
        return self.describe()


@dataclass(frozen=True)
class Verdict:
    """A verdict judges the player's latest action.

    `actions` are to be shown next. On track they are the opponent's answer, or nothing in mid-turn.
    In a refutation they are that answer too. Once solved they play the matter out, for both sides,
    and may be none if it is plain already.
    """

    outcome: Outcome
    sentence: str
    actions: tuple[Any, ...] = ()
    markup: tuple[Marker, ...] = ()  # For the board as it is after `actions`.
    is_open: bool = False  # The player may play on against this refutation.
    best_try: tuple[Any, ...] = ()  # A turn with which to do so.


@dataclass(frozen=True)
class Hint:
    """A hint has words and markup, and the rest of the turn for whoever asks again."""

    sentence: str
    markup: tuple[Marker, ...]
    actions: tuple[Any, ...]


def too_late() -> Hint:
    return Hint(_("Nothing works from here: take your move back."), (), ())


def moves_left(count: int) -> str:
    sentence = ngettext("You have {count} move left.", "You have {count} moves left.", count)
    return sentence.format(count=count)


def make_id(game: str, *facts: str) -> str:
    """Return an exercise's id. Saved progress lists these, so the checksum must stay as it is."""
    return f"{game}-{crc32(' '.join(facts).encode()):08x}"
