"""What leaves a table: a file, a picture, or text on the clipboard."""

import errno
import io
import os
import re
import stat
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Any

import pygame

from engine.app.exports import COMMENTARIES, PAGE_SUFFIX, annotated_record, printable_page
from engine.app.games import Game
from engine.core.files import cut_to_bytes, write_atomically
from engine.core.translation import _
from engine.match.answer_tree import answer_tree
from engine.match.errors import UnreadableRecord
from engine.match.problems import problem_starts
from engine.match.record import Record
from engine.match.saves import read_record
from engine.ui import clipboard
from engine.ui.dialog import Dialog, alert, dismiss
from engine.ui.file_chooser import FileChooser
from engine.ui.main_loop import MainLoop
from engine.ui.sheet import Button

MAX_NAME_BYTES = 255


@dataclass(frozen=True)
class Saving:
    loop: MainLoop
    game: Game
    record: Record[Any]
    folder: Path  # Where a dialog starts.
    remember: Callable[[Path], None]  # A folder, for the next dialog.

    def save(self) -> None:
        """Write the game back to the file that it came from, if that would lose nothing."""
        if not self.record.source or self.record.is_converted:
            self.save_as()
            return
        path, content = self.record.source
        if self.record.is_partial:
            text = _("{name} holds something that was not read, which saving would lose.")
            self._refuse(_("That file is left as it is"), text.format(name=path.name))
        elif _has_changed(path, content):
            text = _("Another program has changed {name} since it was opened.")
            anyway = Button(_("Replace it"), partial(self._write_record, path))
            self._refuse(_("That file has changed"), text.format(name=path.name), anyway)
        else:
            self._write_record(path)

    def _refuse(self, title: str, text: str, *more: Button) -> None:
        buttons = [Button(_("Save as…"), self.save_as), *more, dismiss(_("Cancel"))]
        self.loop.open(Dialog(title, buttons, text))

    def save_as(self) -> None:
        source, suffix = self.record.source, self.game.suffix
        is_taken = source and (source[0].suffix.lower() == suffix or not self.record.is_converted)
        name = self._name(_("{name} copy") if is_taken else "{name}", suffix)
        self._choose(_("Save as"), name, self._write_record)

    def save_problem(self) -> None:
        """Save the record under a new name, if the solver would find a problem with an answer."""
        title, conventions = _("Save as a problem"), self.game.conventions
        root = self.record.tree.root
        if not conventions.is_set_up(root.position):
            fault = _(
                "It would be taken for a handicap game. A problem starts with white stones too."
            )
        elif not any(branch.grade and branch.is_right for branch in answer_tree(root, conventions)):
            fault = _(
                "No ending is marked as correct. Go to the last move of the answer, and mark it."
            )
        elif not problem_starts(self.record, conventions):
            fault = _("It would be taken for a game, since it has a clock or is too long.")
        else:
            self._choose(
                title, self._name(_("{name} problem"), self.game.suffix), self._write_record
            )
            return
        self.loop.open(alert(_("This is no problem yet"), fault))

    def offer_exports(self) -> None:
        page = partial(
            self._export_review, _("Export a page to print"), PAGE_SUFFIX, printable_page
        )
        title, suffix = _("Export an annotated record"), self.game.suffix
        buttons = [
            Button(_("A picture of the table…"), self._export_picture),
            Button(
                _("An annotated record…"),
                partial(self._export_review, title, suffix, annotated_record),
            ),
            Button(_("A page to print…"), page),
            dismiss(_("Cancel")),
        ]
        text = _("The record and the page hold the review's findings.")
        self.loop.open(Dialog(_("Export"), buttons, text, is_list=True))

    def _export_review(
        self, title: str, suffix: str, make: Callable[[Game, Record[Any]], bytes]
    ) -> None:
        """Export what the review has found, after a warning if it has not seen every move."""

        def choose() -> None:
            content = partial(make, self.game, self.record)
            name = self._name(_("{name} review"), suffix)
            self._choose(title, name, lambda path: self._write(path, content))

        analysis = COMMENTARIES[self.game](self.record).analysis()
        if not analysis.turns:
            text = _("No move has been analysed yet. Review the game, and then export it.")
            self.loop.open(alert(title, text))
        elif analysis.progress < 1:
            text = _("The review has covered {share}% of the game, so mistakes may be missing.")
            buttons = [dismiss(_("Not yet")), Button(_("Export anyway"), choose)]
            self.loop.open(Dialog(title, buttons, text.format(share=int(100 * analysis.progress))))
        else:
            choose()

    def _export_picture(self) -> None:
        name = self._name(_("{name} move {number}"), ".png")
        pygame.image.save(self.loop.picture(), file := io.BytesIO(), "png")
        self._choose(_("Export a picture"), name, lambda path: self._write(path, file.getvalue))

    def copy(self) -> None:
        is_copied = clipboard.copy(self.game.spell(replace(self.record, collection=None)).decode())
        news = _("The game is on the clipboard") if is_copied else _("The clipboard is busy")
        self.loop.toast(news)

    def _name(self, pattern: str, suffix: str) -> str:
        """Return a file name to offer, with its stem cut if no disk would take it whole."""
        named = partial((pattern + suffix).format, number=self.record.tree.current.number)
        room = MAX_NAME_BYTES - len(named(name="").encode())
        return named(name=cut_to_bytes(self._stem(), room))

    def _stem(self) -> str:
        if self.record.source:
            return self.record.source[0].stem
        names = (seat.name[:30] for _side, seat in sorted(self.record.seats.items()))
        players = " vs ".join(filter(None, names))
        return re.sub(r'[\0-\x1f<>:"/\\|?*~.]', "", players) or self.game.title

    def _choose(self, title: str, name: str, write: Callable[[Path], object]) -> None:
        suffix = name[name.rindex(".") :]

        def chosen(path: Path) -> None:
            path = path if path.suffix.lower() == suffix else path.with_name(path.name + suffix)
            if os.path.lexists(path):
                again = Button(_("Another name…"), partial(self._choose, title, name, write))
                anyway = Button(_("Replace it"), partial(write, path))
                buttons = [dismiss(_("Keep it")), again, anyway]
                text = _("{path} exists. All that it holds would be lost.").format(path=path)
                self.loop.open(Dialog(_("Replace the file?"), buttons, text))
            else:
                write(path)

        folder = self.record.source[0].parent if self.record.source else self.folder
        self.loop.open(FileChooser(title, folder, [suffix], chosen, name))

    def _write_record(self, path: Path) -> None:
        if content := self._write(path, partial(self.game.write, self.record)):
            self.record.source = path, content
            self.record.is_partial = self.record.is_converted = False

    def _write(self, path: Path, make: Callable[[], bytes]) -> bytes | None:
        """Return what was written, or tell the player why nothing was."""
        try:
            _overwrite(path, content := make())
        except (OSError, ValueError) as error:
            cause = getattr(error, "strerror", None) or error
            self.loop.open(alert(_("It was not saved"), f"{path}: {cause}."))
            return None
        self.remember(path.parent)
        self.loop.toast(_("Saved {name}").format(name=path.name))
        return content


def _has_changed(path: Path, content: bytes) -> bool:
    try:
        return read_record(path) != content
    except UnreadableRecord:
        return os.path.lexists(path)


def _overwrite(path: Path, content: bytes) -> None:
    """Replace a file as if in place: a link stays a link, and permissions are kept and obeyed."""
    target, mode = Path(os.path.realpath(path)), None
    with suppress(FileNotFoundError):
        mode = target.stat().st_mode
    if mode is not None and not (mode & stat.S_IWUSR and stat.S_ISREG(mode)):
        raise PermissionError(errno.EACCES, _("It is read-only"))
    write_atomically(target, content)
    if mode is not None:
        with suppress(OSError):  # Some disks have no permissions.
            target.chmod(stat.S_IMODE(mode))
