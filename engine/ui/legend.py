"""A table of controls: each key on a cap, with what it does beside it."""

import math
from collections.abc import Sequence

from pygame import FRect

from engine.ui.sheet import Sheet

Keys = Sequence[tuple[str, str]]
WIDTH, COLUMNS, ROW = 810, 3, 31
CAP_TEXT, MEANING_TEXT = 14, 15


def rows(keys: Keys) -> int:
    return math.ceil(len(keys) / COLUMNS)


def lay_out(sheet: Sheet, keys: Keys, left: float, top: float) -> None:
    """Draw down each column in turn, which keeps kindred keys together."""
    for index, (key, meaning) in enumerate(keys):
        column, row = divmod(index, rows(keys))
        x, y = left + column * WIDTH / COLUMNS, top + row * ROW
        width = max(sheet.width_of(key, CAP_TEXT, bold=True) + 14, 28)
        sheet.box(cap := FRect(x, y, width, 25), "lit", "edge", radius=6)
        sheet.text(key, CAP_TEXT, "accent", bold=True, center=cap.center)
        room = WIDTH / COLUMNS - width - 12
        sheet.text(meaning, MEANING_TEXT, fit=room, midleft=(cap.right + 8, cap.centery))
