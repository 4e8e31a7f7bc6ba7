"""The buttons that every use of a table has, and the dialogs that they open."""

from typing import TYPE_CHECKING, Any

import pygame

from engine.ui.bars import Corner
from engine.ui.dialog import Dialog, dismiss
from engine.ui.legend import WINDOW_KEYS, Keys
from engine.ui.sheet import Button

if TYPE_CHECKING:
    from engine.table.table import Table

Help = tuple[str, Keys]  # A few sentences, and the controls.
FILE_KEYS = {
    "Ctrl + S": "Save",
    "Ctrl + O": "Open a game",
    "Ctrl + L": "Your games",
    "Ctrl + C": "Copy the game",
    "Ctrl + V": "Paste a game",
    "Ctrl + E": "Export a picture",
}
SHARED_KEYS = {
    "Drag": "Orbit the table",
    "Shift + arrows": "Orbit by keys",
    "Middle drag": "Slide the table",
    "+ or -": "Zoom",
    "C": "Reset the camera",
    "T": "Top view or 3D",
    "L": "Leave for a walk",
    **WINDOW_KEYS,
}


def corner(table: "Table[Any]", title: str, help_text: Help) -> Corner:
    stage, (text, keys) = table.stage, help_text

    def open_help() -> None:
        stage.dialog = Dialog(title, [dismiss("Close")], text, {**keys, **SHARED_KEYS})

    view = "3D view" if table.preference("top_down") else "Top view"
    return Corner(
        (
            Button(view, lambda: stage.toggle("top_down"), (pygame.K_t,)),
            Button("Help", open_help, (pygame.K_h, pygame.K_F1)),
            Button("Leave", table.host.leave, (pygame.K_l,)),
        )
    )


def open_menu(table: "Table[Any]") -> None:
    buttons = [
        dismiss("Back to the table"),
        Button("Settings", table.stage.open_settings),
        Button("Reset the camera", table.orbit.reset),
        *table.host.files(),
        Button("Title screen", table.host.title),
        Button("Quit", table.stage.quit),
    ]
    note = "Every move is saved as you play."
    if table.match.record.source:
        note = "Your file changes only on Save. Until then, edits go to a copy."
    table.stage.dialog = Dialog("Menu", buttons, note, is_list=True)
