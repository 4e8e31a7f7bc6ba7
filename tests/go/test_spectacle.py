"""Blasts, captures and endings, as the Go table shows them."""

from dataclasses import replace

import numpy as np
import pygame
import pytest
from support.go import at, blast_due, diagram
from support.tables import GoSitter

from effects import explosion
from engine.go.actions import Count, Play
from engine.go.board import BLACK, WHITE
from engine.go.powers import Blast
from engine.go.table import furniture, highlights, stones
from engine.table.ending_card import NextSteps
from engine.ui.sheet import Button, Sheet

FIGHT = """
    . . . . . . . . .
    . . . . . . . . .
    . . . . . . . . .
    . . . . . . . . .
    . . . . X O . . .
    . . . . . O . . .
    . . . . . X . . .
    . . . . . . . . .
    . . . . . . . . .
"""
SIEGE = """
    O O O O X . . . O
    X X X . . . . . X
    . . . . . . . . .
    . . . . . . . . .
    . . . . . . . . .
    . . . . . . . . .
    . . . . . . . . .
    . . . . . . . . .
    . . . . . . . . .
"""
SETTLED = "\n".join([". O . X O . . . ."] + [". . . X O . . . ."] * 8)


@pytest.fixture
def sitter(app):
    return GoSitter(app)


def moments(sitter, action, step=0.02):
    sitter.table.match.play(action)
    while moment := sitter.table.timeline.moment:
        yield moment
        sitter.scene.update(step)


def moving_stones(sitter, color):
    moving = sitter.board.things()[1]
    return [item.matrix for item in moving if item.material is stones.material(color)]


def test_a_neighbour_leaves_with_the_shock_ring_and_rocks_to_rest(sitter):
    sitter.start(blast_due(FIGHT))
    spacing, tilts = sitter.board.layout.spacing, []
    for _ in moments(sitter, Blast(at("E5", 9))):
        if bang := sitter.board.impact():
            stone = moving_stones(sitter, WHITE)[0]  # From F5, on its way to G5.
            distance, ring = stone[0, 3] / spacing, explosion.ring_radius(bang.elapsed)
            assert (distance > 1 + 1e-9) == (ring > 1)
            assert distance <= max(ring, 1) + 1e-9
            assert bang.elapsed < 0.4 or distance == pytest.approx(2)
            tilts.append(stone[0, 1])
    assert (np.diff(np.sign(tilts)) != 0).sum() > 4
    assert tilts[-1] == pytest.approx(0)


@pytest.mark.parametrize("is_gentle", [False, True])
def test_reduced_flashing_has_no_shake_and_no_flash(sitter, is_gentle):
    sitter.start(blast_due(FIGHT))
    if is_gentle:
        sitter.loop.toggle("reduced_flashing")
    frames = [sitter.scene.frame() for _ in moments(sitter, Blast(at("E5", 9)), 0.09)]
    lights = {item.material.light for frame in frames for item in frame.moving} - {None}
    assert any(any(frame.shake) for frame in frames) != is_gentle
    assert any(not light.pixels[..., 3].any() for light in lights) != is_gentle  # It adds light.


@pytest.mark.drawn
def test_a_shake_jolts_the_picture_and_leaves_no_trace(sitter):
    sitter.start()

    def picture(frame):
        sitter.loop.renderer.draw_fully(frame)
        return pygame.surfarray.array3d(sitter.loop.window.capture())

    calm = picture(frame := sitter.scene.frame())
    assert (picture(replace(frame, shake=(3, 2)))[3:, 2:] == calm[:-3, :-2]).all()
    assert (picture(frame) == calm).all()


@pytest.mark.parametrize(("move", "count"), [("H9", 1), ("D8", 4)])
def test_captives_fly_to_their_places_in_the_lid_and_many_leave_with_a_bang(sitter, move, count):
    sitter.start(diagram(SIEGE))
    shown = [
        (sitter.board.impact(), moving_stones(sitter, WHITE))
        for _ in moments(sitter, Play(at(move, 9)), 0.01)
    ]
    places = np.array(furniture.lid_places(sitter.board.layout, is_near=True)[:count])
    assert np.array(shown[-1][1][::-1]) == pytest.approx(places, abs=0.35)
    assert any(bang for bang, _ in shown) == (count > 1)


