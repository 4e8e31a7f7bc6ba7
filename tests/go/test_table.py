from dataclasses import replace

import numpy as np
import pygame
import pytest
from support.go import at, blast_due, diagram, shown
from support.tables import GoSitter

from engine.app.games import GO
from engine.core.worker import never_stop
from engine.go.actions import Play
from engine.go.ai.player import decide
from engine.go.board import BLACK, PASS, WHITE, row_and_column
from engine.go.powers import DECLINE, Blast
from engine.go.scoring import NoPoint
from engine.go.table.blasts import TOUCH_SECONDS
from engine.go.table.legend import Legend
from engine.table.avatar import Direction, Reach

FIGHT = """
    . . . . . . . . .
    . . . . . . . . .
    . . . . . . . . .
    . . . X . . . . .
    . . . . X O . . .
    . . . . O . . . .
    . . . . . . . . .
    . . . . . . . . .
    . . . . . . . . .
"""


@pytest.fixture
def sitter(app):
    return GoSitter(app)


def test_a_click_places_a_stone_and_one_off_the_board_does_nothing(sitter):
    sitter.start()
    sitter.click((700, 300))
    assert not sitter.table.match.tree.actions()
    sitter.play("C7")
    assert shown(sitter.position)[2] == "..X......"


def test_a_click_lands_on_its_point_on_a_dense_screen(sitter, monkeypatch):
    monkeypatch.setattr(type(sitter.loop.window), "density", 2.0)
    sitter.start()
    sitter.play("A9 J1")
    assert (shown(sitter.position)[0], shown(sitter.position)[8]) == ("X........", "........O")


def test_an_illegal_move_says_why(sitter):
    sitter.start()
    sitter.play("C7")
    sitter.click(sitter.pixel("C7"))
    assert "already a stone" in sitter.prompt()


def test_a_drag_orbits_and_plays_nothing(sitter):
    sitter.start()
    x, y = sitter.pixel("E5")
    sitter.press((x, y))
    sitter.hover((x + 80, y), buttons=(1, 0, 0))
    sitter.release((x + 80, y))
    sitter.finish_show()
    assert sitter.table.camera.yaw < -10
    assert not sitter.table.match.tree.actions()


def test_arrows_move_the_cursor_as_the_player_sees_the_board(sitter):
    sitter.start()
    for _ in range(4):
        sitter.table.orbit.turn(90, 0)
        for _ in range(20):
            sitter.scene.update(0.1)
        sitter.board.selection.cursor = at("E5", 9)
        sitter.keys(pygame.K_UP)
        x, y = sitter.table.camera.pixels_of(sitter.board.layout.at(sitter.board.selection.cursor))
        assert x == pytest.approx(sitter.pixel("E5")[0], abs=5)
        assert y < sitter.pixel("E5")[1]


def test_a_click_skips_an_animation_and_plays_no_stone(sitter):
    sitter.start(blast_due(FIGHT))
    sitter.click(sitter.pixel("E5"))
    assert sitter.table.timeline.moment.phase.name == "pause"
    sitter.click(sitter.pixel("A1"))
    assert sitter.table.timeline.moment is None
    assert sitter.table.match.tree.actions() == [Blast(at("E5", 9))]


def test_a_pop_is_previewed_and_can_be_cancelled_or_declined(sitter):
    sitter.start(blast_due(FIGHT, BLACK))
    assert sitter.board.selection.choices() == [at("D6", 9), at("E5", 9)]
    sitter.play("D6")
    sitter.hover(sitter.pixel("F5"))
    assert sitter.board.selection.preview()[1].change.pushes == (
        (at("E5", 9), at("D5", 9)),
        (at("E4", 9), at("D3", 9)),
    )
    sitter.keys(pygame.K_ESCAPE)
    assert "Pick one of your lit stones" in sitter.prompt()
    sitter.push("Decline (D)")
    assert (sitter.position.turn, shown(sitter.position)) == (WHITE, shown(blast_due(FIGHT)))


