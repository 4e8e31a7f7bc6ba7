"""Stones on a grid: chains, liberties and captures.

A board of any size is one flat array with a rim of EDGE cells, and a point is an index into it,
so a neighbour is one addition away and needs no bounds check.
"""

import re
from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from engine.core.jit import jitable
from engine.core.translation import N_

Cells = NDArray[np.int8]
Points = NDArray[np.int64]

EMPTY, BLACK, WHITE, EDGE = range(4)
MAX_SIZE = 25
STRIDE = MAX_SIZE + 2
AREA = STRIDE * STRIDE
SIDES = (-STRIDE, -1, 1, STRIDE)
CORNERS = (-STRIDE - 1, -STRIDE + 1, STRIDE - 1, STRIDE + 1)
AROUND = SIDES + CORNERS
PASS = 0  # A cell of the rim, so never a real point.

COLUMN_LETTERS = "ABCDEFGHJKLMNOPQRSTUVWXYZ"
COLOR_NAMES = {BLACK: N_("Black"), WHITE: N_("White")}


@jitable
def opponent(color: int) -> int:
    return BLACK + WHITE - color


@jitable
def point_at(row: int, column: int) -> int:
    """Return the point. Rows count from the top and columns from the left, both from zero."""
    return (row + 1) * STRIDE + column + 1


@jitable
def row_and_column(point: int) -> tuple[int, int]:
    return point // STRIDE - 1, point % STRIDE - 1


def places_of(points: Points) -> Points:
    """Return the row and the column of each point."""
    return np.stack(np.divmod(points, STRIDE), 1) - 1


def point_name(point: int, size: int) -> str:
    if point == PASS:
        return "pass"
    row, column = row_and_column(point)
    return f"{COLUMN_LETTERS[column]}{size - row}"


def point_named(name: str, size: int) -> int:
    """Return the point with this name, such as "d4" or "PASS", or raise ValueError."""
    if name.lower() == "pass":
        return PASS
    if found := re.fullmatch(f"([{COLUMN_LETTERS[:size]}])([1-9][0-9]?)", name.upper()):
        row = size - int(found[2])
        if row >= 0:
            return point_at(row, COLUMN_LETTERS.index(found[1]))
    raise ValueError(f"{name} is no point on this board")


def grid(cells: NDArray[np.integer], size: int) -> NDArray[np.integer]:
    """View the cells without their rim, as rows and columns."""
    return cells.reshape(STRIDE, STRIDE)[1 : size + 1, 1 : size + 1]


def all_points(size: int) -> Points:
    """Return every point in reading order, which is also the order of the network's outputs."""
    return grid(np.arange(AREA), size).astype(np.int64).ravel()


def empty_cells(size: int) -> Cells:
    cells = np.full(AREA, EDGE, np.int8)
    grid(cells, size)[:] = EMPTY
    return cells


def points_of(cells: Cells, color: int) -> list[int]:
    return np.flatnonzero(cells == color).tolist()


def diagram(cells: Cells, size: int) -> list[str]:
    """Return the board as rows of `.XO`, from the top."""
    return ["".join(".XO"[cell] for cell in row) for row in grid(cells, size)]


def labelled_diagram(cells: Cells, size: int) -> list[str]:
    rows = (f"{size - row:2} {' '.join(line)}" for row, line in enumerate(diagram(cells, size)))
    return ["   " + " ".join(COLUMN_LETTERS[:size]), *rows]


def cells_from(rows: Sequence[str]) -> Cells:
    """Return the board that rows of `.XO` show. Spaces make no difference."""
    cells = empty_cells(len(rows))
    grid(cells, len(rows))[:] = [[".XO".index(m) for m in row if m != " "] for row in rows]
    return cells


@jitable
def flood(cells: Cells, start: int) -> tuple[Points, Points]:
    """Return the points joined to `start` that hold what it holds, and the points around them."""
    found = np.empty(AREA, np.int64)  # The inside fills from the front, the border from the back.
    seen = np.zeros(AREA, np.bool_)
    found[0], seen[start] = start, True
    visited, inside, border = 0, 1, AREA
    while visited < inside:
        for side in SIDES:
            neighbour = found[visited] + side
            if seen[neighbour] or cells[neighbour] == EDGE:
                continue
            seen[neighbour] = True
            if cells[neighbour] == cells[start]:
                found[inside] = neighbour
                inside += 1
            else:
                border -= 1
                found[border] = neighbour
        visited += 1
    return found[:inside], found[border:]