def test_the_previewed_leap_covers_no_push(sitter):
    sitter.start(blast_due(FIGHT, BLACK))
    layout, camera = sitter.board.layout, sitter.table.camera
    blast = Blast(at("F4", 9), at("F3", 9))  # Its arc rises in front of F5, and of F6 beyond it.
    pushes = sitter.position.blast(blast).change.pushes
    pushed = camera.pixels_of(layout.stone_at(np.ravel(pushes)))

    def least_gap(avoided):
        beads = camera.pixels_of(highlights.leap_beads(layout, blast, avoided, camera))
        return np.linalg.norm(beads[:, None] - pushed, axis=2).min()

    radius = (sitter.pixel("G5") - sitter.pixel("F5"))[0] / 2
    assert least_gap(()) < radius < least_gap(pushes)


def test_territory_is_counted_out_before_the_sweep_brings_the_card(sitter):
    sitter.start(replace(diagram(SETTLED), stage="count", marked=frozenset()))
    names, counts = {}, []
    for moment in moments(sitter, Count(frozenset({at("B9", 9)})), 0.07):
        names[moment.phase.name] = bool(sitter.ending_card())
        counts.append([int(card.facts[0].value) for card in sitter.board.scoreboard().cards])
    assert list(names.items()) == [("capture", False), ("count", False), ("sweep", True)]
    assert (counts[0], counts[-1], counts) == ([0, 0], [36, 27], sorted(counts))
    assert [10, 10] in counts


def test_the_card_names_the_turning_point_and_reviews_it(sitter):
    sitter.start(powers="none")
    for name in ["E5", "C3", "G3", "C7", "A1", "G7"]:
        sitter.table.match.play(Play(at(name, 9)))
    sitter.finish_show()
    sitter.resign()
    sitter.wait_until(lambda: "Looking" not in sitter.prompt())
    assert "Turning point: Black's move 5 (A1)." in sitter.prompt()
    sitter.push("Turning point")
    assert sitter.table.match.tree.current.number == 4


def test_the_card_takes_the_apps_next_steps_and_keeps_off_the_board(sitter):
    sitter.start()
    sitter.play("E5")
    sitter.resign()
    taken, note = [], "A trophy takes a win with no hints, undos or recount. Your rating is 17 kyu."
    sitter.mode.next_steps = lambda: NextSteps(note, (Button("Go on", lambda: taken.append(1)),))
    sitter.push("Go on")
    assert taken
    sitter.ending_card().lay_out(sheet := Sheet(sitter.loop.size))
    near_edge = sitter.table.camera.pixels_of((0, 0, sitter.board.layout.half_width))
    assert sheet.area.top >= near_edge[1] - 2


def test_the_host_keeps_still_for_the_bark_and_then_watches_the_leap(sitter):
    sitter.start(blast_due(FIGHT, BLACK))
    poses = {}
    for moment in moments(sitter, Blast(at("F4", 9), at("F3", 9)), 0.05):
        poses.setdefault(moment.phase.name, set()).add(sitter.table.animals.host.actor.pose)
    assert len(poses["pause"]) == 1 < len(poses["pop"])


@pytest.mark.parametrize("phase", ["laser", "explosion", "push-away"])
def test_a_click_skips_the_rest_of_a_blast_and_plays_no_stone(sitter, phase):
    sitter.start(blast_due(FIGHT))
    next(each for each in moments(sitter, Blast(at("E5", 9)), 0.05) if each.phase.name == phase)
    after = sitter.position
    sitter.click(sitter.pixel("B2"))
    assert (sitter.table.timeline.moment, sitter.position) == (None, after)
    assert not any(sitter.scene.frame().shake)
