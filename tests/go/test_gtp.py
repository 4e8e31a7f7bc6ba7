import re
from dataclasses import replace

import pytest
from support.desktop import run
from support.go import rows
from support.gtp import response
from support.network import network

from engine.go.ai.strength import strength_at
from engine.go.gtp import Engine


def answers(commands):
    engine = Engine(
        network, lambda size: replace(strength_at(10, size), visits=8, resigns=False), seed=1
    )
    return [response(engine, line).strip() for line in commands.split(";")]


def test_the_command_answers_with_ids_and_ignores_comments_and_a_byte_order_mark():
    script = "\ufeff1 name\r\n\n# hello\nboardsize 9\n7 genmove\tB # now\nquit\nname\n"
    name, _, move, goodbye, rest = run("gtp", "--visits", "1", input=script).stdout.split("\n\n")
    assert (name, move[:3], goodbye, rest) == ("=1 OmegaGo", "=7 ", "= ", "")
    assert move[3] in "CDEFG"


@pytest.mark.parametrize(
    ("commands", "refusal"),
    [
        ("dance", "unknown command"),
        ("play b", "syntax error"),
        ("play b Z99", "syntax error"),
        ("komi nan", "syntax error"),
        ("komi .", "syntax error"),
        ("komi 1e999", "syntax error"),
        ("boardsize 9.7", "syntax error"),
        ("fixed_handicap 2.5", "syntax error"),
        ("place_free_handicap 2.5", "syntax error"),
        ("time_settings 0 30 1.5", "syntax error"),
        ("kgs-time_settings byoyomi 600 30", "syntax error"),
        ("kgs-time_settings hourglass 600", "syntax error"),
        ("kgs-rules ing", "unknown rules"),
        ("kgs_rules chinese", "unknown command"),
        ("loadsgf", "syntax error"),
        ("boardsize 2;place_free_handicap 4", "invalid number of stones"),
        ("boardsize 99999999999", "unacceptable size"),
        ("boardsize 26", "unacceptable size"),
        ("play b d4;play w D4", "illegal move"),
        ("undo", "cannot undo"),
        ("play b d4;fixed_handicap 2", "board not empty"),
        ("fixed_handicap 10", "invalid number of stones"),
        ("set_free_handicap d4 d4", "bad vertex list"),
        ("loadsgf missing.sgf", "cannot load file"),
    ],
)
def test_a_bad_command_gets_the_protocols_own_words(commands, refusal):
    assert answers(commands)[-1] == f"? {refusal}"


def test_handicap_undo_and_moves_out_of_turn():
    replies = answers("boardsize 9;fixed_handicap 2;play w e5;play w a9;undo;showboard")
    assert replies[1] == "= C3 G7"
    assert replies[-1].splitlines()[1:7:5] == ["   A B C D E F G H J", " 5 . . . . O . . . ."]
    assert [replies[-1].count(stone) for stone in "XO"] == [2, 1]


def test_a_record_is_loaded_up_to_a_move_and_scored(tmp_path):
    (tmp_path / "game.sgf").write_text("(;SZ[5]KM[0.5]AB[ca:ce]AW[aa];B[db];W[];B[dd])")
    replies = answers(f"loadsgf {tmp_path}/game.sgf 3;showboard;final_status_list dead;final_score")
    assert replies[1].count("X") == 6
    assert replies[2:] == ["= A5", "= B+24.5"]


def test_a_game_against_itself_ends_in_two_passes():
    moves = answers("boardsize 7;time_settings 0 5 1;" + "genmove b;genmove w;" * 50 + "name")[2:-1]
    assert moves[-2:] == ["= pass", "= pass"]
    assert len(set(moves)) > 15


@pytest.mark.parametrize(
    ("commands", "is_hurried"),
    [
        ("time_left b 1 0", True),
        ("time_left w 1 0", False),
        ("time_left b 1 0;clear_board", False),
        ("time_settings 1 0 0;clear_board", True),
        ("time_settings 1 30 1;time_left b 1 0", False),
        ("kgs-time_settings absolute 1", True),
        ("time_settings 1 0 0;kgs-time_settings none", False),
        ("kgs-time_settings canadian 0 30 25;time_left b 30 25", True),
        ("kgs-time_settings byoyomi 0 30 25;time_left b 30 25", False),
        ("kgs-time_settings byoyomi 0 1 5", True),
        ("kgs-time_settings byoyomi 1 30 0", True),
    ],
)
def test_it_hurries_only_on_its_own_clock_in_this_game(monkeypatch, commands, is_hurried):
    levels = []
    monkeypatch.setattr(
        "engine.go.ai.player.choose_action",
        lambda _network, _position, level, *rest: [levels.append(level)],
    )
    answers(f"{commands};genmove b")
    assert (levels[0].seconds < strength_at(10, 9).seconds) == is_hurried


def test_two_threads_search_and_take_a_group_in_atari():
    stones = {"b": "C5 D6 E6 D4 E4", "w": "D5 E5 G6 G4"}
    plays = [f"play {color} {name}" for color, names in stones.items() for name in names.split()]
    script = "\n".join(["boardsize 9", *plays, "genmove b", "quit"])
    assert "= F5" in run("gtp", "--visits", "60", "--threads", "2", input=script).stdout


