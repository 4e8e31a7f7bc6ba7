"""Setting up a position of Khet. `notation.py` says which boards the rules allow."""

from dataclasses import replace

from engine.core.options import Option, Values
from engine.core.translation import N_, _
from engine.khet import board
from engine.khet.notation import BadRow
from engine.khet.pieces import ALL_PIECES, Color, Kind, Piece, Rules, Square
from engine.khet.position import SETUP_NAMES, Position
from engine.khet.record import FORM, SETUP_CAPTIONS
from engine.khet.state import COLORS, State
from engine.match.errors import IllegalMove
from engine.match.set_up_kit import SetUpKit, Tool

Pieces = dict[Square, Piece]
KEPT = "kept"


def _checked(rules: Rules, pieces: Pieces, to_move: Color) -> State:
    for color in Color:
        if Piece(color, Kind.PHARAOH) not in pieces.values():
            sentence = _("{side} needs its pharaoh. To move it, put it on another square.")
            raise IllegalMove(sentence.format(side=color.label))
    rows = [
        " ".join(str(pieces.get(Square(file, rank), ".")) for file in range(board.FILES))
        for rank in reversed(range(board.RANKS))
    ]
    try:
        return State(Position.from_rows(rules, rows, to_move))
    except BadRow as error:
        raise IllegalMove(error.args[0]) from None


def _forms(rules: Rules, color: Color, kind: Kind) -> list[Piece]:
    """Return each way in which such a piece can stand."""
    return [
        piece
        for piece in ALL_PIECES
        if (piece.color, piece.kind) == (color, kind)
        and (piece.height == 1 or rules.stacking)
        and (
            kind is not Kind.SPHINX
            or board.sphinx_may_face(color.code, board.facing_of(piece.code))
        )
    ]


def _blocker(rules: Rules) -> Kind:
    return Kind.ANUBIS if rules is Rules.KHET2 else Kind.OBELISK


def _converted(pieces: Pieces, rules: Rules) -> Pieces:
    """Return the pieces as those rules have them: anubises or obelisks, and sphinxes or none."""
    converted = {}
    for square, piece in pieces.items():
        if piece.kind in (Kind.ANUBIS, Kind.OBELISK):
            forms = _forms(rules, piece.color, _blocker(rules))
            converted[square] = piece if piece in forms else forms[0]
        elif piece.kind is not Kind.SPHINX or rules is Rules.KHET2:
            converted[square] = piece
    usual = Position.start(rules).pieces().items()
    return {square: piece for square, piece in usual if piece.kind is Kind.SPHINX} | converted


class KhetKit(SetUpKit[State]):
    tip = N_(
        "Click a square to put the piece on it. Click again to turn it, or in Khet 1 to stack."
    )
    options = (
        FORM.options[0],
        Option(
            "setup",
            N_("Pieces"),
            (KEPT, *SETUP_NAMES),
            KEPT,
            {KEPT: N_("As they are")} | SETUP_CAPTIONS,
        ),
    )

    def as_start(self, position: State, turn: int) -> State:
        return State(Position(position.position.rules, position.position.board, COLORS[turn]))

    def tools(self, position: State) -> list[Tool]:
        rules = position.position.rules
        kinds = Kind.PYRAMID, Kind.SCARAB, _blocker(rules), Kind.PHARAOH, Kind.EYE
        return [Tool(k.called(rules).capitalize(), side, k) for k in kinds for side in COLORS]

    def apply(self, position: State, tool: Tool, place: str) -> State:
        """Return the position with the piece placed, or turned if it is there. A pharaoh moves."""
        inner, square = position.position, Square.parse(place)
        pieces = inner.pieces()
        there = pieces.pop(square, None)
        if not (tool.side or there):
            return position
        if tool.side:
            color, kind = COLORS[tool.side], tool.kind
            if there and there.kind is Kind.SPHINX:  # No tool places one, so any turns it.
                color, kind = there.color, there.kind
            forms = _forms(inner.rules, color, kind)
            if kind is Kind.PHARAOH:
                pieces = {at: piece for at, piece in pieces.items() if piece not in forms}
            pieces[square] = forms[(forms.index(there) + 1) % len(forms) if there in forms else 0]
        return _checked(inner.rules, pieces, inner.to_move)

    def cleared(self, position: State) -> State:
        inner, needed = position.position, (Kind.PHARAOH, Kind.SPHINX)
        pieces = {at: piece for at, piece in inner.pieces().items() if piece.kind in needed}
        return _checked(inner.rules, pieces, inner.to_move)

    def terms(self, position: State) -> Values:
        return {"rules": position.position.rules.value, "setup": KEPT}

    def with_terms(self, position: State, values: Values) -> State:
        inner, rules = position.position, Rules(values["rules"])
        if values["setup"] != KEPT:
            return State(replace(Position.start(rules, values["setup"]), to_move=inner.to_move))
        return _checked(rules, _converted(inner.pieces(), rules), inner.to_move)

    def table_kind(self, position: State) -> Rules:
        return position.position.rules
