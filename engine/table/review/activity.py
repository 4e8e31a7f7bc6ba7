"""Reviewing a game."""

from engine.match.tree import P
from engine.table import menus
from engine.table.activity import Activity
from engine.ui.sheet import Panel


class Review(Activity[P]):
    def panels(self) -> list[Panel]:
        return [self.table.scoreboard()]

    def escape(self) -> None:
        menus.open_menu(self.table)
