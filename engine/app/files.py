"""The file commands, and every way in which a record comes to a table.

Their dialogs are imported when they are opened, which keeps them out of the start-up time.
"""

import os
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

import pygame

from engine.app.games import OPENED_SUFFIXES, Game, game_of
from engine.app.shelf import Shelf, Sitting, sitting_at
from engine.match.errors import UnreadableRecord
from engine.match.match import Match
from engine.match.record import Collection
from engine.match.saves import Autosave, within_limit
from engine.ui import clipboard
from engine.ui.dialog import Dialog, dismiss
from engine.ui.sheet import Button
from engine.ui.stage import Stage


class Files:
    def __init__(self, stage: Stage, shelf: Shelf, sit: Callable[[Sitting], None]) -> None:
        self._stage, self._shelf, self._sit = stage, shelf, sit
        self._folder: Path | None = None
        stage.open_file = self.open
        stage.commands = [
            Button("Your games…", self.offer_past_games, (pygame.K_l,)),
            Button("Open a game…", self.offer_open, (pygame.K_o,)),
            Button("Paste a game", self._paste, (pygame.K_v,)),
        ]

    def buttons(self, game: Game, match: Match[Any]) -> list[Button]:
        """For a table's menu. Their keys go with Ctrl."""
        from engine.app.saving import Saving

        saving = Saving(self._stage, game, match.record, self._start(), self._remember)
        others = []
        if collection := match.record.collection:
            offer = partial(self._offer_collection, game, match, collection)
            others = [Button("Games in this file…", offer, (pygame.K_g,))]
        return [
            *others,
            *self._stage.commands,
            Button("Copy the game", saving.copy, (pygame.K_c,)),
            Button("Save", saving.save, (pygame.K_s,)),
            Button("Save as…", saving.save_as, (pygame.K_s,), needs_shift=True),
            Button("Export a picture…", saving.export_picture, (pygame.K_e,)),
        ]

    def _start(self) -> Path:
        from engine.ui.file_chooser import places

        return self._folder or places().get("Documents", Path.home())

    def _remember(self, folder: Path) -> None:
        self._folder = folder

    def _trying(self, title: str, subject: object, action: Callable[[], None]) -> None:
        self._stage.acknowledge()
        try:
            action()
        except UnreadableRecord as error:
            self._stage.dialog = Dialog(title, [dismiss("OK")], f"{subject}: {error}.")

    def _take_seat(self, sitting: Sitting) -> None:
        self._sit(sitting)
        if collection := sitting.record.collection:
            place = f"Game {collection.place + 1} of {len(collection.titles):,}"
            self._stage.toast(f"{place}. Ctrl + G lists them all")

    def offer_open(self) -> None:
        from engine.ui.file_chooser import FileChooser

        self._stage.modal = FileChooser("Open a game", self._start(), OPENED_SUFFIXES, self.open)

    def open(self, path: Path) -> None:
        self._trying("That file does not open", path, partial(self.sit_at, path))

    def sit_at(self, path: Path) -> None:
        """May raise UnreadableRecord."""
        self._take_seat(self._shelf.open(path))
        self._remember(path.absolute().parent)

    def _paste(self) -> None:
        text = clipboard.pasted()
        # pathlib would raise on long text. Explorer copies a path with quotes around it.
        if os.path.isfile(name := text.strip().strip('"')):  # noqa: PTH113
            self.open(Path(name))
            return

        def sit() -> None:
            # The mark overrules whatever character set the text was in before it was copied.
            content = within_limit(text.encode("utf-8-sig", "replace"))
            game = game_of(Path(), content)
            self._shelf.warn("The pasted game", record := game.read(content))
            self._take_seat(sitting_at(game, record))

        self._trying("Nothing was pasted", "The clipboard", sit)

    def offer_past_games(self) -> None:
        self._stage.acknowledge()
        from engine.app.past_games import past_games

        def sit(path: Path, is_review: bool) -> None:
            self._take_seat(replace(self._shelf.open(path), is_review=is_review))

        self._stage.modal = past_games(
            self._shelf,
            lambda path, review: self._trying(
                "That game does not open", path, partial(sit, path, review)
            ),
        )

    def _offer_collection(self, game: Game, match: Match[Any], collection: Collection) -> None:
        from engine.app.past_games import GameRow
        from engine.ui.picker import Picker

        def row(place: int) -> GameRow:
            players, occasion = collection.titles[place]
            standing = "On the table" * (place == collection.place)
            return GameRow(f"{place + 1}.  {players}", occasion, standing, "accent")

        def buttons(place: int) -> list[Button]:
            turn = partial(self._turn_to, game, match, place)
            return [
                Button(
                    "Open",
                    partial(self._trying, "That game does not open", f"Game {place + 1}", turn),
                )
            ]

        source, count = match.record.source, len(collection.titles)
        subtitle = f"{count:,} games" + (f" in {source[0].name}" if source else "")
        self._stage.modal = Picker(
            "Games in this file", subtitle, count, row, buttons, collection.place
        )

    def _turn_to(self, game: Game, match: Match[Any], place: int) -> None:
        """The game that is left keeps its edits, and the file goes on as one."""
        earlier, saver = match.record, match.saver
        assert game.read_at
        assert earlier.collection
        assert isinstance(saver, Autosave)
        whole = game.spell(earlier) if saver.has_changes else b"".join(earlier.collection.texts)
        record = game.read_at(whole, place)
        record.source, record.is_partial = earlier.source, earlier.is_partial or record.is_partial
        self._shelf.warn(f"Game {place + 1}", record)
        self._take_seat(replace(sitting_at(game, record), resumes=saver.written))
