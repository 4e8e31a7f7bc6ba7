"""A table of controls: each key on a cap, with what it does beside it."""

import math
from collections.abc import Sequence

from pygame import FRect

from engine.core.access import access, enlarged, roomier
from engine.ui.sheet import Sheet

Keys = Sequence[tuple[str, str]]
WIDTH, ROW = 810, 31
PER_PAGE, UNDER_WORDS = 28, 18  # How many keys fit, with large text.
CAP_TEXT, MEANING_TEXT = 14, 15


def columns() -> int:
    return 3 if access.text_size == 1 else 2


def _rows(keys: Keys) -> int:
    return math.ceil(len(keys) / columns())


def height(keys: Keys) -> float:
    return roomier(ROW) * _rows(keys)


def pages(keys: Keys) -> list[Keys]:
    """Return the keys of each page. With large text, the first is left to the words above them."""
    if access.text_size == 1 or len(keys) <= UNDER_WORDS:
        return [keys]
    length = math.ceil(len(keys) / math.ceil(len(keys) / PER_PAGE))
    return [(), *(keys[start : start + length] for start in range(0, len(keys), length))]


def cap(sheet: Sheet, key: str, **anchor: tuple[float, float]) -> FRect:
    """Draw a key, and return its box."""
    width = max(sheet.width_of(key, enlarged(CAP_TEXT), bold=True) + 14, 28)
    sheet.box(box := FRect(0, 0, width, roomier(25)).move_to(**anchor), "lit", "edge", radius=6)
    sheet.text(key, CAP_TEXT, "accent", bold=True, center=box.center)
    return box


def lay_out(sheet: Sheet, keys: Keys, left: float, top: float) -> None:
    """Draw down each column in turn, which keeps kindred keys together."""
    for index, (key, meaning) in enumerate(keys):
        column, row = divmod(index, _rows(keys))
        x, y = left + column * WIDTH / columns(), top + row * roomier(ROW)
        box = cap(sheet, key, topleft=(x, y))
        room = WIDTH / columns() - box.width - 12
        sheet.text(meaning, MEANING_TEXT, fit=room, midleft=(box.right + 8, box.centery))
