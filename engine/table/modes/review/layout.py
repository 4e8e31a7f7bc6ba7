"""Where the panels of a review stand, in the window's units."""

from pygame import FRect

from engine.core.access import roomier
from engine.table.orbit import Margins
from engine.ui.bars import BAR_HEIGHT, second_row
from engine.ui.sheet import EDGE

COLUMN, PADDING, GAP = 284, 14, 6
HEADING_HEIGHT, GRAPH_HEIGHT = 122, 116
FOOT = BAR_HEIGHT + 8 + GAP
BESIDE_COLUMN = EDGE + COLUMN + GAP
ABOVE_GRAPH = FOOT + GRAPH_HEIGHT + GAP
MARGINS = Margins(
    left=BESIDE_COLUMN + 8, bottom=ABOVE_GRAPH + 30, flat_left=BESIDE_COLUMN + 8, has_beside=True
)


def text_width() -> float:
    return roomier(COLUMN) - 2 * PADDING


def _foot(window: FRect) -> float:
    return window.bottom - FOOT - second_row(window)


def heading_box() -> FRect:
    return FRect(EDGE, EDGE, roomier(COLUMN), HEADING_HEIGHT)


def analysis_box(window: FRect, height: float) -> FRect:
    return FRect(EDGE, _foot(window) - height, roomier(COLUMN), height)


def notes_box(window: FRect, below: float = 0) -> FRect:
    """Return the most room that the notes may take, with an analysis of that height below."""
    top = heading_box().bottom + GAP
    return FRect(EDGE, top, roomier(COLUMN), analysis_box(window, below).top - GAP - top)


def graph_box(window: FRect) -> FRect:
    left = heading_box().right + GAP
    return FRect(left, _foot(window) - GRAPH_HEIGHT, window.right - EDGE - left, GRAPH_HEIGHT)
