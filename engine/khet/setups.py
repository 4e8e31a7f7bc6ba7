"""The ways in which a game can be laid out: the standard setups, and a player's own.

A standard setup is its name. One's own is a dict of `name`, `rules`, `position` and `to_move`, as
it is kept in JSON. A random one is the same, with an empty name.
"""

from typing import Any

from engine.core.options import Values
from engine.core.translation import N_, _
from engine.khet import board
from engine.khet.notation import BadRow
from engine.khet.pieces import ALL_PIECES, BadNotation, Color, Direction, Kind, Piece, Rules, Square
from engine.khet.position import SETUP_NAMES, Position
from engine.match.errors import IllegalMove

Pieces = dict[Square, Piece]
Setup = str | Values

CAPTIONS = {
    "classic": N_("Classic"),
    "imhotep": N_("Imhotep"),
    "dynasty": N_("Dynasty"),
    "classic2": N_("Classic 2"),
    "imhotep2": N_("Imhotep 2"),
    "dynasty2": N_("Dynasty 2"),
    "osiris": N_("Osiris"),
    "isis": N_("Isis"),
}


def caption(setup: Setup) -> str:
    return _(CAPTIONS[setup]) if isinstance(setup, str) else setup["name"] or _("Random")


def arranged(rules: Rules, pieces: Pieces, to_move: Color = Color.SILVER) -> Position:
    """Return the position of these pieces, or raise IllegalMove if the rules do not allow it."""
    for color in Color:
        if Piece(color, Kind.PHARAOH) not in pieces.values():
            sentence = _("{side} needs its pharaoh. To move it, put it on another square.")
            raise IllegalMove(sentence.format(side=color.label))
    rows = [
        " ".join(str(pieces.get(Square(file, rank), ".")) for file in range(board.FILES))
        for rank in reversed(range(board.RANKS))
    ]
    try:
        return Position.from_rows(rules, rows, to_move)
    except BadRow as error:
        raise IllegalMove(error.args[0]) from None


def orientations(rules: Rules, color: Color, kind: Kind) -> list[Piece]:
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


def blocker(rules: Rules) -> Kind:
    return Kind.ANUBIS if rules is Rules.KHET2 else Kind.OBELISK


def sphinxes(rules: Rules) -> Pieces:
    return {at: p for at, p in Position.start(rules).pieces().items() if p.kind is Kind.SPHINX}


def opposite(square: Square) -> Square:
    """Return the square that is to one side what this one is to the other."""
    return Square(board.FILES - 1 - square.file, board.RANKS - 1 - square.rank)


def twin(piece: Piece) -> Piece:
    """Return the other side's piece that does the same job on the opposite square."""
    facing = piece.facing
    if facing is not None and not piece.kind.is_two_sided:
        facing = Direction((facing + 4) % 8)
    return Piece(piece.color.opponent, piece.kind, facing, piece.height)


def converted(pieces: Pieces, rules: Rules) -> Pieces:
    """Return the pieces as those rules have them: anubises or obelisks, and sphinxes or none."""
    result = sphinxes(rules)
    for square, piece in pieces.items():
        if piece.kind in (Kind.ANUBIS, Kind.OBELISK):
            ways = orientations(rules, Color.SILVER, blocker(rules))  # The first faces the enemy.
            ways = ways if piece.color is Color.SILVER else list(map(twin, ways))
            result[square] = piece if piece in ways else ways[0]
        elif piece.kind is not Kind.SPHINX or rules is Rules.KHET2:
            result[square] = piece
    return result


def own_setup(name: str, position: Position) -> Values:
    """Return the position as a setup, or raise IllegalMove if some rules could not play it."""
    rules, to_move = position.rules.value, position.to_move.value
    setup = {"name": name, "rules": rules, "position": position.rows(), "to_move": to_move}
    corners = map(position.piece_at, sphinxes(Rules.KHET2))
    if any(piece and piece.kind is Kind.PHARAOH for piece in corners):
        raise IllegalMove(_("A setup cannot have a pharaoh in a laser's corner."))
    if any(start_of(each, setup).result for each in Rules):
        raise IllegalMove(_("The game would be over before its first move."))
    return setup


def _saved_position(setup: Values) -> Position:
    return Position.from_rows(setup["rules"], setup["position"], setup["to_move"])


def start_of(rules: str, setup: Setup) -> Position:
    """Return a setup's position under those rules. A sphinx takes its corner from any piece."""
    if isinstance(setup, str):
        return Position.start(rules, setup)
    kept, rule_set = _saved_position(setup), Rules(rules)
    corners = {} if kept.rules is rule_set else sphinxes(rule_set)
    return arranged(rule_set, converted(kept.pieces(), rule_set) | corners, kept.to_move)


def is_own_setup(value: Any) -> bool:
    """Return whether a value read from JSON is a setup as `own_setup` makes them."""
    try:
        name = value["name"]
        return bool(name.isprintable()) and own_setup(name, _saved_position(value)) == value
    except (TypeError, KeyError, AttributeError, BadNotation, IllegalMove):
        return False


def is_setup(value: Any) -> bool:
    return value in SETUP_NAMES or is_own_setup(value)


def has_eye(position: Position) -> bool:
    return any(map(board.is_eye, position.board))
