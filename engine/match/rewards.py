"""Decides trophies, ratings and what counts as help, by listening to a match's events."""

from collections.abc import Callable
from typing import Any

from engine.match.adapting import Ladder
from engine.match.events import Acted, Advised, Event, Finished, WentBack
from engine.match.record import Record
from engine.match.tree import Node, Resign

FALSE_START = 10  # A resignation within this many moves says nothing of the player's strength.


def is_contest(record: Record[Any]) -> bool:
    """Return whether a person faces our own bot, from a usual start that does not favour them."""
    start = record.tree.root.position
    if not record.challenger or record.seats[record.far].is_engine:
        return False
    return start.is_usual_start and start.favoured != record.challenger


def is_trophy_at_stake(record: Record[Any]) -> bool:
    return is_contest(record) and not record.is_assisted and not record.tree.last().position.is_over


def is_trophy_won(record: Record[Any]) -> bool:
    is_won = record.tree.current.position.winner == record.challenger
    return is_won and is_contest(record) and not record.is_assisted


class Rewards:
    """Those of one kind of game. `award` gives the trophy of a level."""

    def __init__(self, award: Callable[[int], None], ladder: Ladder) -> None:
        self._award, self._ladder = award, ladder
        self._offer: tuple[Record[Any], int] | None = None

    def even_level(self, record: Record[Any]) -> int | None:
        """Return the level to offer next, if this game is the one last rated."""
        return self._offer[1] if self._offer and self._offer[0] is record else None

    def hear(self, record: Record[Any], event: Event) -> None:
        match event:
            case Acted(by_engine=True):
                record.is_assisted, record.is_rated = True, False
            case WentBack() | Advised("hint" | "line"):
                record.is_assisted = True
            case Advised("analysis") if is_trophy_at_stake(record):
                record.is_assisted = True
            case Finished(node) if is_contest(record):
                self._settle(record, node)

    def _settle(self, record: Record[Any], end: Node[Any]) -> None:
        level, winner = record.seats[record.far].level, end.position.winner
        assert level
        # A win that hangs on overruling the bot's count is a win with help.
        record.is_assisted |= end.position.proposed_winner == record.far != winner
        if is_trophy_won(record):
            self._award(int(level))
        is_false_start = isinstance(end.action, Resign) and end.number < FALSE_START
        if record.is_rated and not is_false_start and not record.tree.root.position.favoured:
            record.is_rated = False
            # A win with help says as little of the player's strength as a draw.
            points = 0 if winner == record.far else 1 if is_trophy_won(record) else 0.5
            self._offer = record, self._ladder.add(round(level), points)
