import pytest
from support.go import shown

from engine.app.games import GO
from engine.go.actions import Play
from engine.go.board import point_at
from engine.go.sgf import limits
from engine.go.sgf.reading import read
from engine.go.sgf.writing import write
from engine.match.errors import UnreadableRecord

POWERS = b"(;CA[UTF-8]SZ[3]LPV[1]LPP[both W 1 1 9 1 0]"


@pytest.mark.parametrize(
    ("start", "unit", "times", "things"),
    [
        (b"(;CA[UTF-8]", b";AB[aa:ss];AE[aa:ss]", 7000, "points in rectangles"),
        (b"(;CA[UTF-8]", b";TR[aa:ss]", 14_000, "points in rectangles"),
        (b"(;CA[UTF-8]", b"()", 500_000, "variations"),
        (b"(;CA[UTF-8]B", b"[]", 2_000_000, "values"),
        (POWERS, b"(;B[aa])", 1001, "blasts and counts"),
        (b"(;CA[UTF-8];B[];W[]", b"(;LPD[])", 1001, "blasts and counts"),
        (b"\\HS\n", b"\n", 500_000, "lines"),
    ],
)
def test_a_file_that_would_cost_too_much_is_refused_by_its_limit(start, unit, times, things):
    with pytest.raises(UnreadableRecord, match=f"limit of [0-9,]+ {things}"):
        read(start + unit * times + b")")


def test_a_rectangle_of_stones_is_not_spelled_out_by_a_save():
    saved = write(read(b"(;CA[UTF-8]SZ[3];W[cc];AB[aa:cb]AE[cc];AE[aa:ab])"))
    assert shown(read(saved).tree.last().position) == [".XX", ".XX", "..."]
    assert b";AB[aa:cb]AE[cc]\n;AE[aa:ab])" in saved


def test_what_follows_a_value_that_is_never_closed_is_no_other_game():
    record = read(b"(;CA[UTF-8];B[aa]C[" + b"(;GM[" * 50)
    assert (record.collection, len(record.warnings)) == (None, 1)


def test_a_game_that_has_grown_past_a_limit_is_not_written(monkeypatch):
    monkeypatch.setattr(limits, "MAX_RULINGS", 2)
    record = read(POWERS + b"(;B[aa])(;B[ba]))")
    assert len(read(GO.write(record)).tree.root.children) == 2
    record.tree.root.follow(Play(point_at(2, 2)))
    with pytest.raises(OSError, match="limit of 2 blasts"):
        GO.write(record)
