"""The journey in a window."""

from dataclasses import replace
from unittest import mock

import numpy as np
import pygame
import pytest
from support.go import at
from support.sitter import Sitter

from engine.app.exports import annotated_record
from engine.app.games import GO, KHET
from engine.app.journey.court_puzzles import solve
from engine.app.journey.journey import MET, REWARDED, round_quest, star_quest
from engine.app.journey.quests import star_game, table_of
from engine.core.settings import PREFERENCES, TEXT_SIZES
from engine.go.actions import Play
from engine.go.table.layout import BOWL_RADIUS
from engine.match.characters import HOST, HOSTS, NEIGHBOURS
from engine.match.tree import SIDES, Resign
from engine.planet import sphere
from engine.planet.view.scene import Walk
from engine.render.space import apply
from engine.table.modes.lesson import LessonMode
from engine.table.modes.review.graph import Graph, Readout
from engine.table.modes.review.play_from_here import offer_play_from_here

CLOVER, SAGE, DUNE = HOSTS["clover"], HOSTS["sage"], HOSTS["dune"]


class Visitor(Sitter):
    def wait(self, seconds):
        for _ in range(round(seconds * 5)):
            self.loop.after_next_frame = None
            self.scene.update(0.2)

    def go_to(self, table, distance=5):
        self.app.go_for_a_walk()
        dog, site = self.app.walk.walker, self.app.scenery.world.tables[table].off(180, distance)
        dog.place, dog.heading, dog.ahead = site.place, site.heading, site.heading
        self.wait(1)

    def sit_down(self, label):
        self.push(label)
        while isinstance(self.scene, Walk):
            self.wait(0.2)
        self.loop.after_next_frame = None

    def win(self):
        self.table.match.concede(Resign(self.table.match.record.far))
        self.finish_show()
        note = self.ending_card().next_steps.note
        self.push("Go on (F)")
        self.loop.after_next_frame = None
        return note


@pytest.fixture
def visitor(app):
    app.journey.note(HOST, MET)
    return Visitor(app)


def test_the_first_walk_says_why_and_points_to_the_first_neighbour_once(app):
    visitor = Visitor(app)
    app.go_for_a_walk()
    assert "lighthouse" in visitor.prompt()
    visitor.keys(*[pygame.K_RETURN] * 3)
    app.go_for_a_walk()
    assert ("lighthouse" in visitor.prompt(), "Find Clover" in visitor.prompt()) == (False, True)
    assert [goal.name for goal in app.walk.story.waypoints() if goal.is_next] == ["Clover"]


def test_the_opening_keeps_off_the_dogs_face_and_ends_by_itself_when_it_trots_away(app):
    visitor = Visitor(app)
    app.go_for_a_walk()
    visitor.send(pygame.KEYDOWN, key=pygame.K_s, scancode=pygame.KSCAN_S, mod=0)
    visitor.wait(2)
    visitor.keys(pygame.K_s)
    dog, camera = app.walk.walker, app.walk.frame().camera
    assert "lighthouse" in visitor.prompt()
    for height in (0, 0.8, 1.6):
        assert not app.loop.interface.covers(camera.pixels_of(dog.position + height * dog.place))
    visitor.wait(21)
    assert (app.walk.director.activity, app.journey.has(HOST, MET)) == (None, True)


def test_the_key_that_leaves_a_table_does_not_cut_the_opening_short(app):
    visitor = Visitor(app)
    app.start(GO, {"two_players": True, "size": 9})
    for _press_and_repeat in range(2):
        visitor.send(pygame.KEYDOWN, key=pygame.K_l, scancode=pygame.KSCAN_L, mod=0)
    visitor.wait(2)
    assert app.walk.director.activity.viewpoint


def test_the_openings_box_is_well_below_the_dogs_chin_even_in_large_text(app):
    visitor = Visitor(app)
    app.loop.settings.change(PREFERENCES, {"text_size": TEXT_SIZES[-1]})
    app.go_for_a_walk()
    visitor.keys(pygame.K_RETURN)
    visitor.wait(2)
    app.loop.step([], 0)
    x, y = app.walk.frame().camera.pixels_of(apply(app.walk.director.hop[0], (0, 5.6, 0.8)))
    assert not app.loop.interface.covers((x, y + 110))


