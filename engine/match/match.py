"""A game in progress: who sits where, whole turns of undo, and a save after every change."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, Generic

from engine.core.options import Option, Values
from engine.match.saves import Autosave
from engine.match.tree import Node, P, Tree

CAT_NAME = "OmegaGo"
LEVELS = range(1, 11)
PLAYERS = Option(
    "two_players", "Opponent", (False, True), False, {False: CAT_NAME, True: "A friend"}
)


@dataclass
class Record(Generic[P]):
    """All that a saved game holds."""

    tree: Tree[P]
    cat: int | None  # The side that the cat plays, or None between two people.
    level: int
    names: dict[int, str] = field(default_factory=dict)
    warnings: list[str] = field(default_factory=list)
    is_assisted: bool = False  # By an undo or a hint, so that a win earns no trophy.

    def rematch(self) -> "Record[P]":
        start = Tree(self.tree.root.position)
        return Record(start, self.cat, self.level, self.names)


def seated(start: P, values: Values, cat: int, player: int) -> Record[P]:
    """A new game, on the terms chosen in a game's form."""
    if values["two_players"]:
        return Record(Tree(start), None, values["level"])
    return Record(Tree(start), cat, values["level"], {cat: CAT_NAME, player: "Player"})


class Match(Generic[P]):
    def __init__(
        self,
        record: Record[P],
        write: Callable[[Record[P]], bytes],
        autosave: Autosave,
        notify: Callable[[str], None],
    ) -> None:
        self.record, self.tree = record, record.tree
        self._write, self._autosave, self._notify = write, autosave, notify
        self._is_saving = True
        self.is_looking_back = bool(self.tree.current.children)  # The cat then waits to be asked.

    @property
    def position(self) -> P:
        return self.tree.current.position

    @property
    def is_cats_turn(self) -> bool:
        return not self.is_players_turn and not self.is_looking_back

    @property
    def is_players_turn(self) -> bool:
        return not self.position.is_playing or self.position.turn != self.record.cat

    def play(self, action: Any) -> Node[P]:
        """Settle `action` and save it, or raise IllegalMove."""
        node, self.is_looking_back = self.tree.play(action), False
        self._save()
        return node

    def _awaits_player(self, position: P) -> bool:
        if not position.is_playing:
            return True
        return not position.is_mid_turn and position.turn != self.record.cat

    def undo_target(self) -> Node[P] | None:
        return self.tree.earlier(self._awaits_player)

    def redo_target(self) -> Node[P] | None:
        return self.tree.later(self._awaits_player)

    @property
    def is_won_unaided(self) -> bool:
        is_fair = self.tree.root.position.is_usual_start and not self.record.is_assisted
        cat, winner = self.record.cat, self.position.winner
        return None not in (cat, winner) and winner != cat and is_fair

    def take_hint(self) -> None:
        self.record.is_assisted = True
        self._save()

    def go_to(self, node: Node[P]) -> None:
        here = self.tree.current
        # Taking back half a turn is part of making it.
        self.record.is_assisted |= not (here.position.is_mid_turn and node is here.parent)
        self.tree.current, self.is_looking_back = node, bool(node.children)
        self._save()

    def _save(self) -> None:
        try:
            self._autosave.write(self._write(self.record))
        except OSError as error:
            if self._is_saving:
                folder = self._autosave.path.parent
                self._notify(f"This game cannot be saved in {folder}: {error.strerror}.")
            self._is_saving = False
        else:
            self._is_saving = True
