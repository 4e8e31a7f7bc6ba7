import re
import shlex
import sys

import pytest
from support.desktop import GAME
from support.go import at

from engine.go.board import BLACK, WHITE
from engine.go.sgf.reading import read
from tools import gtp_match
from tools.matches import EngineFailed, WrongFile


def test_a_match_is_counted_saved_and_not_played_twice(tmp_path):
    engine = shlex.join([*GAME, "gtp", "--level", "4", "--seed", "{seed}"])
    path = tmp_path / "m.jsonl"
    terms = {"first": engine, "second": engine, "size": 5, "komi": 99, "handicap": 0}
    report = gtp_match.run(path, terms, 2)
    assert "1 won, 0 drawn, 1 lost" in report  # With this komi White always wins.
    assert (gtp_match.run(path, terms, 2), len(path.read_text().splitlines())) == (report, 3)
    assert path.with_suffix(".sgf").read_text().count("RE[W+") == 2


def scripted(tmp_path, name, answers):
    """An engine that passes, except as `answers` says. An answer of None is a crash."""
    (tmp_path / name).write_text(
        "import sys\n"
        "seed = int(sys.argv[1])\n"
        "for line in sys.stdin:\n"
        f"    answer = {answers}.get(line.split()[0], '= pass')\n"
        "    print(answer or sys.exit(), end='\\n\\n', flush=True)\n"
    )
    return shlex.join([sys.executable, str(tmp_path / name), "{seed}"])


def match(tmp_path, **engines):
    commands = {name: scripted(tmp_path, name, answers) for name, answers in engines.items()}
    terms = commands | {"size": 9, "komi": 7.5, "handicap": 0}
    return gtp_match.run(tmp_path / "m.jsonl", terms, 1)


def test_a_crashed_game_is_replayed_and_the_referee_counts(tmp_path):
    report = match(
        tmp_path,
        first="{}",
        second="{'genmove': None if seed == 1 else '= pass', 'final_score': '= W+1'}",
        referee="{'final_score': '= B+2'}",
    )
    assert "1 won" in report
    assert re.search("Game 1 was replayed: Asked 'genmove W': .*second '1' has stopped", report)


def test_the_games_are_written_as_sgf_even_if_the_match_fails_later(tmp_path):
    first = "{'name': '= Ann', 'genmove': '= C3', 'komi': None if seed % 10 == 2 else '='}"
    commands = {
        "first": scripted(tmp_path, "first", first),
        "second": scripted(tmp_path, "second", "{'name': '= Bob', 'genmove': '= resign'}"),
    }
    with pytest.raises(EngineFailed, match="game 2"):
        gtp_match.run(tmp_path / "m.jsonl", commands | {"size": 9, "komi": 5.5, "handicap": 0}, 2)
    record = read((tmp_path / "m.sgf").read_bytes())
    end = record.tree.last().position
    assert [record.seats[color].name[:3] for color in (BLACK, WHITE)] == ["Ann", "Bob"]
    assert (record.about["Result"], end.setup.komi, end.cells[at("C3", 9)]) == ("B+R", 5.5, BLACK)


@pytest.mark.parametrize(
    ("answers", "complaint"),
    [
        ("{'komi': None}", "crashed 3 times"),
        ("{'play': '? illegal move'}", "illegal move"),
        ("{'final_score': '= unknown'}", "'UNKNOWN' as the score"),
        ("{'final_score': '='}", "'' as the score"),
        ("{'version': f'= {seed}'}", "engines have changed"),
    ],
)
def test_an_engine_whose_games_cannot_count_stops_it(tmp_path, answers, complaint):
    with pytest.raises(EngineFailed, match=complaint):
        match(tmp_path, first="{}", second=answers)


@pytest.mark.parametrize("command", ["no-such-engine", '"unclosed', ""])
def test_a_command_that_does_not_start_stops_it(tmp_path, command):
    terms = {"first": command, "second": command, "size": 9, "komi": 7.5, "handicap": 0}
    with pytest.raises(EngineFailed, match="does not start"):
        gtp_match.run(tmp_path / "m.jsonl", terms, 1)


def test_a_match_is_not_resumed_by_another_version(tmp_path):
    match(tmp_path, first="{'version': '= 1'}", second="{'final_score': '= 0'}")
    with pytest.raises(WrongFile, match="other conditions"):
        match(tmp_path, first="{'version': '= 2'}", second="{'final_score': '= 0'}")


def test_a_game_that_never_ends_is_counted_and_reported(tmp_path):
    report = match(tmp_path, first="{'genmove': '= A1'}", second="{'final_score': '= W+1'}")
    assert "Game 1 was counted unfinished, after 243 moves" in report


@pytest.mark.parametrize(("size", "handicap"), [(26, 0), (5, 2), (9, 1), (19, 10)])
def test_terms_that_no_board_fits_are_refused(tmp_path, size, handicap):
    terms = {"first": "", "second": "", "size": size, "komi": 7.5, "handicap": handicap}
    with pytest.raises(EngineFailed, match="board"):
        gtp_match.run(tmp_path / "m.jsonl", terms, 1)
