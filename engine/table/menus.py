"""The bar of buttons under every table, and the dialogs that it opens."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import pygame

from engine.core.settings import PREFERENCES
from engine.match.match import Match
from engine.table.host import Command, Host
from engine.ui.bars import Bar
from engine.ui.dialog import Dialog, dismiss
from engine.ui.sheet import Button

Help = tuple[str, tuple[tuple[str, str], ...]]  # The game in a few sentences, and its own controls.
SHARED_CONTROLS = (
    ("Drag, or Shift + arrows", "Orbit the table. The middle button slides it"),
    ("Wheel, or + and -", "Zoom"),
    ("C, T", "Reset the camera; switch the top-down view"),
    ("U, Y", "Undo; redo"),
    ("R, N, G, L", "Resign; new game; rematch; leave for a walk"),
    ("Ctrl + S, Ctrl + O", "Save a copy; open a game"),
    ("Esc, M, F11", "Menu; mute; full screen"),
)


@dataclass(frozen=True)
class Menus:
    host: Host
    match: Match[Any]
    help: Help
    undo: Command
    redo: Command
    resign: Command
    resignation: Callable[[], str]
    reset_camera: Command

    def bar(self, own: tuple[Button, ...]) -> Bar:
        match, stage = self.match, self.host.stage
        view = "3D view" if stage.settings[PREFERENCES]["top_down"] else "Top view"
        turn = (
            Button("Undo", self.undo, (pygame.K_u, pygame.K_z), bool(match.undo_target())),
            Button("Redo", self.redo, (pygame.K_y,), bool(match.tree.current.children)),
            Button("Resign", self._offer_resignation, (pygame.K_r,), match.position.is_playing),
        )
        games = (
            Button("New game", self.host.new_game, (pygame.K_n,)),
            Button("Rematch", self._offer_rematch, (pygame.K_g,)),
        )
        rest = (
            Button(view, lambda: stage.toggle("top_down"), (pygame.K_t,)),
            Button("Help", self._open_help, (pygame.K_h, pygame.K_F1)),
            Button("Menu", self.open_menu),
        )
        return Bar((own + turn, games, rest))

    def open_menu(self) -> None:
        host = self.host
        buttons = [
            dismiss("Back to the game"),
            Button("Settings", host.stage.open_settings),
            Button("Reset the camera", self.reset_camera),
            Button("Save a copy…", host.save),
            Button("Open a game…", host.open),
            Button("Your earlier games…", host.open_earlier),
            Button("Title screen", host.title),
            Button("Quit", host.stage.quit),
        ]
        host.stage.dialog = Dialog(
            "Menu", buttons, "Every move is saved as you play.", is_list=True
        )

    def _offer_resignation(self) -> None:
        buttons = [Button("Resign", self.resign), dismiss("Play on")]
        self.host.stage.dialog = Dialog(self.resignation(), buttons)

    def _offer_rematch(self) -> None:
        if self.match.tree.last().position.is_playing and self.match.tree.root.children:
            buttons = [Button("Start again", self.host.rematch), dismiss("Play on")]
            self.host.stage.dialog = Dialog("Start again?", buttons, "This game is not over yet.")
        else:
            self.host.rematch()

    def _open_help(self) -> None:
        text, controls = self.help
        self.host.stage.dialog = Dialog(
            "How to play", [dismiss("Close")], text, controls + SHARED_CONTROLS
        )
