"""Each test causes a fault that a player is promised the game will survive."""

import errno
import os
import socket
import sys
from contextlib import closing

import psutil
import pygame
import pytest
from support.tables import GoSitter

from engine.app.app import App
from engine.app.games import GO
from engine.match.saves import saved_games
from engine.render import gl
from engine.render.errors import NoGraphics
from tools.stress.kills import kill_once


@pytest.mark.usefixtures("display")
@pytest.mark.parametrize("game", ["go", "khet"])
def test_a_kill_loses_no_move_that_was_shown(tmp_path, game):
    kill_once(tmp_path, game, seed=1)
    assert len(list((tmp_path / "games").glob("[!.]*"))) == 1


def test_a_full_disk_gets_a_notice_and_the_next_save_catches_up(app, tmp_path, monkeypatch):
    def no_space(descriptor):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    sitter = GoSitter(app)
    sitter.start()
    sitter.play("E5")
    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", no_space)
        sitter.play("C3 C4")
        app.loop.toggle("mute")
    (path,) = (tmp_path / "games").iterdir()
    assert len(GO.read(path.read_bytes()).tree.actions()) == 1
    assert ["No space left" in notice for notice in app.loop.notices.unread] == [True, True]
    sitter.play("G7")
    assert len(GO.read(path.read_bytes()).tree.actions()) == 4


@pytest.fixture
def stranded(app, monkeypatch):
    """A sitter whose last two moves, and a trophy, have met a full disk."""

    def no_space(descriptor):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    sitter = GoSitter(app)
    sitter.start()
    sitter.play("E5")
    monkeypatch.setattr(os, "fsync", no_space)
    sitter.play("C3 C4")
    app.progress.add_trophy("go", 3)
    return sitter


@pytest.mark.parametrize("ending", ["waiting", "quitting", "starting another game"])
def test_what_met_a_full_disk_is_saved_once_there_is_room(stranded, tmp_path, monkeypatch, ending):
    if ending == "starting another game":
        stranded.start()
    monkeypatch.undo()
    if ending == "quitting":
        stranded.send(pygame.QUIT)
        assert not stranded.loop.is_running
    else:
        stranded.loop.step([], 1)
    (path,) = (tmp_path / "games").iterdir()
    assert len(GO.read(path.read_bytes()).tree.actions()) == 3
    assert "go/3" in (tmp_path / "progress.json").read_text()
    assert not stranded.loop.notices.unread


def test_quitting_with_anything_unsaved_asks_first(stranded):
    stranded.send(pygame.QUIT)
    assert stranded.loop.is_running
    assert "No space left" in stranded.loop.front.text
    stranded.push("Quit anyway")
    assert not stranded.loop.is_running


@pytest.mark.parametrize(("answer", "comment"), [("Keep it and quit", "Hm"), ("Quit anyway", "")])
def test_quitting_with_a_half_typed_comment_asks_first(app, tmp_path, answer, comment):
    sitter = GoSitter(app)
    sitter.start()
    sitter.play("E5")
    sitter.keys(pygame.K_v, pygame.K_k)
    sitter.send(pygame.TEXTINPUT, text="Hm")
    sitter.send(pygame.QUIT)
    sitter.push("Stay")
    sitter.send(pygame.QUIT)
    assert app.loop.is_running
    sitter.push(answer)
    (path,) = (tmp_path / "games").iterdir()
    assert (app.loop.is_running, GO.read(path.read_bytes()).tree.last().comment) == (False, comment)


@pytest.mark.parametrize("days_ahead", [0, 400])
@pytest.mark.parametrize("way_in", ["Continue", "Play Go"])
def test_a_finished_game_never_hides_an_unfinished_one(app, tmp_path, way_in, days_ahead):
    (folder := tmp_path / "games").mkdir()
    for name, moves, days in (("a", ";B[ee];W[cc]", -1), ("b", ";B[aa];LPR[W]", days_ahead)):
        path = folder / f"2020-01-01-000000-{name * 6}.sgf"
        path.write_text(f"(;SZ[9]LPV[1]LPO[W 1]{moves})")
        os.utime(path, (path.stat().st_mtime + days * 86400,) * 2)
    for _ in range(2):  # The second time, the finished game is known as such.
        app.show_title()
        (sitter := GoSitter(app)).push(way_in)
        assert (sitter.table.match.tree.current.number, sitter.position.is_over) == (2, False)


def test_a_thinking_process_that_dies_gets_a_message_and_another_try(app):
    sitter = GoSitter(app)
    sitter.start(two_players=False)
    sitter.play("E5")
    psutil.Process(app.worker.process.pid).kill()
    sitter.wait_until(lambda: "the thinking process stopped" in sitter.prompt())
    sitter.push("Try again (A)")
    sitter.let_cat_play()
    assert len(sitter.table.match.tree.actions()) == 2


@pytest.mark.usefixtures("display")
@pytest.mark.parametrize(
    ("name", "stand_in", "cure"),
    [
        ("text", lambda what: "1.4 Mesa", "Update your graphics driver"),
        ("gluUnProject", None, "glu1"),
    ],
)
def test_missing_graphics_name_their_cure(tmp_path, monkeypatch, name, stand_in, cure):
    monkeypatch.setattr(gl, name, stand_in)
    with pytest.raises(NoGraphics, match=cure), closing(App(tmp_path, (800, 600))):
        pass


def test_names_and_comments_stay_text(app):
    sitter, markup = GoSitter(app), "<b>pygame-gui.OK</b>"
    sitter.open(f"(;SZ[9]PB[pygame-gui.OK]PW[<i>];B[ee]C[{markup}])")
    sitter.keys(pygame.K_v, pygame.K_f)
    app.loop.step([], 0)
    assert any(getattr(panel, "lines", None) == (markup,) for panel in sitter.scene.panels())
    assert sitter.board.sides.name(2) == "<i>"


def test_a_file_cannot_choose_the_engine(app, tmp_path):
    sitter, trace = GoSitter(app), tmp_path / "ran"
    sitter.open(f"(;SZ[9]LPV[1]LPO[W 1]PW[touch {trace}]AP[touch {trace}];B[ee])")
    sitter.let_cat_play()
    assert (len(sitter.table.match.tree.actions()), trace.exists()) == (2, False)


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere listing sockets needs privileges")
def test_a_game_opens_no_network_socket(app, tmp_path):
    sitter = GoSitter(app)
    sitter.start(two_players=False)
    sitter.play("E5")
    sitter.let_cat_play()
    processes = [psutil.Process(), psutil.Process(app.worker.process.pid)]
    families = {c.family for process in processes for c in process.net_connections("all")}
    assert families <= {socket.AF_UNIX}
    assert saved_games(tmp_path / "games", [".sgf"])
