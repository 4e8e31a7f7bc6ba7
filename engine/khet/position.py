"""A Khet position as a value: play a move, fire, and get new positions back.

The rules themselves are in `moves.py` and `laser.py`. A turn is two actions:

    >>> moved = Position.start("khet2", "classic").play(Move.parse("j4+"))
    >>> after, shot = moved.fire()
    >>> print(*shot.hits[0], after.to_move)
    j4 sPnw red
"""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from enum import Enum
from functools import cached_property
from typing import Self

import numpy as np

import data
from engine.core.translation import N_, _
from engine.khet import laser, moves
from engine.khet.board import EMPTY, Cells
from engine.khet.notation import read_rows, write_rows
from engine.khet.pieces import (
    ALL_SQUARES,
    BadNotation,
    Color,
    Kind,
    Move,
    Piece,
    Rules,
    Square,
    quoted,
)
from engine.khet.shot import Shot, trace
from engine.match.errors import IllegalMove

_SETUPS = data.load("khet_setups")
SETUP_NAMES: tuple[str, ...] = tuple(_SETUPS[Rules.BASIC])
UNSPLIT_SETUPS, EYE_SETUPS = SETUP_NAMES[:3], SETUP_NAMES[3:]
REPETITIONS_TO_DRAW = 3
REMEMBERED_PLIES = 1024  # Or a long record would cost memory by the square of its length.

_REFUSALS = {
    moves.OFF_BOARD: N_("That is off the board."),
    moves.OCCUPIED: N_("That square is taken."),
    moves.RESERVED: N_("Only {enemy} may stand on that square."),
    moves.CANNOT_SWAP: N_("That {piece} cannot swap with the {other}."),
    moves.FORBIDDEN_SWAP: N_(
        "The swap would put {enemy}'s {other} on a square reserved for {mover}."
    ),
    moves.SPHINX_IS_FIXED: N_("A sphinx turns, but never leaves its corner."),
    moves.SPHINX_FACES_WALL: N_("A sphinx cannot face the wall."),
    moves.NEVER_TURNS: N_("The {piece} does not turn."),
    moves.NOT_A_STACK: N_("Only a stack has a top to take off."),
    moves.TOO_HIGH: N_("Obelisks stack only two high."),
}


class Ending(Enum):
    """An ending's value is English, as files and tools write it. Translate it for the screen."""

    PHARAOH_HIT = N_("pharaoh hit")
    BOTH_PHARAOHS = N_("both pharaohs hit")
    REPETITION = N_("threefold repetition")
    NO_MOVE = N_("no legal move")


@dataclass(frozen=True)
class Result:
    ending: Ending
    winner: Color | None = None