@jitable
def chain_at(cells: Cells, point: int) -> tuple[Points, Points]:
    """Return the stones of the chain at `point`, and its liberties."""
    stones, border = flood(cells, point)
    liberties = 0
    for neighbour in border:
        if cells[neighbour] == EMPTY:
            border[liberties] = neighbour
            liberties += 1
    return stones, border[:liberties]


def chains(cells: Cells, color: int) -> Iterator[tuple[list[int], list[int]]]:
    """Yield the stones and the liberties of each of a side's chains, from its first stone."""
    unseen = set(points_of(cells, color))
    while unseen:
        stones, liberties = chain_at(cells, min(unseen))
        unseen -= set(stones.tolist())
        yield stones.tolist(), liberties.tolist()


def chains_in_atari(cells: Cells, color: int) -> list[tuple[list[int], int]]:
    """Return the stones and the last liberty of each of a side's chains in atari."""
    return [(stones, free[0]) for stones, free in chains(cells, color) if len(free) == 1]


@jitable
def capture_if_surrounded(cells: Cells, point: int) -> int:
    """Remove the chain at `point` if it has no liberty, and return how many stones went."""
    for side in SIDES:
        if cells[point + side] == EMPTY:
            return 0
    # Unlike `chain_at` this stops at the first liberty. It marks the stones that it has met as rim.
    color, stones, visited, is_free = cells[point], [point], 0, False
    cells[point] = EDGE
    while visited < len(stones) and not is_free:
        for side in SIDES:
            neighbour = stones[visited] + side
            if cells[neighbour] == EMPTY:
                is_free = True
            elif cells[neighbour] == color:
                cells[neighbour] = EDGE
                stones.append(neighbour)
        visited += 1
    for stone in stones:
        cells[stone] = color if is_free else EMPTY
    return 0 if is_free else len(stones)


@jitable
def place(cells: Cells, point: int, color: int) -> tuple[int, int]:
    """Put a stone down, legal or not. Return the enemy stones captured and own stones lost."""
    cells[point] = color
    captured, enemy = 0, opponent(color)
    for side in SIDES:
        if cells[point + side] == enemy:
            captured += capture_if_surrounded(cells, point + side)
    return captured, capture_if_surrounded(cells, point)


@jitable
def ko_after(cells: Cells, point: int, captured: int) -> int:
    """Return where the stone just played at `point` could be retaken at once, or PASS."""
    if captured != 1:
        return PASS
    ko = PASS
    for side in SIDES:
        if cells[point + side] == cells[point] or (cells[point + side] == EMPTY and ko != PASS):
            return PASS
        if cells[point + side] == EMPTY:
            ko = point + side
    return ko


@jitable
def areas(cells: Cells) -> Cells:
    """Return the board with each empty region filled by the one colour that borders it, if any."""
    owners = cells.copy()
    seen = np.zeros(AREA, np.bool_)
    for start in range(AREA):
        if cells[start] != EMPTY or seen[start]:
            continue
        region, border = flood(cells, start)
        colors = 0
        for stone in border:
            colors |= int(cells[stone])
        for point in region:
            seen[point] = True
            owners[point] = EMPTY if colors == BLACK | WHITE else colors
    return owners


def star_points(size: int) -> list[int]:
    """Return the star points, in the order in which handicap stones take them."""
    if size < 7:
        return []
    near = 3 if size >= 13 else 2
    far, middle = size - 1 - near, size // 2
    stars = [(far, near), (near, far), (near, near), (far, far)]
    if size % 2:
        stars += [(middle, near), (middle, far), (far, middle), (near, middle), (middle, middle)]
    return [point_at(row, column) for row, column in stars]


def handicap_points(size: int, stones: int) -> list[int]:
    """Return GTP 2's fixed placement. One stone places none, and too many take every star."""
    stars = star_points(size)
    if stones < 2:
        return []
    if 4 < stones <= len(stars) and stones % 2:  # The odd one takes the centre.
        return stars[: stones - 1] + stars[-1:]
    return stars[:stones]
