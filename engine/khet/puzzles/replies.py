"""Red's turns in a puzzle, and the words for them."""

from dataclasses import dataclass
from math import dist

from engine.core.translation import _
from engine.khet.pieces import Color, Kind, Move, Piece
from engine.khet.position import Position
from engine.khet.puzzles.catalogue import pharaoh
from engine.khet.reasons import markup_for
from engine.khet.shot import Shot
from engine.khet.state import FIRE
from engine.match.puzzles import Verdict


@dataclass(frozen=True)
class RedTurn:
    move: Move
    piece: Piece
    after: Position
    shot: Shot

    @property
    def gain(self) -> int:
        return sum(
            (2 if victim.kind is Kind.PHARAOH else 1) * (-1 if victim.color is Color.RED else 1)
            for _square, victim in self.shot.hits
        )

    def describe(self) -> str:
        text = _("Red moves the {piece} to {square}.")
        if self.move.turn:
            text = _("Red turns the {piece} on {square}.")
        return text.format(piece=self.piece.kind.called(self.after.rules), square=self.move.target)

    def refutation(self, sentence: str, *, is_open: bool) -> Verdict:
        markup = markup_for(self.move, "bad")
        return Verdict("refuted", sentence, (self.move, FIRE), markup, is_open)


def replies(position: Position) -> list[RedTurn]:
    """Return Red's turns, ordered by material won and then by nearness to its pharaoh."""
    pieces, home = position.pieces(), pharaoh(position, Color.RED)
    turns = [RedTurn(m, pieces[m.origin], *position.play(m).fire()) for m in position.legal_moves]
    return sorted(turns, key=lambda turn: (-turn.gain, dist(turn.move.origin, home)))
