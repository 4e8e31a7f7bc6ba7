"""A game in progress: who sits where, whole turns of undo, and a save after every change."""

from collections.abc import Callable
from typing import Any, Generic

from engine.match.analysis import Assessment
from engine.match.record import CAT_NAME, Record
from engine.match.tree import Node, P, Resign

FALSE_START = 10  # A resignation within this many moves says nothing of the player's strength.


class Match(Generic[P]):
    def __init__(
        self, record: Record[P], saver: Callable[[Record[P]], None] = lambda record: None
    ) -> None:
        self.record, self.tree, self.saver = record, record.tree, saver
        self.assessments: dict[Node[P], Assessment] = {}  # Kept for the next review.
        self.even_level: int | None = None  # To offer, once the game has had a result.
        self._playing_on_from: Node[P] | None = None

    @property
    def is_looking_back(self) -> bool:
        """The cat then waits to be asked."""
        here = self.tree.current
        return bool(here.children) and here is not self._playing_on_from

    def play_on(self) -> None:
        self._playing_on_from = self.tree.current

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
        if self.record.is_study:  # Its main line is what happened, so nothing takes its place.
            self.tree.current = self.tree.current.follow(action)
        else:
            self.tree.play(action)
        node = self._playing_on_from = self.tree.current
        self.save()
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

    @property
    def has_trophy_at_stake(self) -> bool:
        is_unaided = self.is_against_cat and not self.record.is_assisted
        return is_unaided and not self.tree.last().position.is_over

    @property
    def is_against_cat(self) -> bool:
        """From the start, and not against an outside engine."""
        cat, is_whole = self.record.cat, self.tree.root.position.is_usual_start
        return cat is not None and self.record.names.get(cat, CAT_NAME) == CAT_NAME and is_whole

    @property
    def is_played_out(self) -> bool:
        end = self.tree.current
        is_abandoned = isinstance(end.action, Resign) and end.number < FALSE_START
        return end.position.is_over and not is_abandoned

    @property
    def players_points(self) -> float:
        """A win with help says as little of the player's strength as a draw."""
        if self.position.winner == self.record.cat:
            return 0
        return 1 if self.is_won_unaided else 0.5

    def take_hint(self) -> None:
        self.record.is_assisted = True
        self.save()

    def go_to(self, node: Node[P]) -> None:
        here = self.tree.current
        # Taking back half a turn is part of making it.
        self.record.is_assisted |= not (here.position.is_mid_turn and node is here.parent)
        self.tree.current, self._playing_on_from = node, None
        self.save()

    def save(self) -> None:
        self.saver(self.record)
