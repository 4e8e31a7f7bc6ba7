import pickle

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.khet.notation import BadRow
from engine.khet.pieces import ALL_PIECES, BadNotation, Color, Direction, Kind, Move, Piece, Rules
from engine.khet.position import SETUP_NAMES, Position
from tests.khet.boards import random_position, sparse, sparse_rows

quick = settings(max_examples=30, derandomize=True, deadline=None, database=None)


def test_a_token_names_colour_kind_and_facing_or_height():
    assert Piece.parse("rPsw") == Piece(Color.RED, Kind.PYRAMID, Direction.SW)
    assert Piece.parse("sO2") == Piece(Color.SILVER, Kind.OBELISK, height=2)


def test_every_piece_has_its_own_token_and_code():
    for piece in ALL_PIECES:
        assert Piece.parse(str(piece)) == Piece.from_code(piece.code) == piece


@quick
@given(st.sampled_from(Rules), st.integers(0, 1000))
def test_positions_and_moves_read_back_as_written(rules, seed):
    position = random_position(rules, seed, plies=30)
    assert Position.from_rows(rules, position.rows()).pieces() == position.pieces()
    assert [Move.parse(str(move)) for move in position.legal_moves] == list(position.legal_moves)


def test_capitals_and_spaces_do_not_matter():
    rows = [f"  {row.upper().replace(' ', '   ')}\r" for row in Position.start("khet2").rows()]
    assert Position.from_rows("Khet2", rows, " SILVER") == Position.start("khet2", "Classic")
    assert str(Move.parse(" D1^C2 ")) == "d1^c2"


@pytest.mark.parametrize("rules", Rules)
@pytest.mark.parametrize("setup", SETUP_NAMES)
def test_every_setup_is_the_same_for_both_sides(rules, setup):
    pieces = Position.start(rules, setup).pieces()
    for (file, rank), piece in pieces.items():
        twin = pieces[9 - file, 7 - rank]
        assert (twin.color, twin.kind, twin.height) == (
            piece.color.opponent,
            piece.kind,
            piece.height,
        )
        if piece.facing is not None:
            assert (twin.facing - piece.facing) % 8 == (0 if piece.kind.is_two_sided else 4)


@pytest.mark.parametrize(
    ("rules", "pieces", "why"),
    [
        ("basic", {"e4": "sQ"}, "Rank 4: 'sQ' is not a piece"),
        ("basic", {"e4": ". ."}, "10 squares, not 11"),
        ("basic", {"e4": "sO2"}, "do not stack"),
        ("basic", {"a4": "sPne"}, "a4 is reserved for Red"),
        ("basic", {"e4": "rK"}, "only one pharaoh"),
        ("basic", {"c7": ".", "h2": "."}, "Neither side"),
        ("khet1", {"e4": "sAn"}, "no anubis in khet1"),
        ("khet2", {"e4": "sO1"}, "no obelisk in khet2"),
        ("khet2", {"j1": "."}, "a sphinx stands on j1"),
        ("khet2", {"j1": "sXe"}, "faces the wall"),
        ("khet2", {"e4": "sXn"}, "its own corner"),
    ],
)
def test_an_impossible_board_says_what_is_wrong(rules, pieces, why):
    with pytest.raises(BadNotation, match=why):
        sparse(rules, **pieces)


def test_a_bad_row_is_named_by_its_index():
    with pytest.raises(BadRow) as caught:
        sparse(e6="?")
    assert pickle.loads(pickle.dumps(caught.value)).row == 2


def test_unknown_names_list_the_known_ones():
    with pytest.raises(BadNotation, match="basic, khet1 or khet2"):
        Position.start("chess")
    with pytest.raises(BadNotation, match="classic, imhotep, dynasty"):
        Position.start("basic", "giza")
    with pytest.raises(BadNotation, match="silver and red"):
        Position.from_rows("basic", sparse_rows(), "black")


@pytest.mark.parametrize("text", ["", "h2", "k2j2", "h9+", "h2^+", "h2g2g3"])
def test_text_that_is_no_move_gets_an_example(text):
    with pytest.raises(BadNotation, match="such as h2g2"):
        Move.parse(text)
