import json

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.go import at, diagram, play

from engine.go import board
from engine.go.actions import Count
from engine.go.board import BLACK, WHITE
from engine.go.scoring import NoPoint, seki_stones
from engine.go.sgf.reading import read

DIVIDED = """
    . . X O . . .
    . . X O . X .
    . . X O . . .
    . . X O . . .
    . . X O . . .
    . . X O . . .
    . . X O . . .
"""
# The corner groups have one eye each and share the liberty at C7.
SEKI = """
    . X . O . O X
    X X X O O O X
    O O O X X X X
    . . O X . . .
    . . O X . . .
    . . O X . . .
    . . O X . . .
"""
# Once E1 is filled, Black must connect at C1.
FALSE_EYE = """
    . . X O . . .
    . . X O . . .
    . . X O . . .
    . . X O . . .
    . . X O . . .
    . X X O O O .
    . X . X . O .
"""


def counted(picture, dead="", **agreed):
    position = play(diagram(picture, **agreed), "pass pass")
    return position.after(Count(frozenset(at(name, 7) for name in dead.split())))


def test_chinese_rules_count_stones_and_area():
    over = counted(DIVIDED, "F6", komi=0.5)
    assert over.score(over.ending.dead).parts == {
        BLACK: {"territory": 14, "stones": 7},
        WHITE: {"territory": 21, "stones": 7, "komi": 0.5},
    }
    assert over.result == "W+7.5"


def test_japanese_rules_count_territory_and_prisoners():
    assert counted(DIVIDED, "F6", komi=0.5, rules="japanese").result == "W+8.5"


def test_a_stone_left_alive_spoils_the_territory_around_it():
    assert counted(DIVIDED, komi=0).result == "B+15"


def test_chinese_rules_give_white_a_point_for_each_handicap_stone():
    assert counted(DIVIDED, "F6", komi=0, handicap=2).result == "W+9"
    assert counted(DIVIDED, "F6", komi=0, handicap=2, rules="japanese").result == "W+8"


def test_an_even_count_is_a_draw():
    over = counted(DIVIDED, "F6", komi=-7)
    assert (over.result, over.winner) == ("0", None)


def test_eyes_in_seki_count_only_under_chinese_rules():
    for rules, points in (("chinese", (13, 9)), ("japanese", (12, 8))):
        parts = diagram(SEKI, rules=rules).score(frozenset()).parts
        assert (parts[BLACK]["territory"], parts[WHITE]["territory"]) == points


def test_real_games_are_counted_as_their_players_counted_them(shared):
    cases = json.loads((shared / "go/scoring.json").read_bytes())["positions"]
    counts = [case for case in cases if case["kind"] == "full_count"]
    assert counts
    for case in counts:
        rules = "chinese" if "chinese" in case["rules"].lower() else "japanese"
        position = diagram("\n".join(case["board"]), rules=rules)
        territory = position.score({board.point_at(*stone) for stone in case["dead"]}).territory
        marks = board.diagram(territory, case["width"])
        assert [row.translate(str.maketrans("XO", "BW")) for row in marks] == case["territory"]


def uncounted(picture, dead="", rules="japanese"):
    """The names of the points that do not count, for each reason."""
    position, found = diagram(picture, rules=rules), {}
    size = position.setup.size
    score = position.score(frozenset(at(name, size) for name in dead.split()))
    for point, why in score.uncounted.items():
        found.setdefault(why, set()).add(board.point_name(point, size))
    return found


def test_the_points_of_a_seki_say_so():
    assert uncounted(SEKI) == {NoPoint.SEKI: {"A7", "C7", "E7"}}
    assert uncounted(SEKI, rules="chinese") == {NoPoint.SEKI: {"C7"}}


def test_the_stones_in_seki_are_those_that_live_without_two_eyes_or_room():
    stones = seki_stones(diagram(SEKI).cells, frozenset())
    assert stones == {
        at(name, 7) for name in ("B7", "A6", "B6", "C6", "D7", "D6", "E6", "F6", "F7")
    }
    assert not seki_stones(diagram(DIVIDED).cells, frozenset())


