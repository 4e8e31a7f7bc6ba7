"""The buttons that every mode has, and the dialogs that they open."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from engine.core.access import enlarged, roomier
from engine.core.translation import _
from engine.input.bindings import controls
from engine.input.commands import Anywhere, AtTable, WithFiles
from engine.table.table import Table
from engine.ui.button_menu import GAP, HEAD, MARGIN, ButtonMenu
from engine.ui.dialog import Dialog, dismiss
from engine.ui.focus import Entry
from engine.ui.sheet import BUTTON_HEIGHT, Button, button

MENU_WIDTH, NOTE_HEIGHT, GROUP_GAP = 480, 48, 14
FILE_ROWS = (  # Ways to another game are on the left, and what becomes of this one on the right.
    (WithFiles.YOUR_GAMES, WithFiles.SAVE),
    (WithFiles.OPEN, WithFiles.SAVE_AS),
    (WithFiles.PASTE, WithFiles.COPY),
    (WithFiles.SET_UP, WithFiles.EXPORT),
)


def corner(
    table: Table[Any], title: str, paragraphs: tuple[str, ...], *groups: type
) -> tuple[Button, ...]:
    """Return the buttons for the view, for leaving, and for help on these groups of commands.

    `paragraphs` are the help's, untranslated, and may mention the host's {name}.
    """

    def open_help() -> None:
        keys = list(controls(*groups, AtTable, Anywhere))
        words = "\n".join(map(_, paragraphs)).format(name=table.animals.character.name)
        table.loop.open(Dialog(title, [dismiss(_("Close"))], words, keys))

    view = AtTable.SOLID_VIEW if table.preference("top_down") else AtTable.TOP_VIEW
    return (
        button(view, partial(table.loop.toggle, "top_down")),
        button(Anywhere.HELP, open_help),
        button(AtTable.LEAVE, table.services.leave),
    )


def _entries(groups: Sequence[Sequence[Sequence[Button]]], top: float) -> list[Entry]:
    """Return the places of groups of rows, in which the buttons share the menu's width."""
    entries, height = [], roomier(BUTTON_HEIGHT)
    for rows in filter(None, groups):
        for row in rows:
            pitch = enlarged(MENU_WIDTH) / len(row)
            for index, each in enumerate(row):
                entries.append(Entry(each, (MARGIN + index * pitch, top, pitch - GAP, height)))
            top += height + GAP
        top += GROUP_GAP
    return entries


def open_menu(table: Table[Any], own: Sequence[Button] | None = None) -> None:
    """Open the menu. A mode that has no record to save gives its `own` buttons."""
    services, record = table.services, table.match.record
    files, note = [], ""
    if own is None:
        offers = {each.command: each for each in services.files()}
        files = [[offers.pop(command) for command in row] for row in FILE_ROWS]
        rating = [Button(_("Your rating…"), services.open_rating)] if record.challenger else []
        own, note = [*offers.values(), *rating], _("Every move is saved as you play.")
        if record.source:
            note = _("Your file changes only on Save. Until then, edits go to a copy.")
    first = [[dismiss(_("Back to the table"))], *([own] if own else [])]
    camera = button(AtTable.RESET_CAMERA, table.orbit.reset)
    last = [
        [button(Anywhere.SETTINGS, services.open_settings), camera],
        [button(Anywhere.TITLE, services.title), button(Anywhere.QUIT, table.loop.quit)],
    ]
    entries = _entries((first, files, last), HEAD + (enlarged(NOTE_HEIGHT) if note else 0))
    table.loop.open(ButtonMenu(Anywhere.MENU.label(), entries, note))


def menu_button(table: Table[Any], own: Sequence[Button] | None = None) -> Button:
    """Return the bar's button. It has no key, since Esc first skips or lets go."""
    return Button(Anywhere.MENU.label(), partial(open_menu, table, own))
