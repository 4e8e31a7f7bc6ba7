"""The player's history in each game, and the study of their finished games in the background."""

import time
from functools import cached_property
from pathlib import Path
from typing import Any

from engine.app.games import GAMES, Game
from engine.core.disk import Disk
from engine.core.settings import Settings
from engine.core.worker import Job, Worker
from engine.match.history import Entry, History, history_form, released_form
from engine.match.record import Record

HISTORY, RELEASED = history_form(list(GAMES)), released_form(list(GAMES))
PAUSE_SECONDS = 3  # The first frames, and the end of a game, have the processor to themselves.
AS_TEXT = "latin-1"  # Any bytes survive it.


class Ratings:
    """Keeps each game's history, in a file that is read on first use.

    A finished game waits in it until it has been studied. Studies have a process of their own
    while there are any, so that no bot or hint waits for one.
    """

    def __init__(self, path: Path, settings: Settings, disk: Disk) -> None:
        self._path, self._settings, self._disk = path, settings, disk
        self.worker = Worker()
        self._studying: tuple[History, Entry, Job] | None = None
        self._tried: set[str] = set()  # One that fails waits for the next start.
        self._pause: float = PAUSE_SECONDS

    @cached_property
    def _histories(self) -> dict[Game, History]:
        file = Settings(self._path, [HISTORY], self._disk)
        histories = {game: History(file, HISTORY, game.form, game.scale) for game in GAMES.values()}
        for game, history in histories.items():
            # They name no board, so the one last used stands for it.
            board = {key: n for key, n in self._settings[game.form].items() if key == "size"}
            history.carry_over(self._settings[RELEASED][game.form.name], board)
        return histories

    def __getitem__(self, game: Game) -> History:
        return self._histories[game]

    def claim(self, game: Game, level: float) -> None:
        """Start the rating afresh from what the player says of themselves."""
        self[game].add(Entry(level, time=int(time.time())))

    def add_result(self, game: Game, record: Record[Any], points: float) -> None:
        level, is_helped = record.seats[record.far].level, record.is_assisted
        assert level
        # With hints or undos, the moves are not all the player's own.
        text = "" if is_helped else game.spell(record).decode(AS_TEXT)
        self[game].add(Entry(level, points, int(time.time()), game.terms(record), is_helped, text))
        self._pause = PAUSE_SECONDS

    def is_studying(self, game: Game) -> bool:
        history = self[game]
        return bool(self._next(history) or (self._studying and self._studying[0] is history))

    def _next(self, history: History) -> Entry | None:
        waiting = (each for each in history.entries if each.unstudied)
        return next((each for each in waiting if each.id not in self._tried), None)

    def update(self, seconds: float) -> None:
        self._pause -= seconds
        if self._studying:
            self._collect(*self._studying)
        if not self._studying and self._pause <= 0:
            self._begin_study()

    def _collect(self, history: History, entry: Entry, job: Job) -> None:
        self.worker.collect()
        if job.answer is not None:
            history.keep_study(entry, job.answer)
        if job.answer is not None or job.error:
            self._studying = None

    def _begin_study(self) -> None:
        for game, history in self._histories.items():
            if entry := self._next(history):
                content = entry.unstudied.encode(AS_TEXT, "replace")
                self.worker.submit(job := Job("engine.app.study:study", (game.form.name, content)))
                self._studying = history, entry, job
                self._tried.add(entry.id)
                return
        self.worker.close()
        self._pause = float("inf")
