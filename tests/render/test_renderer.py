import numpy as np
import pygame
from support.go import at

from engine.app.games import GO
from engine.go.actions import Play
from engine.go.powers import Blast
from engine.render import gl
from engine.render.renderer import STRIPS


def pixels(app):
    return pygame.surfarray.array3d(app.stage.window.capture()).astype(int)


def test_repairing_only_what_changed_gives_the_picture_of_a_full_redraw(app, tmp_path):
    stage = app.stage
    app.start(GO, {"size": 9, "two_players": True, "powers": "cat"})
    stage.after_next_frame, table = None, stage.scene
    stage.screenshot(tmp_path / "empty.png")
    empty = pixels(app)
    for name in ["E5", "E4", "D4", "F5", "C3", "G7", "C7", "G3", "D6", "E6"]:
        table.act(Play(at(name, 9)))
        stage.step([], 0.1)
    table.act(Blast(at("E5", 9)))
    while table.timeline.moment.phase.name != "explosion":
        stage.step([], 0.15)
    stage.screenshot(tmp_path / "repaired.png")
    repaired = pixels(app)
    stage.renderer._camera = None
    stage.screenshot(tmp_path / "redrawn.png")
    # A tile at another offset rounds a few of its samples the other way.
    assert np.count_nonzero(abs(repaired - pixels(app)).max(2) > 4) < 20
    assert np.count_nonzero(repaired != empty) > 10_000
    assert gl.glGetError() == 0


def test_nothing_is_drawn_while_nothing_changes(app, tmp_path):
    app.start(GO, {})
    app.stage.screenshot(tmp_path / "first.png")
    assert not app.stage.renderer.draw(app.stage._frame())


def test_a_waiting_key_goes_ahead_of_sharpening(app):
    app.start(GO, {})
    stage = app.stage
    stage.after_next_frame = None
    pygame.event.post(pygame.Event(pygame.KEYDOWN, key=pygame.K_x, scancode=0, mod=0))
    for _ in range(STRIPS + 3):
        stage.step([], 0)
    assert stage.renderer.is_refining
    pygame.event.clear()
    for _ in range(STRIPS + 1):
        stage.step([], 0)
    assert not stage.renderer.is_refining