def laid_out(picture):
    lines = rows(picture)
    plays = (
        f"play {'b' if mark == 'X' else 'w'} {'ABCDEFGHJ'[column]}{len(lines) - row}"
        for row, line in enumerate(lines)
        for column, mark in enumerate(line)
        if mark != "."
    )
    return ";".join([f"boardsize {len(lines)}", *plays])


@pytest.mark.parametrize(("komi", "score"), [(".5", "W+0.5"), ("-.5", "B+0.5"), ("5e-1", "W+0.5")])
def test_komi_is_any_decimal_number(komi, score):
    assert answers(f"boardsize 5;komi {komi};final_score")[-1] == f"= {score}"


@pytest.mark.parametrize(("size", "count"), [(2, 3), (5, 2), (6, 4), (7, 5), (8, 6), (19, 13)])
def test_a_free_handicap_is_placed_in_full_on_any_board(size, count):
    _, placed, board = answers(f"boardsize {size};place_free_handicap {count};showboard")
    assert len(set(placed.split()[1:])) == board.count("X") == count


@pytest.mark.parametrize(
    ("rules", "score"),
    [("chinese", "B+21.5"), ("japanese", "B+21.5"), ("aga", "B+22.5"), ("new_zealand", "B+24.5")],
)
def test_kgs_rules_decide_the_count_and_outlast_the_board(rules, score):
    game = "boardsize 5;clear_board;komi .5;set_free_handicap b3 c3 d3"
    assert answers(f"kgs-rules {rules};{game};final_score")[-1] == f"= {score}"
    assert answers(f"kgs-rules japanese;{game};kgs-rules {rules};final_score")[-1] == f"= {score}"


@pytest.mark.parametrize(("rules", "reply"), [("new_zealand", "="), ("aga", "? illegal move")])
def test_only_new_zealand_rules_allow_suicide(rules, reply):
    board = laid_out("X . O . .\n O O . . .\n . . . . .\n O . . . .\n . O . . .")
    replies = answers(f"kgs-rules {rules};{board};play b a1;play b b5")
    assert replies[-2:] == ["? illegal move", reply]


def test_kgs_commands_are_listed_as_kgs_spells_them():
    listed, known = answers("list_commands;known_command kgs-genmove_cleanup")
    assert {"kgs-rules", "kgs-time_settings", "kgs-genmove_cleanup"} < set(listed.split())
    assert known == "= true"


def test_stones_in_seki_are_listed_as_that_alone():
    board = laid_out("""
        . X X X . O X
        O O O O O O X
        X X X X X X X
        . X . X . X .
        X X X X X X X
        O O O O O O O
        . O . O . O .
    """)
    seki, alive = answers(f"{board};final_status_list seki;final_status_list alive")[-2:]
    assert seki == "= B7 C7 D7 F7 A6 B6 C6 D6 E6 F6"
    assert "G7" in alive
    assert not set(seki.split()[1:]) & set(alive.split())


def test_cleanup_captures_every_dead_stone_and_then_passes():
    board = laid_out("""
        . . O X . X O . .
        O O O X . X O . .
        X X X X . X O . .
        . . . . . X O . .
        . . X . . X O . .
        . . . . . X O . .
        . O . X . X O . .
        . . . . . X O . .
        . . . . . X O . .
    """)
    turns = "play w pass;kgs-genmove_cleanup b;" * 8
    *_, last, shown = answers(f"{board};{turns}showboard")
    assert (last, shown.count("O")) == ("= pass", 9)


@pytest.mark.parametrize("name", ["my game.sgf", "two  spaces.sgf", "game 2"])
@pytest.mark.parametrize(
    ("form", "stones"), [("{}", 2), ("{} 2", 1), ('"{}"', 2), ('"{}" 2', 1), ("{}\t1", 0)]
)
def test_a_path_may_hold_spaces(tmp_path, name, form, stones):
    (tmp_path / name).write_text("(;SZ[5];B[aa];W[];B[cc])")
    loaded, board = answers(f"loadsgf {form.format(tmp_path / name)};showboard")
    assert (loaded, board.count("X")) == ("=", stones)


@pytest.mark.parametrize(
    ("text", "move", "is_loaded"),
    [
        ("(;SZ[5];B[aa];W[bb];B[c", "", False),
        ("(;SZ[5];B[aa];W[bb];B[bb];W[cc])", "", False),
        ("(;SZ[5];B[aa];W[bb];B[bb];W[cc])", "4", False),
        ("(;SZ[5];B[aa];W[bb];B[bb];W[cc])", "3", True),
        ("(;SZ[5];B[aa];W[bb]);B[cc];W[dd])", "", False),
        ("(;SZ[5];B[aa](;W[bb])(;W[aa]))", "", True),
        ("\\HS\n\\HE\n\\GS\nSTO 0 2 1 3 3\nSTO 0 3 2 3 3\n\\GE\n", "", False),
        ("(;SZ[5];B[aa];W[bb]", "", False),
        ("(;SZ[5]AB[aa]PL[B]\n", "", True),
        ("Here is our game. (;SZ[5];B[aa];W[bb])", "", True),
    ],
)
def test_a_record_loads_only_if_every_move_asked_for_was_read(tmp_path, text, move, is_loaded):
    (tmp_path / "g.sgf").write_text(text)
    _, reply, board = answers(f"play b d4;loadsgf {tmp_path}/g.sgf {move};showboard")
    assert re.fullmatch("=" if is_loaded else r"\? cannot load file: .*(move|Move).*", reply)
    assert (board.count("X"), len(board.splitlines())) == (1, 7 if is_loaded else 21)
