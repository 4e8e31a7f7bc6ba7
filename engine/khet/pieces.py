"""Colours, squares, pieces and moves as readable values, each with its written form."""

import re
from dataclasses import dataclass
from enum import Enum, IntEnum, StrEnum
from typing import ClassVar, NamedTuple, Self

from engine.core.translation import N_, _
from engine.khet import board, moves


class BadNotation(ValueError):
    """Text that is no square, piece, move or position. The message says what is wrong."""


def quoted(text: str) -> str:
    """Return the text in quotes, cut short enough for a one-line message."""
    return repr(text if len(text) <= 20 else text[:20] + "...")


def bad_text(sentence: str, text: str) -> BadNotation:
    return BadNotation(sentence.format(text=quoted(text)))


class Rules(StrEnum):
    BASIC = "basic"
    KHET1 = "khet1"
    KHET2 = "khet2"

    @classmethod
    def parse(cls, text: str) -> Self:
        try:
            return cls(text.strip().lower())
        except ValueError:
            raise bad_text(_("The rules are basic, khet1 or khet2, not {text}."), text) from None

    @property
    def stacking(self) -> bool:
        return self is Rules.KHET1


class Color(StrEnum):
    SILVER = "silver"
    RED = "red"

    @classmethod
    def parse(cls, text: str) -> Self:
        try:
            return cls(text.strip().lower())
        except ValueError:
            raise bad_text(_("The sides are silver and red, not {text}."), text) from None

    @property
    def label(self) -> str:
        return _("Silver") if self is Color.SILVER else _("Red")

    @property
    def opponent(self) -> "Color":
        return Color.RED if self is Color.SILVER else Color.SILVER

    @property
    def code(self) -> int:
        return board.SILVER if self is Color.SILVER else board.RED


class Kind(Enum):
    """Each value is the letter in a piece's token."""

    PHARAOH = "K"
    PYRAMID = "P"
    SCARAB = "S"
    ANUBIS = "A"
    SPHINX = "X"
    OBELISK = "O"
    EYE = "E"

    @property
    def is_two_sided(self) -> bool:
        """Return whether it is a mirror on both sides, which swaps and has one turn."""
        return self in (Kind.SCARAB, Kind.EYE)

    @property
    def worth(self) -> int:
        """Return a number that is higher for a piece whose loss matters more."""
        return {Kind.PHARAOH: 2, Kind.PYRAMID: 1}.get(self, 0)

    def called(self, rules: Rules) -> str:
        """Return the piece's translated name. The first edition calls a scarab a djed."""
        return _("djed") if self is Kind.SCARAB and rules is not Rules.KHET2 else _(_NAMES[self])


class Direction(IntEnum):
    """A compass direction counts eighths of a turn, clockwise from north."""

    N, NE, E, SE, S, SW, W, NW = range(8)

    @property
    def step(self) -> tuple[int, int]:
        """Return how the file and the rank change in this direction."""
        return ((0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1), (-1, 0), (-1, 1))[self]


class Square(NamedTuple):
    """A square's file and rank count from zero, starting at a1."""

    file: int
    rank: int

    @classmethod
    def parse(cls, text: str) -> Self:
        if not re.fullmatch("[a-j][1-8]", name := text.strip().lower()):
            raise bad_text(_("{text} is not a square from a1 to j8."), text)
        return cls(ord(name[0]) - ord("a"), int(name[1]) - 1)

    @classmethod
    def from_code(cls, code: int) -> Self:
        return cls(*board.file_and_rank(int(code)))

    @property
    def code(self) -> int:
        return board.square_at(self.file, self.rank)

    @property
    def is_on_board(self) -> bool:
        return 0 <= self.file < board.FILES and 0 <= self.rank < board.RANKS

    @property
    def reserved_for(self) -> Color | None:
        return next((side for side in Color if side.code == board.RESERVED_FOR[self.code]), None)

    def neighbour(self, direction: Direction) -> "Square":
        """Return the next square in that direction, which may be off the board."""
        files, ranks = direction.step
        return Square(self.file + files, self.rank + ranks)

    def __str__(self) -> str:
        return f"{chr(ord('a') + self.file)}{self.rank + 1}"


ALL_SQUARES = tuple(Square.from_code(code) for code in board.SQUARES)


