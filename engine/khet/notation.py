"""A board as eight rows of ten tokens, rank 8 first."""

from collections.abc import Sequence

from engine.khet import board
from engine.khet.board import EMPTY, FILES, RANKS, Cells
from engine.khet.pieces import BadNotation, Color, Kind, Piece, Rules, Square

_MISSING_KINDS = {
    Rules.BASIC: (Kind.ANUBIS, Kind.SPHINX),
    Rules.KHET1: (Kind.ANUBIS, Kind.SPHINX),
    Rules.KHET2: (Kind.OBELISK,),
}


class BadRow(BadNotation):
    """One row is at fault. `row` is its index in the rows given, so a file can name its line."""

    def __init__(self, message: str, row: int) -> None:
        super().__init__(message, row)
        self.row = row

    def __str__(self) -> str:
        return f"Rank {RANKS - self.row}: {self.args[0]}"


def write_rows(cells: Cells) -> list[str]:
    grid = cells[board.SQUARES].reshape(RANKS, FILES)
    return [
        " ".join("." if code == EMPTY else str(Piece.from_code(code)) for code in row)
        for row in reversed(grid.tolist())
    ]


def read_rows(rules: Rules, rows: Sequence[str]) -> Cells:
    """Return the board, or raise BadNotation. Capitals and extra spaces do not matter.

    A side may have any number of most pieces. One pharaoh may be missing: that game is over.
    """
    if len(rows) != RANKS:
        raise BadNotation(f"A position has {RANKS} rows, not {len(rows)}.")
    cells = board.empty_cells()
    for index, row in enumerate(rows):
        try:
            _read_row(rules, row, RANKS - 1 - index, cells)
        except BadNotation as error:
            raise BadRow(str(error), index) from None
    if not any(Piece(color, Kind.PHARAOH).code in cells for color in Color):
        raise BadNotation("Neither side has a pharaoh.")
    return cells


def _read_row(rules: Rules, row: str, rank: int, cells: Cells) -> None:
    tokens = row.split()
    if len(tokens) != FILES:
        raise BadNotation(f"A row has {FILES} squares, not {len(tokens)}.")
    for file, token in enumerate(tokens):
        square = Square(file, rank)
        if token != ".":
            piece = Piece.parse(token)
            _check_piece(rules, piece, square)
            if piece.kind is Kind.PHARAOH and piece.code in cells:
                raise BadNotation(f"{piece.color.title()} has a second pharaoh on {square}.")
            cells[square.code] = piece.code
        needs_sphinx = rules is Rules.KHET2 and square.code in board.CORNER
        if needs_sphinx and board.kind_of(cells[square.code]) != board.SPHINX:
            raise BadNotation(f"In khet2 a sphinx stands on {square}.")


def _check_piece(rules: Rules, piece: Piece, square: Square) -> None:
    if piece.kind in _MISSING_KINDS[rules]:
        raise BadNotation(f"There is no {piece.kind.called(rules)} in {rules}.")
    if piece.height > 1 and not rules.stacking:
        raise BadNotation(f"Obelisks do not stack in {rules}.")
    if not board.may_stand(piece.code, square.code):
        raise BadNotation(f"{square} is reserved for {piece.color.opponent.title()}.")
    if piece.kind is Kind.SPHINX:
        color = piece.color.code
        if square.code != board.CORNER[color]:
            raise BadNotation(f"A sphinx stands in its own corner, not on {square}.")
        if board.facing_of(piece.code) not in (board.along_file(color), board.along_rank(color)):
            raise BadNotation(f"The sphinx on {square} faces the wall.")
