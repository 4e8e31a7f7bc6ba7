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


def cap(sheet: Sheet, key: str, **anchor: tuple[float, float]) -> FRect:
    """Draw a key, and return its box."""
    width = max(sheet.width_of(key, CAP_TEXT, bold=True) + 14, 28)
    sheet.box(box := FRect(0, 0, width, 25).move_to(**anchor), "lit", "edge", radius=6)
    sheet.text(key, CAP_TEXT, "accent", bold=True, center=box.center)
    return box


def lay_out(sheet: Sheet, keys: Keys, left: float, top: float) -> None:
    """Draw down each column in turn, which keeps kindred keys together."""
    for index, (key, meaning) in enumerate(keys):
        column, row = divmod(index, rows(keys))
        x, y = left + column * WIDTH / COLUMNS, top + row * ROW
        box = cap(sheet, key, topleft=(x, y))
        room = WIDTH / COLUMNS - box.width - 12
        sheet.text(meaning, MEANING_TEXT, fit=room, midleft=(box.right + 8, box.centery))
