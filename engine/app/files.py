"""Save a copy, and Open: the files that the player names."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import platformdirs
import pygame

from engine.app.games import GAMES, Game
from engine.app.shelf import Shelf, Sitting
from engine.core.files import write_atomically
from engine.match.errors import UnreadableRecord
from engine.match.match import Match
from engine.match.record import Record
from engine.ui.dialog import Dialog, dismiss
from engine.ui.file_chooser import FileChooser
from engine.ui.sheet import Button
from engine.ui.stage import Stage


class Files:
    def __init__(self, stage: Stage, shelf: Shelf, sit: Callable[[Sitting], None]) -> None:
        self._stage, self._shelf, self._sit = stage, shelf, sit
        stage.open_file = self.open
        stage.commands = [Button("Open a game…", self.offer_open, (pygame.K_o,))]
        documents = platformdirs.user_documents_path()
        self._folder = documents if documents.is_dir() else Path.home()

    def buttons(self, game: Game, match: Match[Any]) -> list[Button]:
        """For a table's menu. Their keys go with Ctrl."""
        return [
            Button("Save a copy…", partial(self.offer_save, game, match.record), (pygame.K_s,)),
            *self._stage.commands,
            Button("Your games…", self.offer_past_games),
        ]

    def offer_past_games(self) -> None:
        self.offer_open(self._shelf.folder)

    def _tell(self, title: str, text: str) -> None:
        self._stage.dialog = Dialog(title, [dismiss("OK")], text)

    def offer_open(self, folder: Path | None = None) -> None:
        folder = folder if folder and folder.is_dir() else self._folder
        suffixes = {game.suffix for game in GAMES.values()}
        self._stage.modal = FileChooser("Open a game", folder, suffixes, self.open)

    def open(self, path: Path) -> None:
        try:
            self._sit(self._shelf.open(path))
        except UnreadableRecord as error:
            self._tell("That file does not open", f"{path}: {error}.")
        else:
            self._folder, self._stage.dialog = path.parent, None

    def offer_save(self, game: Game, record: Record[Any]) -> None:
        name, save = f"game{game.suffix}", partial(self._save, game, record)
        self._stage.modal = FileChooser("Save a copy", self._folder, {game.suffix}, save, name)

    def _save(
        self, game: Game, record: Record[Any], path: Path, *, replacing: bool = False
    ) -> None:
        if path.suffix.lower() != game.suffix:
            path = path.with_name(path.name + game.suffix)
        try:
            if path.exists() and not replacing:
                replace = Button(
                    "Replace it", partial(self._save, game, record, path, replacing=True)
                )
                text = f"{path} exists. All that it holds would be lost."
                self._stage.dialog = Dialog(
                    "Replace the file?", [dismiss("Keep it"), replace], text
                )
                return
            write_atomically(path, game.write(record))
        except OSError as error:
            self._tell("The game was not saved", f"{path}: {error.strerror}.")
        else:
            self._folder = path.parent
            self._tell("Saved", str(path))
