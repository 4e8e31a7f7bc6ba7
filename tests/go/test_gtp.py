from dataclasses import replace

import pytest
from support.desktop import run

from engine.go.ai.player import LEVELS
from engine.go.gtp import Engine


def answers(commands):
    engine = Engine(replace(LEVELS[-1], visits=8, resigns=False), seed=1)
    return [engine.answer(line).strip() for line in commands.split(";")]


def test_the_command_answers_with_ids_and_ignores_comments():
    script = "1 name\r\n\n# hello\nboardsize 9\n7 genmove\tB # now\nquit\nname\n"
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
    ],
)
def test_it_hurries_only_on_its_own_clock_in_this_game(monkeypatch, commands, is_hurried):
    levels = []
    monkeypatch.setattr(
        "engine.go.ai.player.choose_action", lambda _, level, *rest: [levels.append(level)]
    )
    answers(f"{commands};genmove b")
    assert (levels[0].seconds < LEVELS[-1].seconds) == is_hurried


def test_two_threads_search_and_take_a_group_in_atari():
    stones = {"b": "C5 D6 E6 D4 E4", "w": "D5 E5 G6 G4"}
    plays = [f"play {color} {name}" for color, names in stones.items() for name in names.split()]
    script = "\n".join(["boardsize 9", *plays, "genmove b", "quit"])
    assert "= F5" in run("gtp", "--visits", "60", "--threads", "2", input=script).stdout
