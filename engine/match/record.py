"""All that a saved game holds."""

from dataclasses import dataclass, field
from typing import Generic

from engine.core.options import Option, Values
from engine.match.tree import P, Tree

CAT_NAME = "OmegaGo"
LEVELS = range(1, 11)
PLAYERS = Option(
    "two_players", "Opponent", (False, True), False, {False: CAT_NAME, True: "A friend"}
)


@dataclass
class Record(Generic[P]):
    tree: Tree[P]
    cat: int | None  # The side that the cat plays, or None between two people.
    level: int
    names: dict[int, str] = field(default_factory=dict)
    warnings: list[str] = field(default_factory=list)
    is_assisted: bool = False  # By an undo or a hint, so that a win earns no trophy.

    def rematch(self, level: int) -> "Record[P]":
        return Record(Tree(self.tree.root.position), self.cat, level, dict(self.names))


def seated(start: P, values: Values, cat: int, player: int) -> Record[P]:
    """A new game, on the terms chosen in a game's form."""
    if values["two_players"]:
        return Record(Tree(start), None, values["level"])
    return Record(Tree(start), cat, values["level"], {cat: CAT_NAME, player: "Player"})
