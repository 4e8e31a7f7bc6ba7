"""The buttons that every mode has, and the dialogs that they open."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from engine.core.translation import _
from engine.input.bindings import controls
from engine.input.commands import Anywhere, AtTable
from engine.table.table import Table
from engine.ui.dialog import Dialog, dismiss
from engine.ui.sheet import Button, button


def corner(table: Table[Any], title: str, text: str, *groups: type) -> tuple[Button, ...]:
    """Return the buttons for the view, for leaving, and for help on these groups of commands.

    `text` is the help's, untranslated, and may mention the host's {name}.
    """

    def open_help() -> None:
        keys = list(controls(*groups, AtTable, Anywhere))
        words = _(text).format(name=table.animals.character.name)
        table.loop.open(Dialog(title, [dismiss(_("Close"))], words, keys))

    view = AtTable.SOLID_VIEW if table.preference("top_down") else AtTable.TOP_VIEW
    return (
        button(view, partial(table.loop.toggle, "top_down")),
        button(Anywhere.HELP, open_help),
        button(AtTable.LEAVE, table.services.leave),
    )


def open_menu(table: Table[Any], own: Sequence[Button] | None = None) -> None:
    """Open the menu. A mode that has no record to save gives its `own` buttons."""
    buttons, note = [button(Anywhere.SETTINGS, table.services.open_settings)], ""
    if own is None:
        buttons += [button(AtTable.RESET_CAMERA, table.orbit.reset), *table.services.files()]
        # A collection has a button of its own, and the longest menu fills the window.
        if table.match.record.challenger and not table.match.record.collection:
            buttons.insert(1, Button(_("Your rating…"), table.services.open_rating))
        note = _("Every move is saved as you play.")
        if table.match.record.source:
            note = _("Your file changes only on Save. Until then, edits go to a copy.")
    ways_out = button(Anywhere.TITLE, table.services.title), button(Anywhere.QUIT, table.loop.quit)
    buttons = [dismiss(_("Back to the table")), *(own or ()), *buttons, *ways_out]
    table.loop.open(Dialog(Anywhere.MENU.label(), buttons, note, is_list=True))


def menu_button(table: Table[Any], own: Sequence[Button] | None = None) -> Button:
    """Return the bar's button. It has no key, since Esc first skips or lets go."""
    return Button(Anywhere.MENU.label(), partial(open_menu, table, own))
