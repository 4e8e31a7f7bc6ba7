"""The symbols for points that do not count, and the card that explains them."""

from dataclasses import dataclass
from functools import cache

import numpy as np
import pygame
from pygame import FRect

from engine.core.access import enlarged
from engine.core.translation import N_, _
from engine.go.scoring import NoPoint
from engine.render import painting, symbols
from engine.render.mesh import Texture
from engine.ui.sheet import EDGE, UNDER_CORNER, Sheet

WOOD = "#e3b86b"
TITLE = N_("Not counted")
TILE, ROW = 26, 40
TOP = UNDER_CORNER + 130  # Below the host's remarks.


@dataclass(frozen=True)
class Symbol:
    name: str
    why: str
    shape: Texture
    color: tuple[float, float, float, float]
    width: float  # In lines.


@cache
def symbol(reason: NoPoint) -> Symbol:
    """Return how such a point is marked. Each has a shape of its own, for those who see no hues."""
    violet, red, teal = (0.45, 0.14, 0.8, 1), (0.8, 0.11, 0.06, 1), (0.0, 0.58, 0.64, 1)
    ring, cross, dot = painting.hoop(0.36), symbols.shape("cross"), painting.blob(0.85)
    return {
        NoPoint.SEKI: Symbol(N_("Seki"), N_("Its group lacks two eyes."), ring, violet, 0.66),
        NoPoint.FALSE_EYE: Symbol(N_("False eye"), N_("It must be filled."), cross, red, 0.62),
        NoPoint.NEUTRAL: Symbol(N_("Neutral"), N_("No one walls it in."), dot, teal, 0.44),
    }[reason]


@dataclass(frozen=True)
class Legend:
    reasons: tuple[NoPoint, ...]

    def lay_out(self, sheet: Sheet) -> None:
        rows = [symbol(reason) for reason in self.reasons]
        width = max(
            sheet.width_of(_(TITLE), enlarged(15), bold=True),
            *(TILE + 10 + sheet.width_of(_(row.why), enlarged(13)) for row in rows),
        )
        box = FRect(0, TOP, width + 28, 40 + enlarged(ROW) * len(rows))
        box = sheet.card(box.move_to(right=sheet.window.right - EDGE))
        left = box.left + 14
        sheet.text(_(TITLE), 15, "accent", bold=True, midleft=(left, box.top + 19))
        for row, shown in enumerate(rows):
            middle = box.top + 32 + (row + 0.5) * enlarged(ROW)
            tile = FRect(left, middle - TILE / 2, TILE, TILE)
            sheet.box(tile, WOOD, radius=6)
            sheet.stamp(_picture(shown, 1.15 * TILE * sheet.scale), center=tile.center)
            sheet.text(
                _(shown.name), 14, bold=True, midleft=(tile.right + 10, middle - enlarged(9))
            )
            sheet.text(_(shown.why), 13, "dim", midleft=(tile.right + 10, middle + enlarged(8)))


def _picture(shown: Symbol, line: float) -> pygame.Surface:
    """Return the symbol as it looks on a board whose lines are that many pixels apart."""
    pixels = (shown.shape.pixels * np.array(shown.color)).astype(np.uint8)
    image = painting.as_surface(pixels)
    return pygame.transform.smoothscale(image, [round(line * shown.width)] * 2)
