"""When a clock at the table runs, and when it does not."""

from contextlib import closing

import numpy as np
import pygame
import pytest
from support.tables import GoSitter

from engine.app.games import GO, KHET
from engine.core.settings import PREFERENCES
from engine.core.worker import Worker
from engine.render.mesh import POSITION
from engine.table import platform
from engine.table.clock_view import ClockView


@pytest.fixture
def warm_worker():
    """One that has not started, and so is not compiling, which would stop the clocks."""
    with closing(Worker()) as worker:
        yield worker


@pytest.fixture
def sitter(app):
    sitter = GoSitter(app)
    sitter.start(clock="1m")
    return sitter


def seconds_left(sitter, after):
    sitter.loop.step([], after)
    return [clock.seconds for clock in sitter.table.match.clocks.values()]


@pytest.mark.parametrize("speed", [0.5, 2.5])
def test_a_clock_runs_on_real_time_at_any_animation_speed(sitter, speed):
    sitter.app.settings.change(PREFERENCES, {"speed": speed})
    assert seconds_left(sitter, after=7) == [53, 60]


@pytest.mark.parametrize("pause", ["animation", "menu", "review", "minimised", "compiling"])
def test_a_clock_stops(sitter, pause):
    sitter.play("C3 G7")
    {
        "animation": lambda: sitter.click(sitter.pixel("E5")),
        "menu": lambda: sitter.keys(pygame.K_ESCAPE),
        "review": lambda: sitter.keys(pygame.K_v),
        "minimised": lambda: sitter.send(pygame.WINDOWMINIMIZED),
        "compiling": lambda: setattr(sitter.app.worker, "is_compiling", True),
    }[pause]()
    assert seconds_left(sitter, after=0.1) == [60, 60]


def test_a_low_clock_warns_and_an_empty_one_loses(sitter, monkeypatch):
    monkeypatch.setattr(sitter.loop.speaker, "play", (heard := []).append)
    sitter.loop.step([], 49)
    assert not heard
    sitter.loop.step([], 2)
    assert heard == ["tick"]
    sitter.loop.step([], 9)
    assert "White wins on time." in sitter.prompt()
    assert "alarm" in heard


def test_the_new_game_dialog_takes_a_clock_and_two_names(sitter):
    sitter.keys(pygame.K_n, pygame.K_DOWN, pygame.K_RIGHT)
    for name in ("Ada", "Bo"):
        sitter.keys(pygame.K_DOWN, pygame.K_RETURN)
        sitter.send(pygame.TEXTINPUT, text=name)
        sitter.keys(pygame.K_RETURN)
    sitter.keys(*[pygame.K_DOWN] * 6, pygame.K_RIGHT, pygame.K_RETURN)
    record = sitter.table.match.record
    assert [seat.name for seat in record.seats.values()] == ["Ada", "Bo"]
    assert str(record.time_control) == "3m+2s"


def test_a_name_is_typed_on_one_row_and_is_not_kept_on_cancel(sitter):
    sitter.keys(pygame.K_n, pygame.K_DOWN, pygame.K_RIGHT, pygame.K_DOWN, pygame.K_RETURN)
    sitter.send(pygame.TEXTINPUT, text="Ada")
    assert sitter.loop.front.panel().rows == 1
    sitter.keys(pygame.K_RETURN)
    assert sitter.loop.front.values()["name"] == "Ada"
    sitter.push("Cancel")
    assert sitter.app.settings[PREFERENCES]["name"] == ""


def test_no_face_is_lit_while_two_bots_are_paused(sitter, monkeypatch):
    monkeypatch.setattr(sitter.app.worker, "submit", lambda job: None)
    sitter.start(two_players=False, autoplay=1, clock="1m")
    sitter.keys(pygame.K_a)
    assert sitter.table.match.running_clock is None
    assert seconds_left(sitter, after=5) == [60, 60]
    sitter.keys(pygame.K_a)
    assert seconds_left(sitter, after=5) == [55, 60]


@pytest.mark.parametrize(("game", "terms"), [(GO, {"size": 9}), (GO, {"size": 19}), (KHET, {})])
def test_all_of_the_clock_stands_beside_the_board_and_on_the_platform(app, game, terms):
    app.start(game, terms | {"clock": "1m"})
    board, match = app.loop.scene.board, app.loop.scene.table.match
    view = ClockView(half_size := board.half_size(match.position), board.sides)
    solids = [part for part in view.case if not part.material.is_translucent]
    for part in solids + view.faces(match.clocks, 1):
        x, _, z = part.mesh.vertices[:, POSITION].T
        assert x.min() > half_size[0]
        assert np.hypot(x, z).max() < platform.RADIUS
