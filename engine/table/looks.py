"""The boards, stones and beam colours that a table can have, from `data/shop.toml`.

Colours are hex codes. Each style is known by its identity, so that a cache finds it quickly.
"""

from dataclasses import dataclass
from typing import NamedTuple

import data

STOCK = data.read_toml(data.FOLDER / "shop.toml")
CLASSIC = "classic"


@dataclass(frozen=True, eq=False)
class GoBoard:
    pale: str
    dark: str
    ink: str
    bowl: list[str]  # The pale and the dark of its wood.
    rings: int  # Of the wood's growth, across the board. With none, it is veined stone.


@dataclass(frozen=True, eq=False)
class KhetBoard:
    tile: str
    frame: str
    frieze: str
    trim: str


@dataclass(frozen=True, eq=False)
class Stone:
    color: str
    gloss: float
    sharpness: float  # Of the highlight.
    glow: str = "000000"  # Light that has passed through it.
    speckle: float = 0.0


class Look(NamedTuple):
    go: GoBoard
    khet: KhetBoard
    black: Stone
    white: Stone
    beam: str


_BOARDS = {
    key: (GoBoard(**each["go"]), KhetBoard(**each["khet"])) for key, each in STOCK["board"].items()
}
_STONES = {
    key: (Stone(**each["black"]), Stone(**each["white"])) for key, each in STOCK["stones"].items()
}


def look_of(board: str = CLASSIC, stones: str = CLASSIC, beam: str = CLASSIC) -> Look:
    return Look(*_BOARDS[board], *_STONES[stones], STOCK["beam"][beam]["color"])


PLAIN = look_of()
