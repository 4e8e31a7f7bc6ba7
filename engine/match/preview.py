"""What a list shows of a game: a small picture of its board, and a few words."""

from collections.abc import Mapping
from dataclasses import dataclass


@dataclass(frozen=True)
class Miniature:
    ground: str
    cells: tuple[tuple[str, ...], ...]  # The colour of each one's piece, if it has one.
    cuts: tuple[bool, ...] = (False,) * 4  # Whether the board goes on above, below, left and right.

    def close_up(self) -> "Miniature":
        """Return the smallest square part that holds every piece, with a line to spare."""
        cells, sizes = self.cells, (len(self.cells), len(self.cells[0]))
        taken = [(y, x) for y, row in enumerate(cells) for x, color in enumerate(row) if color]
        spans = [(min(lines), max(lines)) for lines in zip(*taken, strict=True)]
        if not spans or (side := max(last - first for first, last in spans) + 3) >= min(sizes):
            return self
        top, left = (
            min(max((first + last + 1 - side) // 2, 0), size - side)
            for (first, last), size in zip(spans, sizes, strict=True)
        )
        part = tuple(row[left : left + side] for row in cells[top : top + side])
        cuts = top > 0, top + side < sizes[0], left > 0, left + side < sizes[1]
        return Miniature(self.ground, part, cuts)


@dataclass(frozen=True)
class Preview:
    titles: Mapping[int, str]  # Of the sides, untranslated.
    terms: str
    margin: str  # In points, for a game that was counted.
    miniature: Miniature
