"""The buttons that every use of a table has, and the dialogs that they open."""

from typing import TYPE_CHECKING, Any

import pygame

from engine.ui.bars import Corner
from engine.ui.dialog import Dialog, dismiss
from engine.ui.keys import FULL_SCREEN
from engine.ui.sheet import Button

if TYPE_CHECKING:
    from engine.table.table import Table

Controls = tuple[tuple[str, str], ...]
Help = tuple[str, Controls]  # A few sentences, and the controls.
FILE_CONTROLS = (
    ("Ctrl + S, O, L", "Save; open; your games"),
    ("Ctrl + C, V, E", "Copy the game; paste one; export a picture"),
)
SHARED_CONTROLS = (
    ("Drag, or Shift + arrows", "Orbit the table. The middle button slides it"),
    ("+ and -, C, T", "Zoom; reset the camera; switch the top-down view"),
    (f"L, Esc, M, {FULL_SCREEN}", "Leave for a walk; menu; mute; full screen"),
)


def corner(table: "Table[Any]", title: str, help_text: Help) -> Corner:
    stage, (text, controls) = table.stage, help_text

    def open_help() -> None:
        stage.dialog = Dialog(title, [dismiss("Close")], text, controls + SHARED_CONTROLS)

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
