"""What the player points at, has selected or is carrying, and the move that this comes to."""

from dataclasses import dataclass

from engine.core.translation import _
from engine.khet.pieces import Move, Square, Turn
from engine.khet.position import Position
from engine.match.errors import IllegalMove


@dataclass
class Selection:
    position: Position
    cursor: Square | None = None
    is_on_top: bool = False  # The cursor is on the upper obelisk of a stack.
    uses_keys: bool = False
    selected: Square | None = None
    top_only: bool = False

    def set_position(self, position: Position) -> None:
        self.position, self.selected = position, None

    def is_own(self, square: Square) -> bool:
        piece = self.position.piece_at(square)
        return bool(piece and piece.color is self.position.to_move)

    @property
    def holds_stack(self) -> bool:
        piece = self.selected and self.position.piece_at(self.selected)
        return bool(piece and piece.height == 2)

    def select(self, square: Square, *, top_only: bool) -> None:
        self.selected = square
        self.top_only = top_only and self.holds_stack

    def switch_top(self) -> None:
        self.top_only = self.holds_stack and not self.top_only

    def step_to(self, target: Square) -> Move:
        assert self.selected
        return Move(self.selected, target, top_only=self.top_only)

    def targets(self) -> list[Square]:
        moves = [move for move in self.position.legal_moves if move.origin == self.selected]
        return [m.target for m in moves if not m.turn and m.top_only == self.top_only]

    def turns(self) -> list[Turn]:
        moves = self.position.legal_moves
        turns = [move.turn for move in moves if move.origin == self.selected and move.turn]
        piece = self.selected and self.position.piece_at(self.selected)
        is_two_sided = turns and piece and piece.kind.is_two_sided  # Its two turns are one move.
        return [Turn.ANTICLOCKWISE, Turn.CLOCKWISE] if is_two_sided else sorted(turns)

    def turn(self, turn: Turn) -> Move:
        if not (square := self.selected or self.cursor):
            raise IllegalMove(_("Pick a piece to turn first."))
        return Move.turning(square, turn)

    def next_choice(self) -> None:
        choices = sorted(self.targets() or {move.origin for move in self.position.legal_moves})
        if choices:
            self.cursor = next((c for c in choices if self.cursor and c > self.cursor), choices[0])
            self.is_on_top, self.uses_keys = False, True

    def confirm(self) -> Move | None:
        """Return the move, or None if this only changed the selection. May raise IllegalMove."""
        square = self.cursor
        if square is None or (square == self.selected and self.is_on_top == self.top_only):
            self.selected = None
        elif self.position.shot_is_due:
            raise IllegalMove(_("Fire the laser, or take your move back."))
        elif self.is_own(square) and square not in self.targets():
            self.select(square, top_only=self.is_on_top)
        elif self.selected:
            return self.step_to(square)
        elif self.position.piece_at(square):
            return Move.turning(square, Turn.CLOCKWISE)  # The rules will say whose piece it is.
        return None