@pytest.mark.parametrize("frame", [1 / 5, 1 / 60, 1 / 240, 10])
def test_the_cats_turn_is_shown_alike_at_any_frame_rate(sitter, frame, monkeypatch):
    start = replace(blast_due(FIGHT), stage="move", turns_taken={BLACK: 5, WHITE: 4})
    heard, began, now = [], {}, 0.0
    monkeypatch.setattr("engine.match.players.Bot.poll", lambda bot: None)  # The test moves for it.
    monkeypatch.setattr(sitter.loop.speaker, "play", heard.append)
    sitter.start(start, two_players=False)
    table = sitter.table
    monkeypatch.setattr(table.services.random, "random", lambda: 0.5)
    monkeypatch.setattr(table.timeline, "on_begin", lambda moment: note(moment))

    def note(moment):
        began[moment.phase.name] = now - moment.elapsed
        table.animals.cue(moment.phase)

    table.match.play(Play(at("A1", 9)))
    table.match.play(Blast(at("E5", 9)))
    while table.timeline.moment:
        now += frame
        sitter.scene.update(frame)
        sitter.scene.frame()
    assert list(began.items()) == [
        (name, pytest.approx(seconds))
        for name, seconds in [
            ("think", 0.0),
            ("fetch", 0.25),
            ("place", 0.57),
            ("settle", 1.12),
            ("pause", 1.22),
            ("laser", 2.22),
            ("swell", 2.82),
            ("explosion", 3.22),
            ("push-away", 3.22 + TOUCH_SECONDS),
        ]
    ]
    assert [name for name in heard if name != "meow"] == [
        "stone",
        "charge",
        "laser",
        "explosion",
        "slide",
    ]
    assert shown(table.shown.position)[2:7] == [
        "..X......",
        ".........",
        "......O..",
        ".........",
        "....O....",
    ]


def test_the_paw_sets_the_stone_on_its_point(sitter):
    sitter.start(two_players=False)
    for name in ["A1", "J1", "A9", "J9", "E5"]:
        place = sitter.board.layout.stone_at(at(name, 9))
        sitter.table.animals.host.update(0.1, Direction(reach=Reach(None, place, 1.0)))
        assert sitter.table.animals.host.held_piece == pytest.approx(place)


def test_undo_takes_back_the_cats_reply_too_and_redo_restores_both(sitter):
    sitter.start(two_players=False)
    sitter.play("E5")
    sitter.let_cat_play()
    replied = sitter.position
    sitter.push("Undo")
    assert not sitter.table.match.tree.actions()
    sitter.push("Redo")
    assert sitter.position is replied


def test_a_dead_thinking_process_gets_a_message_and_a_way_on(sitter):
    sitter.start(two_players=False)
    sitter.play("E5")
    sitter.app.worker.process.kill()
    sitter.wait_until(lambda: "lost its thread" in sitter.prompt())
    sitter.push("Try again (A)")
    sitter.let_cat_play()
    assert len(sitter.table.match.tree.actions()) == 2


def test_dead_stones_can_be_corrected_and_play_resumed(sitter):
    sitter.start(powers="none", komi=0.5)
    sitter.play("E5 A1")
    sitter.keys(pygame.K_p, pygame.K_p)
    sitter.wait_until(lambda: "Click stones" in sitter.prompt())
    sitter.keys(pygame.K_b, pygame.K_p, pygame.K_p)
    assert sitter.position.stage == "count"
    sitter.wait_until(lambda: "Click stones" in sitter.prompt())
    for name, should_die in (("A1", True), ("E5", False)):
        if (at(name, 9) in sitter.board.selection.dead) != should_die:
            sitter.play(name)
    sitter.play("E5")
    sitter.app.matches.clear()  # As after a restart.
    sitter.app.tables.resume()
    assert sitter.board.selection.dead == {at("A1", 9), at("E5", 9)}
    sitter.push("Undo")
    sitter.wait_until(lambda: "Click stones" in sitter.prompt())
    sitter.push("Accept (A)")
    sitter.finish_show()
    assert "Black wins by 80.5" in sitter.prompt()


def test_the_count_says_why_points_do_not_count_as_stones_are_marked(sitter):
    def reasons():
        return [panel.reasons for panel in sitter.scene.panels() if isinstance(panel, Legend)]

    wall = diagram("\n".join(["...XO...."] * 7 + ["..XXOOO..", "..X.XO..."]), rules="japanese")
    sitter.start(replace(wall, stage="count", marked=frozenset()))
    assert reasons() == [(NoPoint.FALSE_EYE,)]
    sitter.play("E1")
    assert reasons() == [(NoPoint.NEUTRAL,)]
    sitter.push("Back to play (B)")
    assert reasons() == []


