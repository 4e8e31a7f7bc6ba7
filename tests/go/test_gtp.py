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
    assert replies[-1].split()[1:6:2] == [".........", "......X..", "....O...."]


def test_a_record_is_loaded_up_to_a_move_and_scored(tmp_path):
    (tmp_path / "game.sgf").write_text("(;SZ[5]KM[0.5]AB[ca:ce]AW[aa];B[db];W[];B[dd])")
    replies = answers(f"loadsgf {tmp_path}/game.sgf 3;showboard;final_status_list dead;final_score")
    assert replies[1].count("X") == 6
    assert replies[2:] == ["= A5", "= B+24.5"]


def test_a_game_against_itself_ends_in_two_passes():
    moves = answers("boardsize 7;time_settings 0 5 1;" + "genmove b;genmove w;" * 50 + "name")[2:-1]
    assert moves[-2:] == ["= pass", "= pass"]
    assert len(set(moves)) > 15
