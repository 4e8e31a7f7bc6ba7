import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pygame
import pytest
from support.desktop import run
from support.sitter import Sitter

from engine.ui.audio.soundscape import Soundscape

ROOT = Path(__file__).parents[2]
GAME = "(;LPV[1]SZ[3]KM[6.5]PB[Ada\x1b[2J]PW[<b>Bo</b>];B[aa];W[bb];B[])"


def test_show_prints_a_summary_with_no_display(tmp_path):
    (tmp_path / "game.sgf").write_text(GAME)
    environment = {name: value for name, value in os.environ.items() if name != "DISPLAY"}
    facts = json.loads(run("show", tmp_path / "game.sgf", "--json", env=environment).stdout)
    assert (facts["moves"], facts["komi"], facts["board"]) == (3, 6.5, ["X..", ".O.", "..."])
    text = run("show", tmp_path / "game.sgf", env=environment).stdout
    assert " 2 . O ." in text
    assert "\x1b" not in text


def test_show_refuses_in_one_line(tmp_path):
    result = run("show", tmp_path / "missing.sgf")
    assert (result.returncode, result.stderr.count("\n")) == (1, 1)
    assert "no such file" in result.stderr


@pytest.mark.parametrize(
    "flag",
    [
        "--size=7",
        "--komi=nan",
        "--level=11",
        "--rank=26k",
        "--rank=9d",
        "--rank=12",
        "--window=1x1",
    ],
)
def test_a_bad_flag_is_named(flag):
    result = run("go", flag)
    assert (result.returncode, flag.split("=")[0] in result.stderr.splitlines()[-1]) == (2, True)


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere there is always a display")
def test_no_display_gets_one_message(tmp_path):
    hidden = ("DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER", "XDG_RUNTIME_DIR")
    environment = {name: value for name, value in os.environ.items() if name not in hidden}
    result = run("--profile", tmp_path, env=environment, timeout=60)
    assert result.returncode == 1
    assert result.stderr.endswith("There is no display. Start the game from a desktop.\n")


def test_no_sound_device_means_a_silent_game(app, monkeypatch):
    pygame.mixer.quit()
    monkeypatch.setenv("SDL_AUDIODRIVER", "none-such")
    app.loop.speaker.play("meow")
    app.loop.speaker.update(Soundscape("day", meadow=1), 0.1)
    assert pygame.mixer.get_init() is None


def test_continue_names_a_damaged_save_and_opens_the_next(app, tmp_path):
    (games := tmp_path / "games").mkdir()
    (games / "sound.sgf").write_text(GAME)
    (games / "torn.sgf").write_text("not a game")
    os.utime(games / "sound.sgf", (0, 0))
    app.show_title()
    sitter = Sitter(app)
    sitter.push("Continue")
    sitter.keys(pygame.K_p)
    assert "torn.sgf" in app.loop.notices.unread[0]
    assert sitter.position.stage == "count"
    assert [(games / name).read_text() for name in ("sound.sgf", "torn.sgf")] == [
        GAME,
        "not a game",
    ]


def test_the_new_game_dialog_works_from_the_keyboard(app):
    app.show_title()
    sitter = Sitter(app)
    sitter.keys(pygame.K_RETURN, pygame.K_ESCAPE, pygame.K_ESCAPE)  # Past the welcome.
    sitter.keys(pygame.K_n, pygame.K_RIGHT, pygame.K_DOWN, pygame.K_RIGHT, pygame.K_RETURN)
    assert (sitter.position.setup.size, sitter.table.match.record.bots) == (9, [])


@pytest.mark.usefixtures("display")
def test_the_wheel_plays_from_any_folder(tmp_path):
    source, site = tmp_path / "source", tmp_path / "site"
    shutil.copytree(ROOT, source, ignore=shutil.ignore_patterns(".*", "tests", "docs", "tools"))
    python = [sys.executable, "-m"]
    subprocess.run([*python, "build", "--wheel", "--no-isolation", source], check=True)
    (wheel,) = source.glob("dist/*.whl")
    subprocess.run([*python, "pip", "install", "--no-deps", "--target", site, wheel], check=True)
    (command,) = site.glob("*/laserpaws*")
    arguments = [command, "go", "--profile", "profile", "--screenshot", "shot.png"]
    subprocess.run(arguments, cwd=tmp_path, env=os.environ | {"PYTHONPATH": str(site)}, check=True)
    assert pygame.image.load(tmp_path / "shot.png").size == (1280, 720)
    for path in ROOT.glob("data/**/*.*"):
        if path.suffix != ".pyc":
            assert (site / path.relative_to(ROOT)).read_bytes() == path.read_bytes()


@pytest.mark.parametrize(
    ("scene", "spared"),
    [("app.show_title()", "engine.table.scene"), ("app.start(GO, {})", "engine.planet.view.land")],
)
def test_a_first_frame_imports_only_its_own_scene(display, tmp_path, scene, spared):
    script = f"""
import sys, pathlib
from engine.app.app import App
from engine.app.games import GO
app = App(pathlib.Path(sys.argv[1]), (640, 480))
{scene}
app.loop.scene.frame()
unneeded = {{"numba", "babel", "chardet", "engine.go.sgf.reading", "engine.app.dialogs"}}
print({{*unneeded, "{spared}"}} & set(sys.modules))
"""
    assert subprocess.check_output([sys.executable, "-c", script, tmp_path], text=True) == "set()\n"
