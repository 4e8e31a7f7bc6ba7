"""Makes matches with their bots, saves and listeners, and finds the one to go on with."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from random import Random
from typing import Any

from engine.app.games import Game
from engine.app.saved_games import OpenedGame, SavedGames, Wanted
from engine.app.terms import last_terms
from engine.core.options import Values
from engine.core.programs import program_name
from engine.core.settings import PREFERENCES, Settings
from engine.core.worker import Worker
from engine.match.characters import HOST
from engine.match.events import Event
from engine.match.match import Match
from engine.match.players import Bot, EnginePlayer, Player
from engine.match.record import Record

Seated = tuple[Game, Match[Any]]


def _kind(game: Game, match: Match[Any]) -> tuple[object, ...]:
    return game, match.record.host, bool(match.record.quest)


@dataclass
class Matches:
    settings: Settings
    saved: SavedGames
    worker: Worker
    random: Random
    hear: Callable[[Game, Match[Any], Event], None]
    in_hand: list[Seated] = field(default_factory=list)  # The last of each kind, newest first.

    def keep(self, game: Game, match: Match[Any]) -> None:
        others = (each for each in self.in_hand if _kind(*each) != _kind(game, match))
        self.in_hand = [(game, match), *others]

    def clear(self) -> None:
        self.in_hand = []

    def new_record(self, game: Game, changes: Values | None = None) -> Record[Any]:
        """Return a game on the terms last used, but for any `changes`."""
        terms = self.settings[PREFERENCES] | last_terms(self.settings, game)
        return game.new_record(terms | (changes or {}))

    def unfinished(
        self, game: Game | None, is_wanted: Wanted, *, must_be_begun: bool = False
    ) -> Seated | None:
        """Return the newest such match that is still being played, in hand or on disk."""
        for kind, match in self.in_hand:
            is_blank = must_be_begun and not match.tree.root.children
            is_live = not (is_blank or match.record.is_for_review)
            if game in (kind, None) and is_live and is_wanted(match.record):
                return kind, match
        opened = self.saved.unfinished(game, is_wanted)
        return (opened.game, self.open(opened)) if opened else None

    def next(self, game: Game, *, with_host: bool = False) -> Match[Any]:
        """Return the unfinished game of this kind, or a new one. It is no part of the journey."""

        def is_wanted(record: Record[Any]) -> bool:
            return not record.quest and (record.host is HOST or not with_host)

        if found := self.unfinished(game, is_wanted):
            return found[1]
        record = self.new_record(game, {"animal": HOST.key} if with_host else None)
        return self.open(OpenedGame(game, record))

    def open(self, opened: OpenedGame) -> Match[Any]:
        game, record = opened.game, opened.record
        players = {side: self._bot(game, record, side) for side in record.bots}
        match = self.saved.match(opened, players)
        match.listeners.append(partial(self.hear, game, match))
        return match

    def _bot(self, game: Game, record: Record[Any], side: int) -> Player:
        job, level = f"{game.variant_bot(record) or game.bot}:decide", record.seats[side].level
        assert level
        style = record.character(side).styles.get(game.form.name, "")
        is_hosts_seat = side == record.far and record.host is HOST and not record.quest
        if not (game.engine_job and is_hosts_seat):
            return Bot(self.worker, job, level, self.random, style)

        def command() -> str:
            return self.settings[PREFERENCES]["engine"] if record.allows_engine else ""

        if not record.tree.root.children:
            record.sign(side, command() and program_name(command()))
        return EnginePlayer(self.worker, (job, game.engine_job), level, self.random, command, style)