@pytest.mark.parametrize("host", [HOST, CLOVER], ids=lambda host: host.key)
def test_in_a_talk_the_dog_sits_clear_of_the_bowl_and_the_host_looks_at_it(visitor, host):
    table = table_of(host)
    visitor.go_to(table)
    walk = visitor.app.walk
    walk.story.talk(table)
    visitor.wait(2)
    visitor.loop.step([], 0)
    frame, (perch, _height) = walk.outing.scenery.world.table_frame(table), walk.director.hop
    seat, avatar = apply(np.linalg.inv(frame), perch[:3, 3]), walk.outing.hosts.avatar(table)
    bowl = walk.outing.venues[table].scene().board.layout.bowl(is_near=False)
    assert abs(seat[0] - bowl[0]) > BOWL_RADIUS + 2
    for face in (apply(perch, (0, 5.6, 0.8)), walk.outing.hosts.face(table)):
        x, y = walk.frame().camera.pixels_of(face)
        assert 80 < x < visitor.loop.size[0] - 80
        assert not visitor.loop.interface.covers((x, y + 60))
    with mock.patch.object(avatar, "update", wraps=avatar.update) as update:
        visitor.wait(0.2)
    assert update.call_args.args[1].look_at[0] * seat[0] > 0


def test_a_dog_that_was_left_far_from_the_cat_stays_there_and_is_called_to(app):
    left_at = app.scenery.world.tables[0].off(180, 25)
    app.progress.remember(left_at, 0)
    app.go_for_a_walk()
    walk, visitor, heard = app.walk, Visitor(app), []
    while walk.director.activity:
        visitor.wait(1.6)
        app.loop.step([], 0)
        assert sphere.distance(walk.viewpoint.up, left_at.place) < 3
        assert not walk.director.hop
        for label in walk.frame().overlays:
            assert not app.loop.interface.covers((label.left + 9, label.top + 9))
        heard.append(visitor.prompt())
        visitor.keys(pygame.K_RETURN)
    assert ("lighthouse" in heard[0], "Start with Clover" in heard[-1]) == (True, True)
    assert app.journey.has(HOST, MET)


def test_a_bark_ends_the_opening_and_its_speakers_act(app):
    visitor = Visitor(app)
    app.go_for_a_walk()
    assert app.walk.outing.hosts.speaker == table_of(HOST)
    visitor.push("Bark (B)")
    assert (app.walk.director.activity, app.walk.outing.hosts.speaker) == (None, None)


def test_the_journal_and_the_shop_stand_beside_the_dog_and_then_the_opening_goes_on(app):
    visitor = Visitor(app)
    app.go_for_a_walk()
    opening, dog = app.walk.director.activity, app.walk.walker
    for label in ("Journal (Tab)", "Trophies", "Hats"):
        visitor.push(label)
        visitor.wait(2)
        app.loop.step([], 0)
        for height in (0, 1, 2):
            x, y = app.walk.frame().camera.pixels_of(dog.position + height * dog.place)
            assert (x > 60, app.loop.interface.covers((x + 60, y))) == (True, False)
    visitor.keys(pygame.K_ESCAPE, pygame.K_ESCAPE)
    assert app.walk.director.activity is opening


def test_the_mirrors_puzzles_are_made_a_try_at_a_time_on_the_way_there(visitor):
    visitor.app.journey.note(DUNE, MET)
    visitor.app.go_for_a_walk()
    dog, court = visitor.app.walk.walker, visitor.app.scenery.world.marks["court"]
    dog.place, story = court.off(180, 40).place, visitor.app.walk.story
    with mock.patch("engine.app.journey.court_puzzles.solve", wraps=solve) as solver:
        while not story.update(0):
            assert solver.call_count == 1
            solver.reset_mock()
        for number in (1, 2, 3):
            story.mirrors.start_over()
            visitor.app.journey.note(DUNE, round_quest(number))
        assert not solver.called


