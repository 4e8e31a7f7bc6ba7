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

from engine.app.games import Game
from engine.core.files import write_atomically
from engine.core.translation import _
from engine.match.errors import UnreadableRecord
from engine.match.record import Record
from engine.match.saves import read_record
from engine.ui import clipboard
from engine.ui.dialog import Dialog, dismiss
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

    def export_picture(self) -> None:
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
        stem = self._stem().encode(errors="ignore")[:room].decode(errors="ignore")
        return named(name=stem)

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
            self.loop.open(Dialog(_("It was not saved"), [dismiss(_("OK"))], f"{path}: {cause}."))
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
