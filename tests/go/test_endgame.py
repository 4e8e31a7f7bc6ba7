import json
from dataclasses import replace

import numpy as np
import pytest
from support.go import at, diagram, play, rows, shown
from support.network import network

from engine.go.actions import Count
from engine.go.ai.bent_four import with_plain_eyes
from engine.go.ai.endgame import dead_stones_of, living
from engine.go.ai.moves import worthwhile_moves
from engine.go.ai.shapes import is_foolish
from engine.go.ai.situation import situation_of
from engine.go.board import AREA, BLACK, EMPTY, WHITE, areas, points_of
from engine.go.position import Position
from engine.go.setup import Setup
from engine.go.sgf.reading import read


def survives_a_wrong_network(picture, name):
    """The network is quite sure of the opposite of what the playouts will find."""
    position = diagram(picture)
    stone = at(name, position.setup.size)
    verdicts = {
        living(position, np.full((2, AREA), opinion, np.float32))[stone] != EMPTY
        for opinion in (-0.8, 0.8)
    }
    assert len(verdicts) == 1
    return verdicts.pop()


def test_a_seki_lives():
    seki = """
        X . O X . X .
        X . O X X X X
        X X O X . X .
        O O X X X X X
        . O O O O O O
        O O O O O . O
        . O O O O O .
    """
    assert survives_a_wrong_network(seki, "A7")
    assert survives_a_wrong_network(seki, "C7")


def test_a_group_with_one_real_eye_and_a_false_one_is_dead():
    picture = """
        . X . X O . O
        X X X O O O O
        O O O O . O .
        . O . O O O O
        O O O X X X X
        X X X X . X .
        . X . X X X X
    """
    assert not survives_a_wrong_network(picture, "B7")
    assert survives_a_wrong_network(picture, "A3")


@pytest.mark.parametrize(
    ("inside", "point", "is_wrong"),
    [("X X . . O", "C5", False), ("X X X . .", "D5", True)],
    ids=["three in a row kill", "four in a row give two eyes"],
)
def test_a_self_atari_is_foolish_unless_it_leaves_a_killing_shape(inside, point, is_wrong):
    cells = diagram(f"{inside}\nO O O O O\nX X X X X\n. X . X .\nX X X X X").cells
    assert is_foolish(cells, at(point, 5), BLACK) == is_wrong


def test_japanese_komi_allows_for_the_stones_that_one_side_did_not_play():
    start = Position.start(Setup(5, komi=0.5, rules="japanese"))
    end = play(start, "B5 D5 B4 D4 B3 D3 B2 D2 B1 D1 C5 C1 C4 C2 C3 pass A3 pass A2")
    owners = areas(end.cells)
    by_area = (owners == BLACK).sum() - (owners == WHITE).sum() - situation_of(end).area_komi
    assert by_area == pytest.approx(end.score(frozenset()).black_lead, abs=0.5)


BENT_FOUR = """
    X X . O X . .
    X O O O X . .
    . O X X X . .
    O O X . . . .
    X X X X X X X
    O O O O O O O
    . . . . . . .
"""
STRAIGHT_THREE = """
    X X X . O X .
    . O O O O X .
    O O X X X X .
    X X X . . . .
    X X X X X X X
    O O O O O O O
    . . . . . . .
"""
TWO_STONES = """
    . X . O X . .
    X O O O X . .
    . O X X X . .
    O O X . . . .
    X X X X X X X
    O O O O O O O
    . . . . . . .
"""


@pytest.mark.parametrize("picture", [BENT_FOUR, STRAIGHT_THREE, TWO_STONES])
def test_bent_four_in_the_corner_is_dead_under_japanese_rules_and_both_sides_pass(picture):
    position = diagram(picture, rules="japanese")
    corner = {stone for stone in points_of(position.cells, WHITE) if stone < at("A3", 7)}
    assert dead_stones_of(network, position) == corner
    for turn in (BLACK, WHITE):
        due = replace(position, turn=turn)
        assert worthwhile_moves(network, due, network.opinion(due)) == []


def test_bent_four_is_found_in_every_corner_for_either_side():
    square = np.array([list(row) for row in rows(BENT_FOUR)])
    for view in (np.rot90(side, turns) for side in (square, square.T) for turns in range(4)):
        picture = "\n".join(map("".join, view))
        for colored in (picture, picture.translate(str.maketrans("XO", "OX"))):
            plain = with_plain_eyes(diagram(colored, rules="japanese"))
            assert len(points_of(plain.cells, EMPTY)) == picture.count(".") - 1


def test_under_chinese_rules_bent_four_must_be_played_out():
    assert shown(with_plain_eyes(diagram(BENT_FOUR))) == rows(BENT_FOUR)


@pytest.mark.parametrize(
    ("top", "dead"),
    [
        ("XX.O.OX XOOOOOX .OXXXXX OOX....", "A7 B7 A6"),
        (".XXX.OX OOOOOOX XXXXXXX .......", ""),
    ],
    ids=["a second eye", "three along the side are a seki"],
)
def test_what_only_resembles_a_dead_bent_four_lives(top, dead):
    position = diagram("\n".join([*top.split(), *rows(BENT_FOUR)[4:]]), rules="japanese")
    assert dead_stones_of(network, position) == {at(name, 7) for name in dead.split()}


def test_reported_japanese_games_get_their_result(shared):
    folder = shared / "go/reported"
    cases = json.loads((folder / "expected.json").read_bytes())
    results = {name: cases[name]["final_score"] for name in cases if name.startswith("jp_")}
    # 25 against 18 + 3 + 6.5. The listed W+3.5 is GNU Go's, which takes Black's C7 for neutral.
    results["jp_dead_stones_in_a_five_point_eye.sgf"] = "W+2.5"
    for name, result in results.items():
        position = replace(read((folder / name).read_bytes()).tree.last().position, stage="count")
        assert position.after(Count(dead_stones_of(network, position))).result == result, name
