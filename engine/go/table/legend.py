"""The signs for points that do not count, and the card that explains them."""

from dataclasses import dataclass
from functools import cache

import numpy as np
import pygame
from pygame import FRect

from engine.go.scoring import NoPoint
from engine.render import painting, signs
from engine.render.mesh import Texture
from engine.ui.sheet import EDGE, UNDER_CORNER, Sheet

WOOD = "#e3b86b"
TITLE = "Not counted"
TILE, ROW = 26, 40
TOP = UNDER_CORNER + 130  # Below the cat's remarks.


@dataclass(frozen=True)
class Sign:
    name: str
    why: str
    shape: Texture
    color: tuple[float, float, float, float]
    width: float  # In lines.


@cache
def sign(reason: NoPoint) -> Sign:
    """Return how such a point is marked. Each has a shape of its own, for those who see no hues."""
    violet, red, teal = (0.42, 0.16, 0.72, 1), (0.78, 0.13, 0.08, 1), (0.04, 0.45, 0.5, 1)
    return {
        NoPoint.SEKI: Sign("Seki", "It lives without two eyes.", painting.hoop(0.34), violet, 0.56),
        NoPoint.FALSE_EYE: Sign("False eye", "It must be filled.", signs.shape("cross"), red, 0.52),
        NoPoint.NEUTRAL: Sign("Neutral", "No one walls it in.", painting.blob(0.85), teal, 0.3),
    }[reason]


@dataclass(frozen=True)
class Legend:
    reasons: tuple[NoPoint, ...]

    def lay_out(self, sheet: Sheet) -> None:
        rows = [sign(reason) for reason in self.reasons]
        width = max(
            sheet.width_of(TITLE, 15, bold=True),
            *(TILE + 10 + sheet.width_of(row.why, 13) for row in rows),
        )
        box = FRect(0, TOP, width + 28, 40 + ROW * len(rows))
        sheet.open(box := box.move_to(right=sheet.window.right - EDGE))
        sheet.box(box, "card", "edge", radius=14)
        left = box.left + 14
        sheet.text(TITLE, 15, "accent", bold=True, midleft=(left, box.top + 19))
        for row, shown in enumerate(rows):
            middle = box.top + 52 + row * ROW
            tile = FRect(left, middle - TILE / 2, TILE, TILE)
            sheet.box(tile, WOOD, radius=6)
            sheet.stamp(_picture(shown, 1.3 * TILE * sheet.scale), center=tile.center)
            sheet.text(shown.name, 14, bold=True, midleft=(tile.right + 10, middle - 9))
            sheet.text(shown.why, 13, "dim", midleft=(tile.right + 10, middle + 8))


def _picture(shown: Sign, line: float) -> pygame.Surface:
    """Return the sign as it looks on a board whose lines are that many pixels apart."""
    pixels = (shown.shape.pixels * np.array(shown.color)).astype(np.uint8)
    image = pygame.image.frombytes(pixels.tobytes(), (len(pixels), len(pixels)), "RGBA")
    return pygame.transform.smoothscale(image.convert_alpha(), [round(line * shown.width)] * 2)
