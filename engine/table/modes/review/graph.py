"""Who led, move by move. It is also the slider that scrubs through the game."""

import math
from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from operator import attrgetter

import numpy as np
import pygame
from pygame import FRect

from engine.core.access import enlarged, roomier
from engine.match.game_analysis import GameAnalysis, Turn
from engine.match.tree import P
from engine.render import painting
from engine.table.commentary import Commentary
from engine.table.modes.review.layout import graph_box
from engine.ui.sheet import Sheet

INSET = (14, 7)
TRACK = 13  # The height of the slider under the plot.
READOUT, AXIS = 132, 30  # The widths of what stands to the left of the plot.
WIN_AXIS = 30  # And to its right.
BLUNDERS = 4  # A lead of this many fills three quarters of its half of the graph.
ROUND_NUMBERS = [n * 10**power for power in range(7) for n in (1, 2, 5)]
WIN_RATE = "#3fa9ff"


def _plot(window: FRect) -> FRect:
    plot = graph_box(window).inflate(-2 * INSET[0], -2 * INSET[1])
    left = roomier(READOUT) + enlarged(AXIS)
    return FRect(
        plot.left + left, plot.top, plot.width - left - enlarged(WIN_AXIS), plot.height - TRACK
    )


def is_on_plot(at: tuple[float, float], window: FRect) -> bool:
    return graph_box(window).collidepoint(at) and at[0] > _plot(window).left - AXIS


def share_under(x: float, window: FRect) -> float:
    plot = _plot(window)
    return min(max((x - plot.left) / plot.width, 0.0), 1.0)


@dataclass(frozen=True)
class Graph:
    """Side 1's colour rises from below as it leads. Places are shares of the game's length."""

    points: tuple[tuple[float, float, float], ...]  # A place, its lead from -1 to 1, its win rate.
    mistakes: tuple[tuple[float, float], ...]  # Each place, and its lead.
    colors: tuple[str, str]
    ticks: tuple[tuple[float, int], ...]  # Each place, and its move number.
    level: tuple[float, int]  # How far from the middle the scale's lines are, and that lead.
    has_win_rates: bool

    def lay_out(self, sheet: Sheet) -> None:
        sheet.card(graph_box(sheet.window))
        sheet.box(plot := _plot(sheet.window), "lit", radius=3)
        if self.points:
            sheet.stamp(self._picture(plot, sheet.scale), topleft=plot.topleft)
        height, lead = self.level
        for way in (-1, 0, 1):
            y = plot.centery - way * height * plot.height / 2
            color = "#8a7a6c90" if way else "#ffc16390"
            sheet.box(FRect(plot.left, y - 0.5, plot.width, 1), color, radius=0)
            sheet.text(f"{way * lead:+}" if way else "0", 12, "dim", midright=(plot.left - 6, y))
        for chance, y in ((1, plot.top + 6), (0.5, plot.centery), (0, plot.bottom - 6)):
            if self.has_win_rates:
                sheet.text(f"{chance:.0%}", 12, WIN_RATE, midleft=(plot.right + 6, y))
        sheet.box(FRect(plot.left, plot.bottom + 7, plot.width, 4), "edge", radius=2)
        for place, number in self.ticks:
            x = plot.left + place * plot.width
            sheet.box(FRect(x - 0.5, plot.top, 1, plot.height), "#8a7a6c70", radius=0)
            sheet.box(
                FRect(0, 0, roomier(34), enlarged(12)).move_to(center=(x, plot.bottom + 9)),
                "#1f1714",
                radius=0,
            )
            sheet.text(str(number), 11, "dim", center=(x, plot.bottom + 9))
        for place, height in self.mistakes:
            y = plot.centery - height * plot.height / 2
            sheet.dot((plot.left + place * plot.width, y), 4.5, "#f2331f", "paper")

    def _picture(self, plot: FRect, scale: float) -> pygame.Surface:
        places, leads, win_rates = np.array(self.points).T
        width, height = round(plot.width * scale), round(plot.height * scale)
        columns, rows = np.arange(max(round(places[-1] * width), 1)) / width, np.arange(height)
        curve = (1 - np.interp(columns, places, leads)) * height / 2
        below = np.clip(rows[:, None] - curve + 1, 0, 1)[..., None]
        first, second, ink = (np.array(tuple(pygame.Color(c))) for c in (*self.colors, WIN_RATE))
        pixels = second + (first - second) * below
        # Each column spans from its own win rate to its neighbour's, so a steep line has no gaps.
        line = 1 + (1 - np.interp(columns, places, win_rates)) * (height - 3)
        ends = np.sort([line, np.append(line[1:], line[-1])], 0)
        away = np.maximum(ends[0] - rows[:, None], rows[:, None] - ends[1])
        if self.has_win_rates:
            pixels += (ink - pixels) * np.clip(0.6 * scale + 0.5 - away, 0, 1)[..., None]
        return painting.as_surface(pixels.astype(np.uint8))


def of(analysis: GameAnalysis[P], mistakes: Sequence[Turn[P]], commentary: Commentary[P]) -> Graph:
    line, colors = analysis.line, commentary.sides.colors
    length = max(len(line) - 1, 1)
    places = {node: depth / length for depth, node in enumerate(line[: 2 * len(analysis.stops)])}
    seen = [
        (places[n], found) for n in analysis.stops if (found := analysis.findings.assessment(n))
    ]
    scale = BLUNDERS * commentary.blunder(line[0].position)
    if commentary.has_territory:  # A rout must not flatten the slips within it.
        scale = max([scale, *(0.7 * abs(found.lead) for _place, found in seen)])
    level = min(ROUND_NUMBERS, key=lambda lead: abs(math.log(lead / (0.7 * scale))))
    every = next(n for n in ROUND_NUMBERS if n >= 10 and line[-1].number < 7 * n)
    depth_of = partial(bisect_left, line, key=attrgetter("number"))
    return Graph(
        tuple((place, math.tanh(found.lead / scale), found.win_rate) for place, found in seen),
        tuple((places[turn.start], math.tanh(turn.before.lead / scale)) for turn in mistakes),
        (colors[1], colors[2]),
        tuple((depth_of(n) / length, n) for n in range(every, line[-1].number, every)),
        (math.tanh(level / scale), level),
        commentary.has_win_rates,
    )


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


@dataclass(frozen=True)
class Readout:
    """The figures for the position on the board, as the side that leads sees them."""

    color: str
    lead: str
    win_rate: str
    footnote: str

    def lay_out(self, sheet: Sheet) -> None:
        box = graph_box(sheet.window)
        sheet.open(box := FRect(box.left + INSET[0], box.top, roomier(READOUT), box.height))
        sheet.dot((box.left + 9, box.top + 30), 8, self.color, "dim")
        at = box.left + 24, box.top + 29
        sheet.text(self.lead, 17, bold=True, fit=READOUT - 24, midleft=at)
        at = box.left, box.top + 58
        if self.win_rate:
            sheet.text(self.win_rate, 13, WIN_RATE, bold=True, fit=READOUT, midleft=at)
            at = box.left, box.top + 84
        sheet.text(self.footnote, 12, "dim", fit=READOUT, midleft=at)


def readout(lead: float, win_rate: float, visits: int, commentary: Commentary[P]) -> Readout:
    color = commentary.sides.colors[1 if lead >= 0 else 2]
    return Readout(color, *commentary.readout(lead, win_rate, visits))
