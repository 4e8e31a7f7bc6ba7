"""Runs the real program, and works its window with a real mouse and keyboard."""

import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import pytest

from engine.app.games import game_of
from engine.match.saves import saved_games

GAME = [sys.executable, str(Path(__file__).parents[2] / "game.py")]


def run(*arguments, **options):
    command = [*GAME, *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True, check=False, **options)


def xdotool(*arguments):
    return subprocess.check_output(["xdotool", *map(str, arguments)], text=True, timeout=60)


class Desktop:
    def __init__(self, process, profile):
        self.process, self._games = process, profile / "games"
        self.window = xdotool("search", "--sync", "--onlyvisible", "--pid", process.pid).split()[0]
        xdotool("windowfocus", "--sync", self.window)

    def keys(self, *names):
        xdotool("key", *names)

    def point_at(self, pixel):
        xdotool("mousemove", "--window", self.window, int(pixel[0]), int(pixel[1]))

    def click(self, pixel):
        self.point_at(pixel)
        xdotool("click", 1)

    def record(self):
        """The newest saved game, or None."""
        for path in saved_games(self._games, [".sgf", ".khet"]):
            with suppress(FileNotFoundError):  # Continuing a game renames its file.
                content = path.read_bytes()
                return game_of(path, content).read(content)
        return None

    def wait_until(self, look, nudge=lambda: None):
        """Return what `look` finds, once it finds anything. The game must not end meanwhile."""
        deadline = time.monotonic() + 90
        while not (found := look()):
            assert time.monotonic() < deadline
            nudge()
            with pytest.raises(subprocess.TimeoutExpired):
                self.process.wait(0.05)
        return found

    def wait_for(self, condition, nudge=lambda: None):
        """Return the saved game once it meets `condition`."""
        return self.wait_until(lambda: (r := self.record()) and condition(r) and r, nudge)


@contextmanager
def desktop(profile, *arguments):
    command = [*GAME, *arguments, "--profile", str(profile), "--window", "800x600", "--seed", "1"]
    xdotool("mousemove", 0, 0)  # Out of the way of the window to come.
    with subprocess.Popen(command, stderr=subprocess.PIPE) as process:
        try:
            yield Desktop(process, profile)
        finally:
            process.kill()
            errors = process.stderr.read().decode()
            assert "Traceback" not in errors, errors
