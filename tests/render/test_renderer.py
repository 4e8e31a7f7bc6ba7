from dataclasses import replace

import numpy as np
import pygame
import pytest
from support.go import at

from engine.app.games import GO
from engine.go.actions import Play
from engine.go.powers import Blast
from engine.planet.view import models
from engine.render import gl
from engine.render.buffers import Buffers
from engine.render.camera import Camera
from engine.render.copies import Copies
from engine.render.mesh import Item, Material
from engine.render.renderer import STRIPS
from engine.table.platform import boards
from tools.benchmark.inside import crowded_table

pytestmark = pytest.mark.drawn


def pixels(app):
    return pygame.surfarray.array3d(app.loop.window.capture()).astype(int)


def test_repairing_only_what_changed_gives_the_picture_of_a_full_redraw(app, tmp_path):
    loop = app.loop
    app.start(GO, {"size": 9, "two_players": True, "powers": "cat"})
    loop.after_next_frame, table = None, loop.scene.table
    loop.screenshot(tmp_path / "empty.png")
    empty = pixels(app)
    for name in ["E5", "E4", "D4", "F5", "C3", "G7", "C7", "G3", "D6", "E6"]:
        table.match.play(Play(at(name, 9)))
        loop.step([], 0.1)
    table.match.play(Blast(at("E5", 9)))
    while table.timeline.moment.phase.name != "explosion":
        loop.step([], 0.15)
    loop.screenshot(tmp_path / "repaired.png")
    repaired = pixels(app)
    loop.renderer._camera = None
    loop.screenshot(tmp_path / "redrawn.png")
    # A tile at another offset rounds a few of its samples the other way.
    assert np.count_nonzero(abs(repaired - pixels(app)).max(2) > 4) < 20
    assert np.count_nonzero(repaired != empty) > 10_000
    assert gl.glGetError() == 0


def test_nothing_is_drawn_while_nothing_changes(app, tmp_path):
    app.start(GO, {})
    app.loop.screenshot(tmp_path / "first.png")
    assert not app.loop.renderer.draw(app.loop._frame())


def test_while_a_view_sharpens_its_draft_follows_the_game_and_the_panels(app):
    loop = app.loop
    app.start(GO, {"size": 9, "two_players": True})
    loop.after_next_frame, table = None, loop.scene.table
    for _ in range(3):
        loop.renderer.draw(loop._frame())
    before = pixels(app)
    table.match.play(Play(at("E5", 9)))
    table.skip()
    loop.toast("Purr")
    loop.renderer.draw(frame := loop._frame())
    repaired = pixels(app)
    loop.renderer._camera = None
    loop.renderer.draw(frame)
    assert np.count_nonzero(abs(repaired - pixels(app)).max(2) > 4) < 20
    assert np.count_nonzero(repaired != before) > 1000


def test_a_jump_across_a_game_is_drafted_first_and_ends_as_sharp(app, tmp_path):
    loop = app.loop
    crowded_table(app)
    loop.after_next_frame = None
    loop.screenshot(tmp_path / "crowded.png")
    crowded, frame = pixels(app), loop._frame()
    light = [item for item in frame.still if len(item.mesh.triangles) < 1000]
    for shown in (replace(frame, still=light), frame):
        assert loop.renderer.draw(shown)
        assert loop.renderer.is_refining
        loop.renderer.draw_fully(shown)
    assert np.count_nonzero(abs(crowded - pixels(app)).max(2) > 4) < 20


def test_a_waiting_key_goes_ahead_of_sharpening(app):
    app.start(GO, {})
    loop = app.loop
    loop.after_next_frame = None
    pygame.event.post(pygame.Event(pygame.KEYDOWN, key=pygame.K_x, scancode=0, mod=0))
    for _ in range(STRIPS + 3):
        loop.step([], 0)
    assert loop.renderer.is_refining
    pygame.event.clear()
    for _ in range(STRIPS + 1):
        loop.step([], 0)
    assert not loop.renderer.is_refining


def test_a_driver_without_vertex_arrays_draws_the_same(app, monkeypatch):
    items, camera = [Item(models.ball(), Material())], Camera((64, 64), (0, 0, 0), 5)
    usual = app.loop.renderer.snapshot(items, camera)
    gl.glBindVertexArray(0)
    monkeypatch.setattr(gl, "text", lambda setting: "")
    monkeypatch.setattr(app.loop.renderer._painter, "_buffers", Buffers())
    assert usual.any()
    assert (app.loop.renderer.snapshot(items, camera) == usual).all()
    assert gl.glGetError() == 0


def test_a_copy_outlives_one_scene_that_does_not_use_it_and_is_sent_again_when_wanted():
    mesh, sent = models.ball(), []
    copies = Copies(lambda each: sent.append(each) or len(sent))
    for scenes, name in ((0, 1), (1, 1), (2, 2)):
        for _ in range(scenes):
            copies.change_scene()
        assert copies.take_up(mesh) == name
    assert copies.unused == [1]


def test_a_picture_is_the_same_after_its_copies_have_been_dropped(app):
    renderer, view = app.loop.renderer, (boards(), Camera((64, 64), (0, 0, 0), 40, pitch=60))
    before = renderer.snapshot(*view)
    renderer.change_scene()
    renderer.settle()
    assert before.any()
    assert (renderer.snapshot(*view) == before).all()
    assert gl.glGetError() == 0
