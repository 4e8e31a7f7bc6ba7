"""Decides trophies, ratings and what counts as help, by listening to a match's events."""

from collections.abc import Callable
from typing import Any

from engine.match.events import Acted, Advised, Event, Finished, WentBack
from engine.match.match import Match
from engine.match.record import Record
from engine.match.tree import Node, Resign

FALSE_START = 10  # A resignation within this many moves says nothing of the player's strength.


def is_challenge(record: Record[Any]) -> bool:
    """Return whether a person faces our own bot, from a usual start."""
    if not record.challenger or record.seats[record.far].is_engine:
        return False
    return record.tree.root.position.is_usual_start


def is_contest(record: Record[Any]) -> bool:
    """Return whether a game is a challenge whose terms do not favour the person."""
    return is_challenge(record) and record.tree.root.position.favoured != record.challenger


def is_unaided_so_far(record: Record[Any]) -> bool:
    """Return whether a challenge is under way, in which the person has had no help."""
    if record.is_assisted or not is_challenge(record):
        return False  # Finding the end of a long record takes a while.
    return not record.tree.last().position.is_over


def is_false_start(end: Node[Any]) -> bool:
    return isinstance(end.action, Resign) and end.number < FALSE_START


def is_count_overruled(record: Record[Any], end: Node[Any]) -> bool:
    """Return whether the person got a better result by marking stones than the bot's count gave."""
    proposed, winner = end.position.proposed_winner, end.position.winner
    return proposed != winner and (proposed == record.far or winner == record.challenger)


def is_trophy_won(record: Record[Any]) -> bool:
    is_won = record.tree.current.position.winner == record.challenger
    return is_won and is_contest(record) and not record.is_assisted


class Rewards:
    """Gives the trophies and keeps the results of one kind of game.

    `award` gives the trophy of a level. `rate` keeps a game's result, as points from 0 to 1.
    """

    def __init__(
        self, award: Callable[[int], None], rate: Callable[[Record[Any], float], None]
    ) -> None:
        self._award, self._rate = award, rate
        self.last_rated: Record[Any] | None = None

    def hear(self, match: Match[Any], event: Event) -> None:
        record = match.record
        match event:
            case Acted(by_engine=True):
                record.is_assisted, record.is_rated = True, False
            case WentBack() | Advised("hint" | "line"):
                record.is_assisted = True
            case Advised("analysis") if is_unaided_so_far(record):
                record.is_assisted = True
            case Finished(node) if is_challenge(record):
                self._settle(match, node)

    def _settle(self, match: Match[Any], end: Node[Any]) -> None:
        record = match.record
        level, winner = record.seats[record.far].level, end.position.winner
        assert level
        record.is_assisted |= is_count_overruled(record, end)
        if is_trophy_won(record):
            self._award(int(level))
        if record.is_rated and not is_false_start(end):
            record.is_rated, self.last_rated = False, record
            match.save()  # First, or after a crash the game could end, and count, again.
            self._rate(record, 0.5 if winner is None else float(winner == record.challenger))
