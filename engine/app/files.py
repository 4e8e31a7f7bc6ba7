"""The file commands, and every way in which a record comes to a table.

Dialogs and problem files are imported when they are opened, which keeps them out of the start-up.
"""

import os
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from engine.app.games import OPENED_SUFFIXES, Game, game_of
from engine.app.saved_games import OpenedGame, SavedGames, opened_for
from engine.core.translation import _, ngettext
from engine.go.ai.network_files import SUFFIXES as NETWORK_SUFFIXES
from engine.input.commands import WithFiles
from engine.match.errors import UnreadableRecord
from engine.match.match import Match
from engine.match.record import Collection, Record
from engine.match.saves import Autosave, within_limit
from engine.ui import clipboard
from engine.ui.dialog import alert
from engine.ui.main_loop import MainLoop
from engine.ui.sheet import Button, button

if TYPE_CHECKING:
    from engine.app.problem_files import ProblemFile, ProblemFolder
    from engine.app.saving import Saving


class Files:
    def __init__(
        self,
        loop: MainLoop,
        saved: SavedGames,
        sit: Callable[[OpenedGame], None],
        use_network: Callable[[Path], None],
        open_rating: Callable[[Game], None],
        solve: Callable[["ProblemFile | ProblemFolder"], None],
    ) -> None:
        self._loop, self._saved, self._sit, self._open_rating = loop, saved, sit, open_rating
        self._solve = solve
        self._folder: Path | None = None
        self._problem_in_review: tuple[Record[Any], Callable[[], None]] | None = None
        loop.open_file = lambda path: (
            use_network if path.suffix.lower() in NETWORK_SUFFIXES else self.open
        )(path)
        loop.commands = [
            button(WithFiles.YOUR_GAMES, self.offer_past_games),
            button(WithFiles.OPEN, self.offer_open),
            button(WithFiles.PASTE, self._paste),
        ]

    def saving(self, game: Game, match: Match[Any]) -> "Saving":
        from engine.app.saving import Saving

        return Saving(self._loop, game, match.record, self._start(), self._remember)

    def buttons(self, game: Game, match: Match[Any]) -> list[Button]:
        """Return the file commands for a table's menu."""
        saving, others = self.saving(game, match), []
        if self._problem_in_review and self._problem_in_review[0] is match.record:
            others = [Button(_("Back to the problem"), self._problem_in_review[1])]
        elif collection := match.record.collection:
            offer = partial(self._offer_collection, game, match, collection)
            others = [button(WithFiles.COLLECTION, offer)]
        return [
            *others,
            *self._loop.commands,
            button(WithFiles.COPY, saving.copy),
            button(WithFiles.SAVE, saving.save),
            button(WithFiles.SAVE_AS, saving.save_as),
            button(WithFiles.EXPORT, saving.offer_exports),
        ]

    def _start(self) -> Path:
        from engine.ui.file_chooser import places

        return self._folder or places().get("Documents", Path.home())

    def _remember(self, folder: Path) -> None:
        self._folder = folder

    def _trying(self, title: str, subject: object, action: Callable[[], None]) -> None:
        self._loop.acknowledge()
        try:
            action()
        except UnreadableRecord as error:
            self._loop.open(alert(title, f"{subject}: {error}."))

    def _take_seat(self, opened: OpenedGame) -> None:
        self._sit(opened)
        if collection := opened.record.collection:
            text = _("Game {number} of {count:,}. {key} lists them all")
            count, key = len(collection.titles), WithFiles.COLLECTION.cap
            self._loop.toast(text.format(number=collection.place + 1, count=count, key=key))

    def _solve_or_sit(self, opened: OpenedGame) -> None:
        from engine.app.problem_files import ProblemFile

        if (file := ProblemFile(opened)).sets_problems:
            self._solve(file)
        else:
            self._take_seat(opened)

    def review(self, read: Callable[[], OpenedGame], back: Callable[[], None] | None) -> None:
        """Review an entry of a problem file. `back` sets its problem again, if it is one."""

        def sit() -> None:
            self._sit(opened := read())
            self._problem_in_review = (opened.record, back) if back else None

        self._trying(_("That game does not open"), _("This entry"), sit)

    def folder(self, path: Path) -> "ProblemFolder":
        from engine.app.problem_files import ProblemFolder

        return ProblemFolder(path, self._saved.read)

    def offer_open(self) -> None:
        from engine.ui.file_chooser import FileChooser

        self._loop.open(FileChooser(_("Open a game"), self._start(), OPENED_SUFFIXES, self.open))

    def open(self, path: Path) -> None:
        self._trying(_("That file does not open"), path, partial(self.sit_at, path))

    def sit_at(self, path: Path) -> None:
        """Bring a file's game or a folder's problem to its table, or raise UnreadableRecord."""
        if os.path.isdir(path):  # noqa: PTH112  pathlib would raise on a name that is too long.
            self._solve(self.folder(path.absolute()))
            self._remember(path.absolute())
        else:
            self._solve_or_sit(self._saved.open(path))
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
            self._saved.warn(_("The pasted game"), record := game.read(content))
            record.is_rated = False
            self._solve_or_sit(opened_for(game, record))

        self._trying(_("Nothing was pasted"), _("The clipboard"), sit)

    def offer_past_games(self) -> None:
        self._loop.acknowledge()
        from engine.app.past_games import past_games

        def sit(path: Path, is_review: bool) -> None:
            self._take_seat(replace(self._saved.open(path), is_review=is_review))

        def try_to_sit(path: Path, is_review: bool) -> None:
            self._trying(_("That game does not open"), path, partial(sit, path, is_review))

        self._loop.open(past_games(self._saved, try_to_sit, self._open_rating))

    def _offer_collection(self, game: Game, match: Match[Any], collection: Collection) -> None:
        from engine.app.past_games import GameRow
        from engine.ui.picker import Picker

        def row(place: int) -> GameRow:
            players, occasion = collection.titles[place]
            standing = _("On the table") if place == collection.place else ""
            return GameRow(f"{place + 1}.  {players}", occasion, standing, "accent")

        def buttons(place: int) -> list[Button]:
            name, title = _("Game {number}").format(number=place + 1), _("That game does not open")
            turn = partial(self._turn_to, game, match, place)
            return [Button(_("Open"), partial(self._trying, title, name, turn))]

        source, count = match.record.source, len(collection.titles)
        subtitle = ngettext("{count:,} game", "{count:,} games", count)
        if source:
            subtitle = ngettext("{count:,} game in {name}", "{count:,} games in {name}", count)
        subtitle = subtitle.format(count=count, name=source and source[0].name)
        self._loop.open(
            Picker(_("Games in this file"), subtitle, count, row, buttons, collection.place)
        )

    def _turn_to(self, game: Game, match: Match[Any], place: int) -> None:
        """Go to another game of the same file. The one that is left keeps its edits."""
        earlier, saver = match.record, match.saver
        assert game.read_at
        assert earlier.collection
        assert isinstance(saver, Autosave)
        whole = game.spell(earlier) if saver.has_changes else b"".join(earlier.collection.texts)
        record = game.read_at(whole, place)
        record.share_file_with(earlier)
        self._saved.warn(_("Game {number}").format(number=place + 1), record)
        self._take_seat(replace(opened_for(game, record), resumes=saver.written))
