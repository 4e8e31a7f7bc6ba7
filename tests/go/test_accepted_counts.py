"""Saves whose count was accepted when D1, a false eye, was still a point for Black."""

import pytest

from engine.go.actions import Count
from engine.go.board import BLACK
from engine.go.sgf.reading import read
from engine.go.sgf.writing import write

STONES = (
    "AB[da][db][dc][dd][de][df][dg][ch][dh][ci][ei]AW[ea][eb][ec][ed][ee][ef][eg][eh][fh][gh][gi]"
)
BLACKS = [*(column + row for row in "abcdefg" for column in "abc"), "ah", "bh", "ai", "bi", "di"]
WHITES = [*(column + row for row in "abcdefg" for column in "fghi"), "hh", "ih", "hi", "ii"]
TERRITORY = f"TB[{']['.join(BLACKS)}]TW[{']['.join(WHITES)}]"


def saved(komi, result, territory=TERRITORY, seating="LPO[W 5]LPV[1]"):
    root = f"SZ[9]KM[{komi}]RU[Japanese]{seating}RE[{result}]{STONES}"
    return f"(;{root};B[];W[];LPD[]{territory})".encode()


@pytest.mark.parametrize("territory", [TERRITORY, ""], ids=["whole", "none"])
@pytest.mark.parametrize(("komi", "result"), [(6.5, "W+12.5"), (-6.5, "B+0.5"), (-6, "0")])
def test_an_accepted_result_is_shown_and_written_back(komi, result, territory):
    content = saved(komi, result, territory)
    for _ in range(2):
        record = read(content)
        assert record.tree.last().position.result == result
        content = write(record)
        assert f"RE[{result}]".encode() in content


@pytest.mark.parametrize("seating", ["LPO[W 5]LPV[1]", ""], ids=["our game", "an opened file"])
def test_the_accepted_territory_stays_on_the_board(seating):
    over = read(write(read(saved(6.5, "W+12.5", seating=seating)))).tree.last().position
    assert over.result == "W+12.5"
    assert over.score(frozenset()).parts[BLACK] == {"territory": 26, "prisoners": 0}


def test_counting_again_after_an_undo_gives_todays_result():
    counting = read(saved(6.5, "W+12.5")).tree.last().parent
    assert counting.follow(Count(frozenset())).position.result == "W+13.5"
