import subprocess

import pytest
from support.desktop import GAME

from engine.core.programs import words_of


@pytest.mark.parametrize(
    ("command", "is_windows", "words"),
    [
        (r"C:\Users\O'Brien\go.exe gtp", True, [r"C:\Users\O'Brien\go.exe", "gtp"]),
        (r'"C:\Program Files\go.exe" -x #1', True, [r"C:\Program Files\go.exe", "-x", "#1"]),
        (r"'/my games/go' a\ b #1", False, ["/my games/go", "a b", "#1"]),
    ],
)
def test_a_command_is_split_as_its_system_would(command, is_windows, words):
    assert words_of(command, is_windows=is_windows) == words


@pytest.mark.parametrize("command", ["gtp", "khet-engine"])
def test_an_engine_ends_quietly_when_nobody_listens(command):
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen([*GAME, command], **pipes) as engine:
        engine.stdout.close()
        engine.stdin.write(b"name\n")
        engine.stdin.close()
        assert engine.stderr.read() == b""
    assert engine.returncode == 0
