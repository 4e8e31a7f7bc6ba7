"""All that a saved game holds."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Generic

from engine.core.options import Option, Values
from engine.match.tree import P, Tree

CAT_NAME = "OmegaGo"
LEVELS = range(1, 11)
_TEMPERS = {1: "gentlest", 2: "gentle", 4: "steady", 6: "sharp", 8: "strong", 10: "fierce"}
_CAPTIONS = {n: f"{n} of {LEVELS[-1]}: {_TEMPERS.get(n) or _TEMPERS[n - 1]}" for n in LEVELS}
LEVEL = Option("level", "Level", LEVELS, 2, _CAPTIONS)
PLAYERS = Option(
    "two_players", "Opponent", (False, True), False, {False: CAT_NAME, True: "A friend"}
)


@dataclass(frozen=True)
class Collection:
    """The games that share a file with the one at `place`."""

    place: int
    titles: list[tuple[str, str]]  # The players, and the occasion.
    texts: list[bytes]  # As they were read. Saving puts the game on the table at `place`.


@dataclass(frozen=True)
class Miniature:
    ground: str
    cells: tuple[tuple[str, ...], ...]  # The colour of each one's piece, if it has one.


@dataclass(frozen=True)
class Glance:
    """What a list shows of a game."""

    colors: dict[int, str]  # The names of the sides.
    terms: str
    margin: str  # Such as " by 3.5".
    miniature: Miniature


@dataclass
class Record(Generic[P]):
    tree: Tree[P]
    cat: int | None  # The side that the cat plays, or None between two people.
    level: int
    names: dict[int, str] = field(default_factory=dict)
    warnings: list[str] = field(default_factory=list)
    is_assisted: bool = False  # By an undo or a hint, so that a win earns no trophy.
    about: dict[str, str] = field(default_factory=dict)  # Such as "Date", "Event" and "Result".
    is_rated: bool = True  # Its result is yet to count toward the level on offer.
    is_cat_only: bool = False  # No outside engine takes the cat's seat.
    is_foreign: bool = False  # Another program wrote it.
    is_partial: bool = False  # Its file holds something that saving would lose.
    is_converted: bool = False  # Its file is in a format that we do not write.
    collection: Collection | None = None
    source: tuple[Path, bytes] | None = None  # The file that Save goes to, and what it last held.

    @property
    def is_study(self) -> bool:
        """Another program's game, in which the cat has not been given a seat."""
        return self.is_foreign and self.cat is None

    @property
    def is_finished(self) -> bool:
        return not self.is_study and self.tree.resumes_at.position.is_over

    @property
    def is_for_review(self) -> bool:
        return self.is_study or self.is_finished

    def rematch(self, level: int) -> "Record[P]":
        start = Tree(self.tree.root.position)
        return Record(start, self.cat, level, dict(self.names), is_cat_only=self.is_cat_only)


def seated(start: P, values: Values, cat: int, player: int) -> Record[P]:
    """A new game, on the terms chosen in a game's form."""
    if values["two_players"]:
        return Record(Tree(start), None, values["level"])
    return Record(Tree(start), cat, values["level"], {cat: CAT_NAME, player: "Player"})
