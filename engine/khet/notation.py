"""A board as eight rows of ten tokens, rank 8 first."""

from collections.abc import Sequence
from functools import lru_cache

from engine.core.translation import _
from engine.khet import board
from engine.khet.board import EMPTY, FILES, RANKS, Cells
from engine.khet.pieces import ALL_PIECES, BadNotation, Kind, Piece, Rules, Square

_MISSING_KINDS = {
    Rules.BASIC: (Kind.ANUBIS, Kind.SPHINX),
    Rules.KHET1: (Kind.ANUBIS, Kind.SPHINX),
    Rules.KHET2: (Kind.OBELISK,),
}
_CORNERS = board.CORNER.tolist()
_TOKENS = {EMPTY: "."} | {piece.code: str(piece) for piece in ALL_PIECES}


class BadRow(BadNotation):
    """One row is at fault. `row` is its index in the rows given, so a file can name its line."""

    def __init__(self, message: str, row: int) -> None:
        super().__init__(message, row)
        self.row = row

    def __str__(self) -> str:
        return _("Rank {rank}: {message}").format(rank=RANKS - self.row, message=self.args[0])


def write_rows(cells: Cells) -> list[str]:
    grid = cells[board.SQUARES].reshape(RANKS, FILES)
    return [" ".join(_TOKENS[code] for code in row) for row in reversed(grid.tolist())]


def read_rows(rules: Rules, rows: Sequence[str]) -> Cells:
    """Return the board, or raise BadNotation. Capitals and extra spaces do not matter.

    A side may have any number of most pieces. One pharaoh may be missing, or both if there is an
    Eye to split a beam: that game is over.
    """
    if len(rows) != RANKS:
        raise BadNotation(_("A position has 8 rows, not {count}.").format(count=len(rows)))
    cells = board.empty_cells()
    pharaohs: list[int] = []
    for index, row in enumerate(rows):
        rank = RANKS - 1 - index
        try:
            pieces = _read_row(rules, row, rank)
        except BadNotation as error:
            raise BadRow(str(error), index) from None
        pharaohs += [piece for piece in pieces if board.kind_of(piece) == board.PHARAOH]
        if len(set(pharaohs)) < len(pharaohs):
            raise BadRow(_("A side has only one pharaoh."), index)
        cells[board.square_at(0, rank) : board.square_at(FILES, rank)] = pieces
    if not pharaohs and not any(map(board.is_eye, cells.tolist())):
        raise BadNotation(_("Neither side has a pharaoh."))
    return cells


@lru_cache(maxsize=1024)  # The positions of one game share most of their rows.
def _read_row(rules: Rules, row: str, rank: int) -> tuple[int, ...]:
    tokens = row.split()
    if len(tokens) != FILES:
        raise BadNotation(_("A row has 10 squares, not {count}.").format(count=len(tokens)))
    return tuple(_read_token(rules, token, Square(file, rank)) for file, token in enumerate(tokens))


def _read_token(rules: Rules, token: str, square: Square) -> int:
    code = EMPTY
    if token != ".":
        piece = Piece.parse(token)
        if fault := _fault(rules, piece, square):
            kind, enemy = piece.kind.called(rules), piece.color.opponent.label
            raise BadNotation(fault.format(piece=kind, enemy=enemy, rules=rules, square=square))
        code = piece.code
    if rules is Rules.KHET2 and square.code in _CORNERS and board.kind_of(code) != board.SPHINX:
        raise BadNotation(_("In khet2 a sphinx stands on {square}.").format(square=square))
    return code


def _fault(rules: Rules, piece: Piece, square: Square) -> str:
    """Return an unformatted sentence on why the piece may not stand there, or "" if it may."""
    color, is_sphinx = piece.color.code, piece.kind is Kind.SPHINX
    if piece.kind in _MISSING_KINDS[rules]:
        return _("There is no {piece} in {rules}.")
    if piece.height > 1 and not rules.stacking:
        return _("Obelisks do not stack in {rules}.")
    if not board.may_stand(piece.code, square.code):
        return _("{square} is reserved for {enemy}.")
    if is_sphinx and square.code != board.CORNER[color]:
        return _("A sphinx stands in its own corner, not on {square}.")
    if is_sphinx and not board.sphinx_may_face(color, board.facing_of(piece.code)):
        return _("The sphinx on {square} faces the wall.")
    return ""