def test_a_false_eye_that_must_be_connected_is_no_point():
    assert uncounted(FALSE_EYE) == {NoPoint.FALSE_EYE: {"C1"}, NoPoint.NEUTRAL: {"E1"}}
    assert uncounted(FALSE_EYE, rules="chinese") == {NoPoint.NEUTRAL: {"E1"}}


def test_a_stone_thrown_into_a_false_eye_costs_the_point_that_captures_it_too():
    picture = """
        . . X O . . .
        . . X O . . .
        . . X O . . .
        . . X O . . .
        . X X O . . .
        X X X O O . .
        X . O X . O .
    """
    assert uncounted(picture, "C1")[NoPoint.FALSE_EYE] == {"B1", "C1"}


def test_an_eye_that_looks_false_counts_if_both_sides_of_it_live_alone():
    picture = """
        . X . X O . .
        X X X X O . .
        X O O O O . .
        . X O . . . .
        X X O O O . .
        X X X X O . .
        . X . X O . .
    """
    assert uncounted(picture) == {}


@pytest.mark.parametrize(
    ("row", "dead", "is_seki"),
    [
        (". O O O . X X", "B7 C7 D7", True),
        ("O O O O . X X", "A7 B7 C7 D7", False),
        ("O . O . O X X", "A7 C7 E7", False),
    ],
    ids=["three in a row leave one eye", "four leave two", "so do stones apart"],
)
def test_an_eye_is_worth_what_capturing_its_dead_stones_leaves(row, dead, is_seki):
    picture = "\n".join([row, "X X X X X X X", "O O O O O O O", *[". . . . . . ."] * 4])
    assert (NoPoint.SEKI in uncounted(picture, dead)) == is_seki


def test_a_neutral_point_that_the_enemy_guards_is_no_way_to_connect():
    picture = """
        . . . . . . .
        . O O O O O O
        O X X X X X O
        . X . . . X O
        . X X X X X O
        O O O O O O O
        . O . O . . .
    """
    assert uncounted(picture)[NoPoint.FALSE_EYE] == {"A6"}


@given(st.lists(st.sampled_from(".XO"), min_size=36, max_size=36), st.randoms(), st.booleans())
def test_each_free_point_counts_or_has_a_reason_in_every_orientation(marks, random, is_japanese):
    rows = ["".join(marks[first : first + 6]) for first in range(0, 36, 6)]
    agreed = {"rules": "japanese" if is_japanese else "chinese", "komi": 0}
    position = diagram("\n".join(rows), **agreed)
    stones = [point for point in board.all_points(6).tolist() if position.cells[point]]
    dead = frozenset(stone for stone in stones if random.random() < 0.2)
    score = position.score(dead)
    owned = np.flatnonzero(score.territory % board.EDGE).tolist()
    free = [*board.points_of(position.cells, board.EMPTY), *dead]
    assert sorted([*owned, *score.uncounted]) == sorted(free)
    mirrored = diagram("\n".join(map("".join, zip(*rows, strict=True))), **agreed)
    turned = frozenset(board.point_at(*board.row_and_column(stone)[::-1]) for stone in dead)
    assert mirrored.score(turned).parts == score.parts


def test_an_accepted_count_stands_against_todays():
    counting = play(diagram(FALSE_EYE, rules="japanese", komi=0), "pass pass")
    assert counting.after(Count(frozenset())).result == "W+5"
    over = counting.after(Count(frozenset(), margin=-4))
    assert over.result == "W+4"
    assert over.score(frozenset()).parts[BLACK]["agreed"] == 1


def test_finished_japanese_games_get_the_reference_count(shared):
    for case in json.loads((shared / "go/japanese-counts.json").read_bytes()):
        position = read(case["sgf"].encode()).tree.last().position
        dead = frozenset(at(name, 9) for name in case["dead"])
        assert position.after(Count(dead)).result == case["result"], case["sgf"]
