import time
from contextlib import closing

import pygame
import pytest
from support.go import at
from support.tables import GoSitter

from engine.app.app import App
from engine.app.games import GO, KHET
from engine.app.ratings import PAUSE_SECONDS
from engine.go.actions import Play
from engine.go.board import WHITE
from engine.khet.pieces import Move
from engine.khet.state import FIRE
from engine.match.history import Entry
from engine.match.tree import Resign
from engine.ui.sheet import Sheet

ENTER, TWELVE_KYU = pygame.K_RETURN, 5.25
KHET_MOVES = "h2g2 c7c6 g2f2 c6c7 f2e2 c7b7 e2d2 b7b6 d2e2 b6b7"


@pytest.fixture
def sitter(app):
    """A 12 kyu at a table of 19x19."""
    app.ratings.claim(GO, TWELVE_KYU)
    app.start(GO, {"powers": "none"})
    app.loop.after_next_frame = None
    return GoSitter(app)


def terms(sitter):
    record = sitter.table.match.record
    found = GO.terms(record)
    return record.seats[record.far].level, found["color"], found["handicap"], found["komi"]


def finish(sitter, loser):
    for name in (column + row for column in "ABCDEF" for row in "37"):
        sitter.table.match.play(Play(at(name, sitter.position.setup.size)))
    sitter.table.match.concede(Resign(loser))
    sitter.finish_show()


def study(app):
    deadline = time.monotonic() + 200
    while app.ratings.is_studying(GO) or app.ratings.is_studying(KHET):
        assert time.monotonic() < deadline
        app.ratings.update(PAUSE_SECONDS)
        app.ratings.worker.wait(0.1)


@pytest.mark.parametrize(
    ("keys", "expected"),
    [
        ([], (TWELVE_KYU, "black", 0, 7.5)),
        ([pygame.K_8], (6.25, "black", 4, 0.5)),
        ([pygame.K_1, pygame.K_5], (4.5, "white", 3, 0.5)),
        ([pygame.K_PAGEUP], (6, "black", 3, 0.5)),
        ([pygame.K_PAGEDOWN, pygame.K_RIGHT], (TWELVE_KYU, "black", 0, 7.5)),
        ([pygame.K_END], (10, "black", 9, 0.5)),
        ([pygame.K_8, *[pygame.K_DOWN] * 5, pygame.K_RIGHT], (6.25, "black", 0, 7.5)),
    ],
)
def test_new_game_offers_an_even_opponent_and_evens_out_any_other(sitter, keys, expected):
    sitter.keys(pygame.K_n, *keys, ENTER)
    assert terms(sitter) == expected


def test_the_slider_follows_a_drag(sitter):
    sitter.keys(pygame.K_n)
    sheet = Sheet(sitter.loop.size)
    row = sitter.loop.front.panel().row_boxes(sheet)[2]
    sitter.press(pygame.Vector2(row.left + 12, row.bottom - 25) * sheet.scale)
    assert sitter.loop.front.values()["level"] == 1
    sitter.hover((790, 10), buttons=(1, 0, 0))
    sitter.release((790, 10))
    sitter.hover((10, 10), buttons=(1, 0, 0))
    assert sitter.loop.front.values()["level"] == 10


def test_a_head_start_from_the_dialog_is_repeated_until_a_flag_is_given(sitter):
    sitter.keys(pygame.K_n, pygame.K_1, pygame.K_5, ENTER)
    sitter.app.start(GO, {})
    assert terms(sitter) == (4.5, "white", 3, 0.5)
    sitter.app.start(GO, {"level": 5})
    assert terms(sitter) == (5, "black", 0, 7.5)
    sitter.app.start(GO, {"level": 8, "handicap": 2, "komi": 3.0})
    assert terms(sitter) == (8, "black", 2, 3)


def test_a_friend_gets_no_head_start_that_was_meant_for_the_bot(sitter):
    sitter.keys(pygame.K_n, pygame.K_8, pygame.K_UP, pygame.K_RIGHT, ENTER)
    assert terms(sitter) == (None, "black", 0, 7.5)


def test_with_the_offer_off_new_game_opens_on_the_terms_last_used(sitter):
    sitter.loop.toggle("adapts")
    sitter.keys(pygame.K_n, ENTER)
    assert terms(sitter) == (2, "black", 0, 7.5)