@pytest.mark.parametrize(
    ("komi", "clicks", "is_trophy"), [(7.5, "E5 E5", True), (12.5, "F5", False)]
)
def test_a_win_earns_its_trophy_unless_the_cats_count_had_it_lost(sitter, komi, clicks, is_trophy):
    sitter.start(two_players=False, powers="none", komi=komi)
    for name in [column + row for row in "123456789" for column in "EF"] + ["pass", "pass"]:
        sitter.table.match.play(Play(at(name, 9)))
    sitter.finish_show()
    sitter.wait_until(lambda: "Click stones" in sitter.prompt())
    sitter.play(clicks)
    sitter.app.matches.clear()  # As after a restart.
    sitter.app.tables.resume()
    sitter.wait_until(lambda: "Click stones" in sitter.prompt())
    sitter.push("Accept (A)")
    sitter.finish_show()
    assert "You win" in sitter.prompt()
    assert ("A trophy is yours" in sitter.prompt()) == is_trophy


def test_an_old_count_shows_what_was_agreed_beyond_todays(sitter):
    sitter.open("(;SZ[9]KM[0]RE[B+70]LPV[1];B[ee];W[];B[];LPD[])")
    assert "As agreed" in str(sitter.board.scoreboard())


def test_a_name_of_no_width_or_of_any_length_is_shown(sitter):
    sitter.app.sit(GO, GO.read(f"(;PB[\u200b]PW[{'W' * 9999}]RE[W+R])".encode()))
    sitter.loop.step([], 0)
    assert f"{'W' * 17}… wins by resignation." in sitter.prompt()


def test_a_whole_game_against_the_cat_by_keyboard(sitter):
    sitter.start(two_players=False)
    hand, tree = sitter.board.selection, sitter.table.match.tree
    sitter.keys(pygame.K_UP)
    while sitter.position.is_playing:
        before = tree.actions()
        action = decide(tree.root.position, before, 5, 0, stop=never_stop()).action
        if action in (DECLINE, Play(PASS)):
            sitter.keys(pygame.K_d if action == DECLINE else pygame.K_p)
        points = (action.source, action.target) if isinstance(action, Blast) else [action.point]
        for point in filter(None, points):
            while (gap := np.subtract(row_and_column(point), row_and_column(hand.cursor))).any():
                ways = (pygame.K_UP, pygame.K_DOWN) if gap[0] else (pygame.K_LEFT, pygame.K_RIGHT)
                sitter.keys(ways[int((gap[0] or gap[1]) > 0)])
            sitter.keys(pygame.K_RETURN)
        assert tree.actions()[len(before)] == action
        sitter.let_cat_play()
    sitter.wait_until(lambda: hand.dead is not None)
    sitter.keys(pygame.K_a)
    assert sitter.position.result[:2] in ("B+", "W+")


def test_a_held_key_passes_only_once(sitter):
    sitter.start()
    for _ in range(3):
        sitter.send(pygame.KEYDOWN, key=pygame.K_p, scancode=0, mod=0)
    assert sitter.position.passes == 1


def test_resigning_asks_first_and_a_rematch_keeps_the_terms(sitter):
    sitter.start(handicap=3)
    sitter.push("Resign")
    sitter.push("Play on")
    assert sitter.position.is_playing
    sitter.keys(pygame.K_r, pygame.K_RETURN)
    assert sitter.position.result == "B+R"
    sitter.push("Play again (G)")
    assert (sitter.position.is_playing, sitter.position.setup.handicap) == (True, 3)


def test_the_cat_dozes_after_two_minutes_and_wakes_at_a_touch(sitter):
    sitter.start()
    for _ in range(260):
        rest = sitter.scene.update(0.5)
    assert (sitter.table.animals.host.actor.pose.left_lid, rest > 1) == (1, True)
    sitter.hover((400, 300))
    for _ in range(8):
        sitter.scene.update(0.25)
    assert sitter.table.animals.host.actor.pose.left_lid == 0


def test_the_cat_fires_with_its_eyes_open_whatever_it_was_doing(sitter):
    sitter.start()
    seat = sitter.table.animals.host
    seat.actor.perform("happy")
    for _ in range(40):
        seat.update(1 / 60, Direction(is_aiming=True))
    assert seat.actor.pose.left_lid < 0.5
