"""Choosing a file: type its name or part of it, or walk the folders by arrows or mouse."""

# ruff: noqa: PTH110, PTH111, PTH112, PTH118
# Unlike pathlib's, the functions of os.path take any typed text without raising.

import ctypes
import os
import sys
from collections.abc import Callable, Collection
from contextlib import suppress
from dataclasses import dataclass
from functools import cache, partial
from pathlib import Path
from string import ascii_uppercase

import platformdirs
import pygame
from pygame import FRect

from engine.core.translation import N_, NC_, _, dated
from engine.input.commands import InDialog, InText
from engine.ui.field_view import PADDING, column_at
from engine.ui.listing import FIELD, ListCard, Listing
from engine.ui.scene import Modal
from engine.ui.sheet import Button, Sheet, button, press
from engine.ui.text_field import TextField

UP, HINT = "..", N_("Type a name or a path")


@dataclass(frozen=True)
class _FileRow:
    name: str
    is_folder: bool
    date: str

    def lay_out(self, sheet: Sheet, box: FRect) -> None:
        left, middle = box.midleft
        if self.is_folder:
            sheet.box(FRect(left, middle - 10, 11, 8), "#d98b2b", radius=3)
            sheet.box(FRect(left, middle - 6, 22, 15), "accent", radius=3)
        else:
            sheet.dot((left + 7, middle + 2), 7, "ink", "dim")
            sheet.dot((left + 15, middle - 2), 7, "paper", None)
        name, ink = (_("Up one folder"), "dim") if self.name == UP else (self.name, "text")
        sheet.text(name, 17, ink, fit=box.width - 160, midleft=(left + 34, middle))
        sheet.text(self.date, 14, "dim", midright=box.midright)


@cache
def places() -> dict[str, Path]:
    usual = {
        NC_("folder", "Home"): Path.home(),
        N_("Documents"): platformdirs.user_documents_path(),
        N_("Downloads"): platformdirs.user_downloads_path(),
    }
    return {name: path for name, path in usual.items() if os.path.isdir(path)}


def drives() -> list[str]:
    """Return the roots of Windows's drives, without waking any of them."""
    present = 0
    if sys.platform == "win32":
        present = ctypes.windll.kernel32.GetLogicalDrives()
    return [f"{letter}:\\" for bit, letter in enumerate(ascii_uppercase) if present >> bit & 1]


def _nearest_folder(path: Path) -> Path:
    return next((each for each in (path, *path.parents) if os.path.isdir(each)), Path.home())


class FileChooser(Modal):
    """With a `name` to suggest it is for saving, and without one for opening."""

    def __init__(
        self,
        title: str,
        folder: Path,
        suffixes: Collection[str],
        choose: Callable[[Path], None],
        name: str = "",
    ) -> None:
        self._title, self._suffixes, self._choose = title, tuple(suffixes), choose
        self._is_saving = bool(name)
        self._field = TextField(name, _(HINT))
        self._listing = Listing(self._row, self._accept, height=35, shown=12)
        self._folder = _nearest_folder(folder)
        self._listed: Path | None = None  # The folder that the typed text leads to.
        self._contents: list[tuple[bool, str]] = []  # Whether each is a file, and its name.
        self._matches, self._trouble = self._contents, ""
        self._refresh()

    def _typed(self) -> tuple[Path, str]:
        head, name = os.path.split(os.path.expanduser(self._field.text.strip('"')))
        return Path(os.path.normpath(self._folder / head)), name

    def _read(self, folder: Path) -> None:
        self._listed, self._contents, self._trouble = folder, [], ""
        try:
            with os.scandir(folder) as entries:
                found = [(not os.path.isdir(entry), entry.name) for entry in entries]
        except (OSError, ValueError) as error:
            self._trouble = getattr(error, "strerror", None) or _("That is no folder")
            return
        wanted = (
            (is_file, name)
            for is_file, name in found
            if name[0] != "." and (not is_file or name.lower().endswith(self._suffixes))
        )
        self._contents = sorted(wanted, key=lambda entry: (entry[0], entry[1].casefold()))

    def _refresh(self) -> None:
        folder, name = self._typed()
        if folder != self._listed:
            self._read(folder)
        part = "" if self._is_saving else name.casefold()
        found = [entry for entry in self._contents if part in entry[1].casefold()]
        ways_out = [UP] if folder != folder.parent else [d for d in drives() if Path(d) != folder]
        self._matches = [(False, way) for way in ways_out if not part] + found
        # A name that is typed in full means that file, whatever else resembles it.
        is_vague = part and not os.path.exists(folder / name)
        self._listing.fill(len(self._matches), 0 if is_vague else None)

    def _row(self, index: int) -> _FileRow:
        (is_file, name), date = self._matches[index], ""
        with suppress(OSError, OverflowError, ValueError):
            if is_file and self._listed:
                date = dated(_("%d %b %Y"), (self._listed / name).stat().st_mtime)
        return _FileRow(name, not is_file, date)

    def _target(self) -> Path:
        (folder, name), focus = self._typed(), self._listing.focus
        return Path(os.path.normpath(folder / (name if focus is None else self._matches[focus][1])))

    def _accept(self) -> None:
        target = self._target()
        if os.path.isdir(target) or target == target.parent:  # A drive may hold no disk.
            self._enter(target)
        else:
            self.close()
            self._choose(target)

    def _enter(self, folder: Path) -> None:
        name = self._typed()[1]
        is_kept = self._is_saving and not os.path.isdir(self._typed()[0] / name)
        self._folder, self._field = folder, TextField(name if is_kept else "", _(HINT))
        self._refresh()

    def _complete(self) -> None:
        if self._listing.focus is not None:
            is_file, name = self._matches[self._listing.focus]
            head = os.path.split(self._field.text)[0]
            self._field.set(os.path.join(head, name) if is_file else os.path.join(head, name, ""))

    def _point(self, event: pygame.Event) -> None:
        view, sheet = self._field.view(), Sheet(event.window_size)
        x = event.at.x - FIELD.left - PADDING
        start, end = view.visible(sheet, FIELD)
        self._field.first = start  # Or the text would slide from under the mouse.
        column = column_at(sheet, view.text[start : end + 1], x) if x >= 0 else -1
        self._field.point_at(start + column, event)

    def handle(self, event: pygame.Event) -> None:
        before = self._field.text
        commands = [
            button(InDialog.CLOSE, self.close),
            button(InText.ENTER, self._accept),
            button(InText.PARENT_FOLDER, lambda: self._enter(self._typed()[0].parent)),
            button(InText.NEXT, self._complete),
        ]
        if self._field.wants_mouse(event, FIELD):
            self._point(event)
        elif not press(commands, event):
            self._field.handle(event)
            if not (before and InDialog.ENDS.matches(event)):
                self._listing.handle(event)
        if self._field.text != before:
            self._refresh()

    def panel(self) -> ListCard:
        where = f"{self._listed}: {self._trouble}" if self._trouble else str(self._listed)
        accept = Button(_("Save") if self._is_saving else _("Open"), self._accept, is_primary=True)
        return ListCard(
            self._title,
            where if len(where) < 80 else f"…{where[-78:]}",
            self._listing.view(),
            _("Nothing here has such a name"),
            tuple(Button(_(name), partial(self._enter, at)) for name, at in places().items()),
            (accept, Button(_("Cancel"), self.close)),
            self._field.view(),
        )
