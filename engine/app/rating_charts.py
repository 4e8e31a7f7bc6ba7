"""The three charts on the page of the player's rating. Each is a value, drawn into a box."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import pygame
from pygame import FRect

from engine.core.access import enlarged, roomier
from engine.render import painting
from engine.render.space import Array
from engine.ui.sheet import Sheet

WELL, GRID = "#1a1210", "#6b4e3770"
WON, DRAWN, LOST = "#3fb878", "#c4ab90", "#e2604f"
BAND_OPACITY = 0.2
AXIS_WIDTH = 92
MOST_DOTS = 80  # More would hide the line.


def lay_out_empty(sheet: Sheet, box: FRect, text: str) -> None:
    wrap = box.width - 60
    width, height = sheet.measure(text, 15, wrap=wrap, fit=box.height)
    corner = box.centerx - width / 2, box.centery - height / 2
    sheet.text(text, 15, "dim", wrap=wrap, fit=box.height, topleft=corner)


def draw_result(sheet: Sheet, box: FRect, color: str) -> None:
    """Draw a dot or a bar. A win is full, a loss hollow, a draw flat and a claim upright."""
    if color == LOST:
        sheet.box(box, WELL, color, radius=6, line=2.2)
    else:
        squeeze = {DRAWN: (0, -0.6 * box.height), "paper": (-0.6 * box.width, 2)}
        sheet.box(box.inflate(squeeze.get(color, (0, 0))), color, radius=6)


class Point(NamedTuple):
    low: float
    level: float
    high: float
    color: str


@dataclass(frozen=True)
class RatingChart:
    """The rating after each game, within the band of its doubt."""

    points: tuple[Point, ...]
    ticks: tuple[tuple[float, str], ...]  # Levels, from the lowest to the highest, with captions.
    dates: tuple[str, str]  # Of the first point and the last.

    def _y(self, level: float, plot: FRect) -> float:
        bottom, top = self.ticks[0][0], self.ticks[-1][0]
        return plot.bottom - (level - bottom) / (top - bottom) * plot.height

    def lay_out(self, sheet: Sheet, box: FRect) -> None:
        left = box.left + enlarged(AXIS_WIDTH)
        plot = FRect(left, box.top + 18, box.right - 22 - left, box.height - 48)
        for level, caption in self.ticks:
            y = self._y(level, plot)
            sheet.box(FRect(plot.left, y - 0.7, plot.width, 1.4), GRID, radius=0)
            sheet.text(caption, 13, "dim", midright=(plot.left - 12, y))
        sheet.stamp(self._picture(plot, sheet.scale), topleft=plot.topleft)
        places = np.linspace(plot.left, plot.right, len(self.points))
        dots = list(zip(places, self.points, strict=True))
        for x, point in dots if len(dots) <= MOST_DOTS else dots[-1:]:
            draw_result(
                sheet, FRect(x - 5.5, self._y(point.level, plot) - 5.5, 11, 11), point.color
            )
        sheet.text(self.dates[0], 13, "dim", midleft=(plot.left, plot.bottom + 16))
        sheet.text(self.dates[1], 13, "dim", midright=(plot.right, plot.bottom + 16))

    def _picture(self, plot: FRect, scale: float) -> pygame.Surface:
        width, height = round(plot.width * scale), round(plot.height * scale)
        columns, rows = np.linspace(0, len(self.points) - 1, width), np.arange(height)[:, None]

        def curve(part: int) -> Array:
            ys = [(self._y(float(point[part]), plot) - plot.top) * scale for point in self.points]
            return np.interp(columns, range(len(ys)), ys)

        low, middle, high = map(curve, range(3))
        band = np.clip(np.minimum(rows - high, low - rows) + 0.5, 0, 1)
        distance = abs(rows + 0.5 - middle) / np.hypot(1, np.gradient(middle))
        cover = np.maximum(BAND_OPACITY * band, np.clip(1.3 * scale + 0.5 - distance, 0, 1))
        pixels = painting.pixels(np.broadcast_to(painting.rgb("ffc163"), (height, width, 3)), cover)
        return painting.as_surface(pixels)


class Bar(NamedTuple):
    caption: str
    parts: tuple[tuple[float, str], ...]  # Each length, with its colour.
    figure: str


@dataclass(frozen=True)
class BarChart:
    bars: tuple[Bar, ...]
    pitch: float

    def lay_out(self, sheet: Sheet, box: FRect) -> None:
        inside, size = box.inflate(-32, 0), 14
        captions = min(max(sheet.width_of(bar.caption, enlarged(size)) for bar in self.bars), 170)
        figures = max(sheet.width_of(bar.figure, roomier(size), bold=True) for bar in self.bars)
        longest = max(sum(length for length, _color in bar.parts) for bar in self.bars) or 1
        unit = max(inside.width - captions - figures - 28, 0) / longest
        for index, bar in enumerate(self.bars):
            y = box.centery + (index - (len(self.bars) - 1) / 2) * self.pitch
            sheet.text(bar.caption, size, fit=captions + 1, midleft=(inside.left, y))
            sheet.text(bar.figure, size, bold=True, midright=(inside.right, y))
            x = inside.left + captions + 14
            for length, color in bar.parts:
                if length:
                    draw_result(sheet, FRect(x, y - 6, max(length * unit - 2, 3), 12), color)
                x += length * unit
