"""The journey's stars and lenses, as panels draw them."""

import math
from functools import cache

import pygame

from engine.ui.sheet import COLORS, Sheet


@cache
def _star(color: str, side: int) -> pygame.Surface:
    large = pygame.Surface((96, 96), pygame.SRCALPHA)
    corners = [(48 if n % 2 == 0 else 22, n * math.tau / 10) for n in range(10)]
    points = [(48 + far * math.sin(turn), 52 - far * math.cos(turn)) for far, turn in corners]
    pygame.draw.polygon(large, COLORS[color], points)
    return pygame.transform.smoothscale(large.premul_alpha(), (side, side))


def draw_star(sheet: Sheet, centre: tuple[float, float], side: float, *, is_won: bool) -> None:
    sheet.stamp(_star("accent" if is_won else "lit", round(side * sheet.scale)), center=centre)


def draw_lens(
    sheet: Sheet, centre: tuple[float, float], radius: float, color: str, *, is_won: bool
) -> None:
    sheet.dot(centre, radius, color if is_won else "dialog", "paper" if is_won else color)
    if is_won:
        sheet.dot((centre[0] - radius / 3, centre[1] - radius / 3), radius / 4, "paper", None)
