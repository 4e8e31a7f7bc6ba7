"""Ranked people's 9x9 games, divided into those to learn from, to tune on and to test on."""

import lzma
import re
from pathlib import Path
from typing import Literal, NamedTuple

from engine.go.board import BLACK, PASS, WHITE, point_at
from engine.go.ranks import parse_rank
from engine.go.setup import Setup

SIZE = 9
Part = Literal["learning", "tuning", "testing"]
PARTS = ("testing", "tuning", *["learning"] * 14)  # Games are dealt in turn.
POINTS = {
    chr(97 + column) + chr(97 + row): point_at(row, column)
    for row in range(SIZE)
    for column in range(SIZE)
}


class Side(NamedTuple):
    """One person's half of a game."""

    rank: int
    color: int
    setup: Setup
    moves: list[int]  # Those of both sides, from Black's first.

    @property
    def turns(self) -> range:
        return range(self.color == WHITE, len(self.moves), 2)


def read_sides(path: Path, part: Part) -> list[Side]:
    """Read a compressed file that has one SGF a line, and a rank for each side to learn from."""
    sides = []
    with lzma.open(path, "rt") as lines:
        for number, line in enumerate(lines):
            if PARTS[number % len(PARTS)] != part:
                continue
            header = dict(re.findall(r"(\w\w)\[(.*?)\]", line.split(";")[1]))
            setup = Setup(SIZE, float(header["KM"]), rules=header["RU"].lower())
            moves = [POINTS.get(name, PASS) for name in re.findall(r";[BW]\[(.*?)\]", line)]
            for name, color in ("BR", BLACK), ("WR", WHITE):
                if name in header:
                    sides.append(Side(parse_rank(header[name]), color, setup, moves))
    return sides
