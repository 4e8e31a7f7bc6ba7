"""Where the panels of a review stand, in the window's units."""

from pygame import FRect

from engine.table.orbit import Margins
from engine.ui.bars import BAR_HEIGHT
from engine.ui.sheet import EDGE

COLUMN, GAP = 284, 6
HEADING_HEIGHT, GRAPH_HEIGHT = 122, 116
FOOT = BAR_HEIGHT + 8 + GAP
BESIDE_COLUMN = EDGE + COLUMN + GAP
ABOVE_GRAPH = FOOT + GRAPH_HEIGHT + GAP
MARGINS = Margins(
    left=BESIDE_COLUMN + 8, bottom=ABOVE_GRAPH + 30, flat_left=BESIDE_COLUMN + 8, has_beside=True
)


def heading_box() -> FRect:
    return FRect(EDGE, EDGE, COLUMN, HEADING_HEIGHT)


def analysis_box(window: FRect, height: float) -> FRect:
    return FRect(EDGE, window.bottom - FOOT - height, COLUMN, height)


def notes_box(window: FRect, below: float = 0) -> FRect:
    """Return the most room that the notes may take, with an analysis of that height below."""
    top = heading_box().bottom + GAP
    return FRect(EDGE, top, COLUMN, analysis_box(window, below).top - GAP - top)


def graph_box(window: FRect) -> FRect:
    top = window.bottom - FOOT - GRAPH_HEIGHT
    return FRect(BESIDE_COLUMN, top, window.right - EDGE - BESIDE_COLUMN, GRAPH_HEIGHT)
