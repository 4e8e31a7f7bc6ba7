from random import Random

import pytest
from support.go import at, diagram

from engine.actors.gestures import GESTURES
from engine.go.actions import Play
from engine.go.board import BLACK, WHITE
from engine.go.table.remarks import remark_on
from engine.match.characters import HOST
from engine.match.tree import Tree
from engine.table.animals import Animals
from engine.ui.audio import sounds

ATARI = "O O X . .\nX . . . .\n. . . . .\n. . . X O\n. . . . ."


@pytest.mark.parametrize(
    ("move", "cat", "remark"),
    [
        ("B4", BLACK, ("go_takes_many", {"count": 2})),
        ("B4", WHITE, ("go_loses_many", {"count": 2})),
        ("E3", BLACK, ("go_gives_atari", {"point": "E1"})),
        ("C3", WHITE, ("go_centre", {})),
        ("B2", WHITE, None),
    ],
)
def test_a_remark_fits_what_happened(move, cat, remark):
    assert remark_on(Tree(diagram(ATARI)).play(Play(at(move, 5))), cat, lead=0) == remark


def test_every_remark_names_real_gestures_and_sounds():
    for remark in HOST.remarks.values():
        assert {*remark["gestures"], remark.get("companion", "wag")} <= set(GESTURES)
        assert remark.get("sound", "meow") in sounds.SOUNDS


def test_no_line_is_repeated_before_all_are_said():
    animals, said = Animals((9, 9), 1, print, Random(0)), set()
    for _ in HOST.remarks["greeting"]["lines"]:
        animals.react("greeting")
        said.add(animals.line)
    assert said == set(HOST.remarks["greeting"]["lines"])
