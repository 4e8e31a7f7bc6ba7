"""Switches between the title and the tables, and finds them their games."""

import pkgutil
from functools import partial
from pathlib import Path
from random import Random
from typing import Any

from engine.app.files import Files
from engine.app.games import GAMES, Game, game_of
from engine.app.title import Title
from engine.core.options import Values
from engine.core.settings import PREFERENCES, Settings
from engine.core.thinker import Thinker
from engine.match.errors import UnreadableRecord
from engine.match.match import Match, Record
from engine.match.saves import Autosave, read_record, saved_games
from engine.table.menus import Host
from engine.ui.dialog import Dialog, dismiss
from engine.ui.notices import Notices
from engine.ui.sheet import Button
from engine.ui.stage import Stage


class App:
    def __init__(self, profile: Path, size: tuple[int, int], seed: int | None = None) -> None:
        notices, forms = Notices(), [PREFERENCES, *(game.form for game in GAMES.values())]
        self.settings = Settings(profile / "settings.json", forms, notices.add)
        self.stage = Stage(size, self.settings, notices)
        self.thinker, self._random, self._saves = Thinker(), Random(seed), profile / "games"
        self._notify, self._files = notices.add, Files(self.stage, self.open)
        self.stage.open_file = self._files.open

    def close(self) -> None:
        self.thinker.close()
        self.stage.window.close()

    def _saved_games(self) -> list[Path]:
        return saved_games(self._saves, [game.suffix for game in GAMES.values()])

    def show_title(self) -> None:
        self.thinker.cancel()
        buttons = [Button("Continue", self.resume)] if self._saved_games() else []
        buttons += [Button(f"Play {g.title}", partial(self.offer_game, g)) for g in GAMES.values()]
        buttons += [Button("Settings", self.stage.open_settings), Button("Quit", self.stage.quit)]
        self.stage.scene = Title(self.stage, buttons, self._random)

    def offer_game(self, game: Game) -> None:
        values = dict(self.settings[game.form])
        self.stage.dialog = Dialog(
            f"New game of {game.title}",
            [Button("Start", lambda: self.start(game, values)), dismiss("Cancel")],
            options=game.form.options,
            values=lambda: values,
            change=lambda changes: values.update(game.form.changed(values, changes)),
        )

    def start(self, game: Game, changes: Values) -> None:
        self.settings.change(game.form, changes)
        self.sit(game, game.new_record(self.settings[game.form]))

    def resume(self) -> None:
        """Go on with the newest saved game that opens."""
        for path in self._saved_games():
            try:
                self.open(path)
            except UnreadableRecord as error:
                self._notify(f"The saved game {path} is kept, but was skipped: {error}.")
            else:
                return

    def open(self, path: Path) -> None:
        """Only our own autosaves, read whole, are carried on in place. Others go on in a copy."""
        content = read_record(path)
        game = game_of(path, content)
        record = game.read(content)
        if warnings := record.warnings:
            more = f" (and {len(warnings) - 1} more)" if len(warnings) > 1 else ""
            self._notify(f"{path.name}: {warnings[0]}{more}")
        is_ours = path.resolve().parent == self._saves.resolve() and game.write(record) == content
        self.sit(game, record, (path, content) if is_ours else None)

    def sit(
        self, game: Game, record: Record[Any], resumes: tuple[Path, bytes] | None = None
    ) -> None:
        match = Match(record, game.write, Autosave(self._saves, game.suffix, resumes), self._notify)
        host = Host(
            self.stage,
            self.thinker,
            self._random,
            new_game=partial(self.offer_game, game),
            rematch=lambda: self.sit(game, record.rematch()),
            save=partial(self._files.offer_save, game, record),
            open=self._files.offer_open,
            open_earlier=partial(self._files.offer_open, self._saves),
            leave=self.show_title,
        )
        self.stage.speaker.hush()
        self.stage.scene = pkgutil.resolve_name(game.table)(host, match)
        # Starting a process competes for the processor, so it waits for the first picture.
        self.stage.after_next_frame = partial(self._warm_up, game)

    def _warm_up(self, game: Game) -> None:
        if not self.thinker.is_busy:
            self.thinker.ask(game.warm_up)
