import json

from support.go import at, diagram, play

from engine.go import board
from engine.go.actions import Count
from engine.go.board import BLACK, WHITE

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
