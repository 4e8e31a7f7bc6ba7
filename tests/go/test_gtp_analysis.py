import re
import subprocess
from dataclasses import replace

import pytest
from support.desktop import GAME
from support.gtp import response
from support.network import network

from engine.core.worker import never_stop
from engine.go.ai.strength import strength_at
from engine.go.gtp import Engine

ATARI = "boardsize 9;" + ";".join(
    f"play {color} {name}"
    for color, names in {"b": "C5 D6 E6 D4 E4", "w": "D5 E5 G6 G4"}.items()
    for name in names.split()
)


class Listener:
    """This client speaks again once it has had two reports."""

    def __init__(self):
        self.text, self.stop = "", never_stop()

    def write(self, text):
        self.text += text
        self.stop[0] = self.text.count("\ninfo") >= 2

    def listen(self):
        return self.stop


def engine_after(commands):
    engine = Engine(
        network, lambda size: replace(strength_at(10, size), visits=20, resigns=False), seed=1
    )
    assert all(response(engine, line)[0] == "=" for line in commands.split(";"))
    return engine


def reports(commands, analysis):
    engine_after(commands).respond(f"7 {analysis}", listener := Listener())
    first, *lines, blank, end = listener.text.split("\n")
    assert (first, blank, end) == ("=7", "", "")
    return lines


def moves_in(report):
    return re.findall(r"info move (\w+)", report)


def test_leela_zeros_reports_are_in_ten_thousandths_and_grow():
    move = r"info move \w+ visits \d+ winrate \d+ prior \d+ lcb \d+ order \d+ pv( [A-J]\d| pass)+"
    lines = reports(ATARI, "lz-analyze b 1")
    assert all(re.fullmatch(f"({move} ?)+", line) for line in lines)
    visits = [sum(map(int, re.findall(r"visits (\d+)", line))) for line in lines]
    assert 0 < visits[0] < visits[1]


@pytest.mark.parametrize(("color", "sign"), [("b", 1), ("white", -1)])
def test_katagos_reports_are_for_the_side_that_is_named(color, sign):
    command = f"kata-analyze {color} interval 1 ownership true rootInfo true maxmoves 1"
    report = reports("boardsize 9;komi 0;play b C7;play b G7;play b E7", command)[-1]
    fields, owners = report.split(" ownership ")
    assert (len(moves_in(fields)), len(owners.split())) == (1, 81)
    assert sign * float(owners.split()[13]) > 0.5
    assert sign * float(re.search(r"rootInfo .* scoreLead (\S+)", fields)[1]) > 10
    assert sign * (float(re.search(r"winrate (\d\.\d+)", fields)[1]) - 0.5) > 0.3


def test_moves_can_be_avoided_or_be_the_only_ones_allowed():
    assert "F5" not in moves_in(reports(ATARI, "lz-analyze b 1 avoid b F5,pass 1")[-1])
    assert set(moves_in(reports(ATARI, "lz-analyze b 1 allow b A1,A2 1")[-1])) <= {"A1", "A2"}


@pytest.mark.parametrize("dialect", ["lz", "kata"])
def test_genmove_reports_and_then_plays_its_best_move(dialect):
    engine = engine_after(ATARI)
    *_, report, move = response(engine, f"{dialect}-genmove_analyze b 50").strip().split("\n")
    assert (moves_in(report)[0], move) == ("F5", "play F5")
    assert response(engine, "play w F5").startswith("? illegal")


@pytest.mark.parametrize(
    "command",
    [
        *("lz-analyze b soon", "lz-analyze -1", "lz-analyze interval", "lz-analyze avoid b Z9 1"),
        *("lz-analyze ownership true", "kata-analyze ownership yes", "kata-analyze maxmoves 1.5"),
        "kata-genmove_analyze b avoid b A1 1",
    ],
)
def test_bad_arguments_are_refused_before_anything_is_streamed(command):
    assert response(engine_after("boardsize 9"), command).startswith("? ")


@pytest.mark.parametrize(("more", "answer"), [("2 name\n", "=2 OmegaGo\n\n"), ("\n", ""), ("", "")])
def test_an_analysis_ends_at_a_command_a_blank_line_or_the_end_of_input(more, answer):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen([*GAME, "gtp", "--threads", "1"], **pipes) as engine:
        print("1 lz-analyze 1", file=engine.stdin, flush=True)
        assert engine.stdout.readline() == "=1\n"
        assert engine.stdout.readline().startswith("info move ")
        engine.stdin.write(more)
        engine.stdin.close()
        assert re.fullmatch(f"(info .*\n)*\n{answer}", engine.stdout.read())
    assert engine.returncode == 0


def test_lizzie_can_read_the_version():
    version = response(engine_after("name"), "version").split()[1]
    assert int(version.split(".")[1]) >= 15