@dataclass(frozen=True)
class Position:
    """A position is a board under some rules, and the side to move.

    `moved` is the move whose shot is still due; `to_move` changes only with that shot.
    `earlier` holds the boards since a piece was last destroyed, as no older one can come again.
    """

    rules: Rules
    board: bytes = field(repr=False)
    to_move: Color = Color.SILVER
    moved: Move | None = None
    earlier: tuple[bytes, ...] = field(default=(), repr=False)

    @classmethod
    def start(cls, rules: str = Rules.BASIC, setup: str = "classic") -> Self:
        rows = _SETUPS[Rules.parse(rules)].get(setup.strip().lower())
        if rows is None:
            sentence = _("The setups are {names}, not {text}.")
            raise BadNotation(sentence.format(names=", ".join(SETUP_NAMES), text=quoted(setup)))
        return cls.from_rows(rules, rows)

    @classmethod
    def from_rows(cls, rules: str, rows: Sequence[str], to_move: str = Color.SILVER) -> Self:
        """Raise BadNotation, or its subclass BadRow, unless these rules allow such a board."""
        rule_set = Rules.parse(rules)
        return cls(rule_set, _pack_board(read_rows(rule_set, rows)), Color.parse(to_move))

    def rows(self) -> list[str]:
        return write_rows(self.cells())

    def cells(self) -> Cells:
        """Return a copy of the board for the array functions."""
        return unpack_board(self.board)

    def piece_at(self, square: Square) -> Piece | None:
        code = self.board[square.code] if square.is_on_board else EMPTY
        return None if code == EMPTY else Piece.from_code(code)

    def pieces(self) -> dict[Square, Piece]:
        return {square: piece for square in ALL_SQUARES if (piece := self.piece_at(square))}

    @property
    def shot_is_due(self) -> bool:
        return self.moved is not None

    @cached_property
    def result(self) -> Result | None:
        """Return how the game has ended, or None while it goes on."""
        if self.shot_is_due:
            return None
        standing = [color for color in Color if Piece(color, Kind.PHARAOH).code in self.board]
        if len(standing) < len(Color):
            return (
                Result(Ending.PHARAOH_HIT, *standing) if standing else Result(Ending.BOTH_PHARAOHS)
            )
        # Every second earlier board had the same side to move.
        if self.earlier[-2::-2].count(self.board) + 1 >= REPETITIONS_TO_DRAW:
            return Result(Ending.REPETITION)
        if moves.can_move(self.cells(), self.to_move.code, self.rules.stacking):
            return None
        return Result(Ending.NO_MOVE)

    @cached_property
    def legal_moves(self) -> tuple[Move, ...]:
        """Return every move, or none if a shot is due or play is over. Scarabs turn clockwise."""
        if self.shot_is_due or self.result:
            return ()
        codes = np.empty(moves.MAX_MOVES, np.int64)
        count = moves.list_moves(self.cells(), self.to_move.code, self.rules.stacking, codes)
        return tuple(Move.from_code(code) for code in codes[:count].tolist())

    def play(self, move: Move) -> Self:
        """Return the position in which the shot is due, or raise IllegalMove.

        A scarab may be turned either way; `moved` then holds the turn as it is written, clockwise.
        """
        code = self._judge(move)
        cells = self.cells()
        moves.make(cells, code)
        earlier = (*self.earlier[1 - REMEMBERED_PLIES :], self.board)
        return replace(self, board=_pack_board(cells), moved=Move.from_code(code), earlier=earlier)

    def expect_move(self) -> None:
        """Raise IllegalMove if the game is over or a shot is due."""
        if self.result:
            raise IllegalMove(_("The game is over."))
        if self.shot_is_due:
            raise IllegalMove(_("Fire the laser first."))

    def _judge(self, move: Move) -> int:
        self.expect_move()
        piece, action = self.piece_at(move.origin), move.action
        if piece is None:
            raise IllegalMove(_("There is no piece on that square."))
        if piece.color is not self.to_move:
            raise IllegalMove(_("That piece is {side}'s.").format(side=piece.color.label))
        if action is None:
            raise IllegalMove(_("A piece moves one square at a time."))
        if piece.kind.is_two_sided and move.turn:
            action = moves.CLOCKWISE
        code = int(moves.judge(self.cells(), move.origin.code, action, self.rules.stacking))
        if code < 0:
            there, side = self.piece_at(move.target), self.to_move
            own, other = piece.kind.called(self.rules), there and there.kind.called(self.rules)
            sides = {"mover": side.label, "enemy": side.opponent.label}
            raise IllegalMove(_(_REFUSALS[code]).format(piece=own, other=other, **sides))
        return code

    def trace(self, color: Color) -> Shot:
        """Return what a side's laser would do if it fired now."""
        return trace(self.cells(), color)

    def fire(self) -> tuple[Self, Shot]:
        """End the turn. Return the next position and what the shot did, or raise IllegalMove."""
        if not self.shot_is_due:
            raise IllegalMove(_("The game is over.") if self.result else _("Move a piece first."))
        shot, cells = self.trace(self.to_move), self.cells()
        for square, piece in shot.hits:
            cells[square.code] = laser.remains(piece.code)
        earlier = () if shot.hits else self.earlier
        after = type(self)(self.rules, _pack_board(cells), self.to_move.opponent, earlier=earlier)
        return after, shot

    def after(self, move: Move) -> Self:
        """Return the position after a whole turn: the move and its shot."""
        return self.play(move).fire()[0]


def _pack_board(cells: Cells) -> bytes:
    return cells.astype(np.uint8).tobytes()


def unpack_board(board: bytes) -> Cells:
    return np.frombuffer(board, np.uint8).astype(np.int64)
