"""All that a saved game holds."""

from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Generic

from engine.core.translation import N_
from engine.match.characters import COMPANION, HOST, HOSTS, Character
from engine.match.clock import TimeControl
from engine.match.tree import SIDES, Node, P, Tree, other_side

RANK_DETAILS = {1: N_("Black's rank"), 2: N_("White's rank")}  # Each side's key in `Record.about`.


@dataclass(frozen=True)
class Seat:
    """Who plays one side."""

    name: str = ""
    level: float | None = None  # A bot's. A person has none.
    is_engine: bool = False  # An outside engine made the bot's latest move.


@dataclass(frozen=True)
class Collection:
    """The games that share a file with the one at `place`."""

    place: int
    titles: list[tuple[str, str]]  # The players, and the occasion.
    texts: list[bytes]  # As they were read. Saving puts the game on the table at `place`.


@dataclass
class Record(Generic[P]):
    tree: Tree[P]
    seats: dict[int, Seat] = field(default_factory=lambda: dict.fromkeys(SIDES, Seat()))
    time_control: TimeControl | None = None
    warnings: list[str] = field(default_factory=list)
    is_assisted: bool = False  # By an undo or a hint, so that a win earns no trophy.
    about: dict[str, str] = field(default_factory=dict)  # Such as "Date", "Event" and "Result".
    is_rated: bool = True  # Its result is yet to count toward the player's rating.
    allows_engine: bool = True  # An outside engine may take the far bot's seat.
    is_foreign: bool = False  # It was not played here: another program wrote it, or it was set up.
    is_partial: bool = False  # Its file holds something that saving would lose.
    is_converted: bool = False  # Its file is in a format that we do not write.
    is_problem: bool = False  # It is open to show the answers to a problem.
    collection: Collection | None = None
    source: tuple[Path, bytes] | None = None  # The file that Save goes to, and what it last held.
    host_key: str = HOST.key  # Of the animal at whose table it is played.
    quest: str = ""  # What a win counts for on the journey.

    def __post_init__(self) -> None:
        for side in self.bots:
            if not self.seats[side].name:
                self.sign(side)

    @property
    def bots(self) -> list[int]:
        return [side for side, seat in self.seats.items() if seat.level]

    @property
    def is_watched(self) -> bool:
        return len(self.bots) == len(SIDES)

    @property
    def challenger(self) -> int | None:
        """The side of a person who faces a bot."""
        return other_side(self.bots[0]) if len(self.bots) == 1 else None

    @property
    def near(self) -> int:
        return self.challenger or SIDES[0]

    @property
    def far(self) -> int:
        return other_side(self.near)

    @property
    def is_study(self) -> bool:
        """Whether this game was not played here, and no bot has been given a seat."""
        return self.is_foreign and not self.bots

    @property
    def is_finished(self) -> bool:
        return not self.is_study and self.tree.resumes_at.position.is_over

    @property
    def names_winner(self) -> bool:
        """Whether the record's details give a result such as "B+R"."""
        return self.about.get("Result", "")[1:2] == "+"

    @property
    def is_for_review(self) -> bool:
        return self.is_study or self.is_finished

    @property
    def host(self) -> Character:
        return HOSTS.get(self.host_key, HOST)

    def character(self, side: int) -> Character:
        """Return the animal that plays for a bot on that side."""
        return self.host if side == self.far else COMPANION

    def sign(self, side: int, engine: str | None = None) -> None:
        """Name a bot's seat after the outside engine that plays in it, or else its character."""
        name = engine or self.character(side).name
        self.seats[side] = replace(self.seats[side], name=name, is_engine=bool(engine))

    def rematch(self, level: float | None = None) -> "Record[P]":
        """Return a new game on the same terms, perhaps with the far side at another level."""
        far = self.seats[self.far]
        seats = self.seats | {self.far: replace(far, level=level or far.level)}
        return Record(
            Tree(self.tree.root.position),
            seats,
            self.time_control,
            allows_engine=self.allows_engine,
            host_key=self.host_key,
            quest="" if level else self.quest,
        )

    def share_file_with(self, other: "Record[P]") -> None:
        """Have Save go to the same file as for `other`, which is a game of the same collection."""
        self.source, self.is_rated = other.source, False
        self.is_partial |= other.is_partial

    def follow(self, line: list[Node[P]]) -> None:
        """Play through another game's line, from which this one goes on unrated."""
        for node in line[1:]:
            self.tree.current = self.tree.current.add(node.action, node.position)
        self.is_assisted, self.is_rated = True, False
