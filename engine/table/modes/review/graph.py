"""Who led, move by move. It is also the slider that scrubs through the game."""

from dataclasses import dataclass

import numpy as np
import pygame
from pygame import FRect

from engine.table.modes.review.layout import graph_box
from engine.ui.sheet import Sheet

INSET = (14, 7)
TRACK = 13  # The height of the slider under the plot.


def _plot(window: FRect) -> FRect:
    plot = graph_box(window).inflate(-2 * INSET[0], -2 * INSET[1])
    plot.height -= TRACK
    return plot


def share_under(x: float, window: FRect) -> float:
    plot = _plot(window)
    return min(max((x - plot.left) / plot.width, 0.0), 1.0)


@dataclass(frozen=True)
class Graph:
    """Side 1's colour rises from below as it leads. Places are shares of the game's length."""

    leads: tuple[tuple[float, float], ...]  # Each place, and its lead from -1 to 1.
    mistakes: tuple[float, ...]
    colors: tuple[str, str]
    ticks: tuple[tuple[float, int], ...]  # Each place, and its move number.

    def lay_out(self, sheet: Sheet) -> None:
        sheet.card(graph_box(sheet.window))
        sheet.box(plot := _plot(sheet.window), "lit", radius=3)
        if self.leads:
            sheet.stamp(self._picture(plot, sheet.scale), topleft=plot.topleft)
        sheet.box(FRect(plot.left, plot.centery - 0.5, plot.width, 1), "#ffc16390", radius=0)
        sheet.box(FRect(plot.left, plot.bottom + 7, plot.width, 4), "edge", radius=2)
        for place, number in self.ticks:
            x = plot.left + place * plot.width
            sheet.box(FRect(x - 0.5, plot.top, 1, plot.height), "#8a7a6c70", radius=0)
            sheet.box(FRect(x - 17, plot.bottom + 3, 34, 12), "#1f1714", radius=0)
            sheet.text(str(number), 11, "dim", center=(x, plot.bottom + 9))
        for place in self.mistakes:
            y = plot.centery - dict(self.leads)[place] * plot.height / 2
            sheet.dot((plot.left + place * plot.width, y), 4.5, "#f2331f", "paper")

    def _picture(self, plot: FRect, scale: float) -> pygame.Surface:
        places, leads = np.array(self.leads).T
        width, height = round(plot.width * scale), round(plot.height * scale)
        columns = np.arange(max(round(places[-1] * width), 1)) / width
        curve = (1 - np.interp(columns, places, leads)) * height / 2
        below = np.clip(np.arange(height)[:, None] - curve + 1, 0, 1)[..., None]
        first, second = (np.array(tuple(pygame.Color(color))) for color in self.colors)
        pixels = (second + (first - second) * below).astype(np.uint8)
        return pygame.image.frombytes(pixels.tobytes(), (len(curve), height), "RGBA")


@dataclass(frozen=True)
class Knob:
    """A panel of its own, so that a step does not redraw the graph."""

    place: float

    def lay_out(self, sheet: Sheet) -> None:
        plot = _plot(sheet.window)
        x = plot.left + self.place * plot.width
        sheet.open(FRect(x - 9, plot.top, 18, plot.height + TRACK + 6))
        sheet.box(FRect(x - 1, plot.top, 2, plot.height + 6), "#f2a541", radius=0)
        sheet.dot((x, plot.bottom + 9), 7.5, "accent", "paper")