def test_a_handicap_game_counts_and_leads_to_an_even_one(sitter):
    sitter.keys(pygame.K_n, pygame.K_8, ENTER)
    finish(sitter, WHITE)
    level = sitter.app.ratings[GO].even_level
    assert level > TWELVE_KYU
    assert f"Your rating is {GO.scale.caption(level)}." in sitter.prompt()
    sitter.keys(pygame.K_f)
    assert terms(sitter) == (level, "black", 0, 7.5)


def test_someone_who_declines_the_lessons_gets_their_rank_and_no_lasers(app):
    app.pick(GO)
    (sitter := GoSitter(app)).push("No thanks")
    sitter.keys(pygame.K_1, pygame.K_2, ENTER)
    assert terms(sitter)[0] == app.ratings[GO].even_level == TWELVE_KYU
    assert sitter.position.setup.powers.mode == "none"
    assert sitter.board.scoreboard().cards[0].note == "12 kyu"


def test_escaping_the_questions_claims_no_rank_and_brings_no_lasers(app):
    app.pick(GO)
    (sitter := GoSitter(app)).keys(pygame.K_ESCAPE, pygame.K_ESCAPE)
    assert (app.ratings[GO].rating, sitter.position.setup.powers.mode) == (None, "none")


def test_in_khet_they_are_asked_their_experience(app):
    app.pick(KHET)
    (sitter := GoSitter(app)).push("No thanks")
    sitter.keys(pygame.K_RIGHT, ENTER)
    assert sitter.board.scoreboard().cards[0].note == "level 3½"


def test_a_review_in_the_middle_of_a_handicap_game_is_help_only_once_analysis_is_asked_for(sitter):
    sitter.start(two_players=False, handicap=2, color="black")
    sitter.table.match.play(Play(at("A1", 9)))
    sitter.keys(pygame.K_v)
    assert not sitter.table.match.record.is_assisted
    sitter.push("Analyse")
    assert sitter.table.match.record.is_assisted


def test_a_game_with_help_is_not_studied(sitter):
    sitter.table.match.advise("hint")
    finish(sitter, WHITE)
    assert not sitter.app.ratings.is_studying(GO)


@pytest.mark.usefixtures("display")
def test_games_left_unstudied_are_studied_after_the_next_start(tmp_path):
    with closing(App(tmp_path, (800, 600))) as app:
        for _ in range(2):
            app.start(GO, {"size": 9, "powers": "none"})
            finish(GoSitter(app), WHITE)
        app.start(KHET, {})
        for move in KHET_MOVES.split():
            for action in (Move.parse(move), FIRE):
                app.loop.scene.table.match.play(action)
        app.loop.scene.table.match.concede(Resign(1))
    with closing(App(tmp_path, (800, 600))) as app:
        app.show_title()
        study(app)
        assert app.ratings.worker.process is None
        for game, moves in ((GO, 6), (KHET, 5)):
            assert sum(count for count, _ in app.ratings[game].findings("losses")[0][1]) == moves
        app.open_rating(GO)
        assert app.loop.front.panel().report.figures[1].note == "From 2 recent games."


def test_a_study_that_fails_is_kept_for_the_next_start_and_troubles_nobody(sitter):
    finish(sitter, WHITE)
    ratings = sitter.app.ratings
    sitter.loop.step([], PAUSE_SECONDS)
    ratings.worker.process.kill()
    study(sitter.app)
    assert ratings[GO].entries[-1].unstudied
    assert "lost its thread" not in sitter.prompt()


@pytest.mark.parametrize(
    "entries",
    [
        [],
        [Entry(1)],
        [Entry(5, 1, is_helped=True)],
        [Entry(10, 1)] * 90,
        [Entry(level, 0, study={"losses": 1, "evidence": 2}) for level in GO.scale.steps],
    ],
    ids=["none", "claim", "unrated", "top", "damaged"],
)
def test_the_page_shows_any_history(app, entries):
    app.start(GO, {})
    for entry in entries:
        app.ratings[GO].add(entry)
    (sitter := GoSitter(app)).keys(pygame.K_ESCAPE)
    sitter.push("Your rating…")
    assert bool(sitter.loop.front.panel().report) == bool(entries)
    sitter.push("Khet")
    sitter.push("Set your strength…")
    sitter.keys(ENTER)
    assert sitter.loop.front.panel().report.figures[0].value == "Level 2"
