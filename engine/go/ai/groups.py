"""Rough counts over whole groups, which a few layers of 3x3 convolutions cannot make.

Without them the network takes a long dragon with one eye for alive, since no part of it looks dead.
"""

import numpy as np

from engine.core.jit import jitable
from engine.go.board import AREA, EDGE, EMPTY, SIDES, Cells, Points, flood, opponent
from engine.go.eyes import is_false_eye

STONES, LIBERTIES, EYES, EYE_POINTS, COUNTS = range(5)
_OUT, _IN = 0, 1


@jitable
def _outlines(cells: Cells, color: int) -> tuple[Cells, Cells]:
    """Return two maps: the points that link this side's groups, and those that may be eyes."""
    links, eyes = np.zeros(AREA, np.int8), np.zeros(AREA, np.int8)
    for point in range(AREA):
        if cells[point] == EDGE:
            links[point] = eyes[point] = EDGE
        elif cells[point] == EMPTY:
            friends = enemies = 0
            for side in SIDES:
                friends += cells[point + side] == color
                enemies += cells[point + side] == opponent(color)
            links[point] = _IN if enemies == 0 or friends >= 2 else _OUT
            eyes[point] = _IN if enemies == 0 and not is_false_eye(cells, point, color) else _OUT
        elif cells[point] == color:
            links[point] = _IN
    return links, eyes


@jitable
def group_counts(cells: Cells, color: int) -> Points:
    """Return a row of counts for each point: its group's on a stone, EYE_POINTS within an eye.

    An eye is any stretch of empty points that no enemy touches, so the open board is a vast one.
    """
    links, eyes = _outlines(cells, color)
    counts = np.zeros((AREA, COUNTS), np.int64)
    for start in range(AREA):
        if cells[start] != color or counts[start, STONES]:
            continue
        members, border = flood(links, start)
        stones = liberties = eye_count = eye_points = 0
        for point in border:
            liberties += cells[point] == EMPTY
        for point in members:
            stones += cells[point] == color
            liberties += cells[point] == EMPTY
            if eyes[point] == _IN and not counts[point, EYE_POINTS]:
                eye = flood(eyes, point)[0]
                eye_count, eye_points = eye_count + 1, eye_points + len(eye)
                for inner in eye:
                    counts[inner, EYE_POINTS] = len(eye)
        for point in members:
            if cells[point] == color:
                counts[point, STONES], counts[point, LIBERTIES] = stones, liberties
                counts[point, EYES], counts[point, EYE_POINTS] = eye_count, eye_points
    return counts