@dataclass(frozen=True)
class Piece:
    """A piece faces where its mirror, shield or laser points. A two-sided one faces NE or NW."""

    color: Color
    kind: Kind
    facing: Direction | None = None
    height: int = 1

    @staticmethod
    def parse(token: str) -> "Piece":
        if token.lower() not in _BY_TOKEN:
            raise bad_text(_("{text} is not a piece, such as sK or rPne."), token)
        return _BY_TOKEN[token.lower()]

    @staticmethod
    def from_code(code: int) -> "Piece":
        return _BY_CODE[code]

    @property
    def code(self) -> int:
        kind = board.STACK if self.height == 2 else _KIND_CODES[self.kind]
        facing = (self.facing or 0) // 2
        if self.kind.is_two_sided:
            facing = facing % 2 + (board.HALF_SILVERED if self.kind is Kind.EYE else 0)
        return board.piece_of(self.color.code, kind, facing)

    def __str__(self) -> str:
        facing = "" if self.facing is None else self.facing.name.lower()
        suffix = self.height if self.kind is Kind.OBELISK else facing
        return f"{self.color[0]}{self.kind.value}{suffix}"


def _pieces_of(color: Color) -> list[Piece]:
    straight, diagonal = list(Direction)[::2], list(Direction)[1::2]
    slants = Direction.NE, Direction.NW
    return [
        Piece(color, Kind.PHARAOH),
        *(Piece(color, Kind.PYRAMID, facing) for facing in diagonal),
        *(Piece(color, kind, facing) for kind in (Kind.SCARAB, Kind.EYE) for facing in slants),
        *(Piece(color, kind, facing) for kind in (Kind.ANUBIS, Kind.SPHINX) for facing in straight),
        *(Piece(color, Kind.OBELISK, height=height) for height in (1, 2)),
    ]


_NAMES = {
    Kind.PHARAOH: N_("pharaoh"),
    Kind.PYRAMID: N_("pyramid"),
    Kind.SCARAB: N_("scarab"),
    Kind.ANUBIS: N_("anubis"),
    Kind.SPHINX: N_("sphinx"),
    Kind.OBELISK: N_("obelisk"),
    Kind.EYE: N_("Eye of Horus"),
}
_KIND_CODES = {
    Kind.PHARAOH: board.PHARAOH,
    Kind.PYRAMID: board.PYRAMID,
    Kind.SCARAB: board.SCARAB,
    Kind.ANUBIS: board.ANUBIS,
    Kind.SPHINX: board.SPHINX,
    Kind.OBELISK: board.OBELISK,
    Kind.EYE: board.SCARAB,
}
ALL_PIECES = tuple(piece for color in Color for piece in _pieces_of(color))
_BY_TOKEN = {str(piece).lower(): piece for piece in ALL_PIECES}
_BY_CODE = {piece.code: piece for piece in ALL_PIECES}


class Turn(IntEnum):
    ANTICLOCKWISE = -1
    NONE = 0
    CLOCKWISE = 1


@dataclass(frozen=True)
class Move:
    """A move steps, swaps or climbs to `target`, or makes a `turn`, whose target is its origin."""

    origin: Square
    target: Square
    turn: Turn = Turn.NONE
    top_only: bool = False
    is_move: ClassVar = True

    @classmethod
    def turning(cls, square: Square, turn: Turn) -> Self:
        return cls(square, square, turn)

    @classmethod
    def parse(cls, text: str) -> Self:
        parts = re.fullmatch(r"([a-j][1-8])(?:([+-])|(\^?)([a-j][1-8]))", text.strip().lower())
        if parts is None:
            raise bad_text(_("{text} is not a move, such as h2g2, h2+, h2- or d1^c2."), text)
        origin, sign, lift, target = parts.groups()
        if sign:
            return cls.turning(Square.parse(origin), Turn(int(f"{sign}1")))
        return cls(Square.parse(origin), Square.parse(target), top_only=bool(lift))

    @classmethod
    def from_code(cls, code: int) -> Self:
        action = moves.action_of(code)
        turns = {moves.CLOCKWISE: Turn.CLOCKWISE, moves.ANTICLOCKWISE: Turn.ANTICLOCKWISE}
        origin, target = map(Square.from_code, (moves.origin_of(code), moves.target_of(code)))
        return cls(origin, target, turns.get(action, Turn.NONE), bool(action >= moves.LIFT))

    @property
    def action(self) -> int | None:
        """Return the action's number in `moves`, or None if the target is no neighbour."""
        if self.turn:
            return moves.CLOCKWISE if self.turn == Turn.CLOCKWISE else moves.ANTICLOCKWISE
        for direction in Direction:
            if self.origin.neighbour(direction) == self.target:
                return direction + (moves.LIFT if self.top_only else 0)
        return None

    def __str__(self) -> str:
        if self.turn:
            return f"{self.origin}{'+' if self.turn == Turn.CLOCKWISE else '-'}"
        return f"{self.origin}{'^' if self.top_only else ''}{self.target}"