def test_an_unrated_player_is_asked_once_and_can_claim_a_rank_or_take_lessons(visitor):
    app = visitor.app
    for deed in (MET, *map(round_quest, (1, 2, 3))):
        app.journey.note(SAGE, deed)

    def choose(game):
        visitor.go_to(table_of(SAGE))
        visitor.keys(pygame.K_e)
        visitor.push(game)

    choose("Go, 9 x 9")
    visitor.push("Yes, I have")
    visitor.push("10 kyu")
    choose("Go, 9 x 9")
    visitor.keys(pygame.K_RETURN)
    visitor.wait(2)
    record = visitor.table.match.record
    assert GO.scale.title(record.seats[record.far].level) == "10 kyu"
    choose("Khet")
    visitor.push("No, teach me")
    assert isinstance(visitor.mode, LessonMode)


def test_a_game_from_another_players_journey_promises_nothing(visitor):
    app = visitor.app
    record = replace(star_game(CLOVER, KHET, app.ratings[KHET], 3, {}), quest="round 3")
    app.sit(KHET, record)
    visitor.table.match.concede(Resign(record.far))
    visitor.finish_show()
    assert not visitor.ending_card().next_steps.note
    visitor.ending_card().next_steps.buttons[-1].action()
    assert visitor.position.setup.capture_goal == 1


def test_a_label_sits_on_a_neighbour_who_is_in_sight(visitor):
    visitor.go_to(table_of(CLOVER), distance=9)
    walk = visitor.app.walk
    walk.walker.look_round(0.25)
    walk.update(0.2)
    frame = walk.frame()
    x, y = frame.camera.pixels_of(walk.outing.hosts.face(table_of(CLOVER)))
    label = frame.overlays[0]
    height, width = label.picture.pixels.shape[:2]
    assert label.left < x < label.left + width
    assert 0 < y - (label.top + height) < 70


def test_a_challenge_waits_at_its_own_table_and_leads_to_a_lens(visitor):
    app = visitor.app
    visitor.go_to(table_of(CLOVER))
    visitor.keys(*[pygame.K_e] * 3)
    visitor.sit_down("Play Capture Go")
    visitor.table.match.play(Play(at("D4", 7)))
    app.matches.clear()  # As after a restart.
    app.tables.play(GO)
    assert (visitor.table.animals.character, visitor.position.setup.size) == (HOST, 19)
    visitor.go_to(table_of(CLOVER))
    visitor.keys(pygame.K_e)
    visitor.sit_down("Carry on")
    assert (visitor.table.animals.character, visitor.position.last_move) == (CLOVER, at("D4", 7))
    for goal in (1, 2, 3):
        assert visitor.position.setup.capture_goal == goal
        visitor.win()
    visitor.keys(pygame.K_e)
    visitor.push("Khet")
    visitor.push("No, go gently")
    visitor.sit_down("2 stars: level 1¾")
    assert visitor.win() == "You have won the lens, and 2 stars!"
    assert (app.journey.lenses, app.journey.stars) == ([CLOVER], 2)

    app.tables.play(GO)
    visitor.keys(pygame.K_n, pygame.K_DOWN, pygame.K_RIGHT, pygame.K_RETURN)
    assert (visitor.table.animals.character, visitor.table.match.record.quest) == (CLOVER, "")


def test_a_neighbours_powers_and_games_bear_its_own_name(visitor):
    app = visitor.app
    app.journey.note(CLOVER, REWARDED)
    app.start(GO, {"animal": CLOVER.key, "size": 9})
    visitor.keys(pygame.K_n)
    powers = next(row for row in app.loop.front.options if row.name == "powers")
    assert powers.caption("cat") == "Clover only"
    visitor.keys(pygame.K_ESCAPE)
    offer_play_from_here(visitor.table, visitor.board.sides, SIDES)
    assert "against Clover" in app.loop.front.text
    visitor.push("Start")
    assert visitor.table.animals.character is CLOVER


def test_the_review_of_capture_go_counts_captures_and_gives_no_chance_of_winning(visitor):
    visitor.app.quest_games.play_round(CLOVER, GO)
    match = visitor.table.match
    for name in ("B1", "A1", "G7", "G1"):
        match.play(Play(at(name, 7)))
    visitor.resign()
    visitor.finish_show()
    visitor.mode.review()
    visitor.wait_until(lambda: visitor.mode.analyst.analysis.progress == 1)
    panels = {type(panel): panel for panel in visitor.scene.panels()}
    readout = panels[Readout]
    assert (readout.lead, readout.win_rate, panels[Graph].has_win_rates) == ("Even", "", False)
    assert [turn.loss for turn in visitor.mode.analyst.listed] == [1]
    assert b"chance" not in annotated_record(GO, match.record)


def test_each_solved_riddle_leads_to_another_at_the_same_table(visitor):
    visitor.app.journey.note(SAGE, MET)
    visitor.app.quest_games.play_round(SAGE, GO)
    riddles = set()
    for number in (1, 2, 3):
        assert visitor.table.animals.character is SAGE
        assert visitor.mode.heading()[1] == f"{number} of 3"
        visitor.loop.step([], 0)
        labels = {button.label for button, _area in visitor.loop.interface.buttons()}
        assert labels & {"Leave", "Back to the walk"} == {"Back to the walk"}
        riddles.add(visitor.mode.puzzle.id)
        visitor.mode.exits.tick()
        visitor.mode.exits.onward[0].action()
    assert (len(riddles), "Three of three" in visitor.prompt()) == (3, True)


def test_the_mirrors_start_over_and_three_locks_lead_back_to_their_keeper(visitor):
    visitor.go_to(table_of(DUNE))
    visitor.keys(*[pygame.K_e] * 4)
    game, physics = visitor.scene.director.activity, visitor.scene.story.mirrors.physics
    start = physics.court
    game.take(solve(start)[0])
    assert physics.court != start
    halfway = physics.court
    visitor.go_to(table_of(DUNE))
    visitor.keys(pygame.K_e, pygame.K_e)
    assert physics.court == halfway
    game = visitor.scene.director.activity
    visitor.keys(pygame.K_r)
    assert (physics.court, physics.dog.heading @ physics.ahead > 0.99) == (start, True)
    for _lock in range(3):
        for step in solve(physics.court):
            game.take(step)
        visitor.wait(3)
    assert "A lens!" in visitor.prompt()


def test_four_lenses_bring_a_night_match_and_its_winner_sees_the_lamp_lit(visitor):
    app = visitor.app
    for each in NEIGHBOURS:
        for deed in (round_quest(1), star_quest(1), REWARDED):
            app.journey.note(each, deed)
    visitor.go_to(0)
    assert [goal.name for goal in app.walk.story.waypoints() if goal.is_next] == [HOST.name]
    visitor.keys(*[pygame.K_e] * 3)
    assert "blast" in visitor.prompt()
    visitor.push("Go, 9 x 9")
    visitor.push("No, go gently")
    visitor.sit_down("1 star: beginner 1")
    assert app.scenery.lighting.darkness == 1
    visitor.win()
    visitor.keys(pygame.K_e)
    assert (app.journey.is_lighthouse_lit, app.scenery.is_lighthouse_lit) == (False, False)
    for _moment in range(8):
        visitor.wait(2)
        assert app.walk.frame().moving
    assert (app.scenery.is_lighthouse_lit, app.journey.is_lighthouse_lit) == (True, True)
    assert CLOVER.story["ending"] in visitor.prompt()
    visitor.keys(pygame.K_ESCAPE)
    assert ("you have 5 stars" in visitor.prompt(), app.walk.director.is_gliding) == (True, False)
    visitor.keys(pygame.K_RETURN)
    assert sphere.distance(app.walk.walker.place, app.scenery.world.tables[0].place) < 6
    assert (app.walk.director.activity, app.loop.front) == (None, None)
