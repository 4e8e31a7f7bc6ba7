"""What a table's menu and panels hold."""

from functools import partial

import pygame
import pytest
from support.tables import DUEL, GoSitter, KhetSitter

from engine.app.games import GO, KHET
from engine.core.settings import PREFERENCES
from engine.go.board import BLACK
from engine.khet.pieces import Move
from engine.khet.state import FIRE
from engine.khet.table.move_list import MoveList
from engine.table.modes.review.mode import Review
from engine.table.modes.review.panels import Heading
from engine.table.phases import SWEEP
from engine.ui.sheet import Sheet


def panel(sitter, kind):
    return next(each for each in sitter.scene.panels() if isinstance(each, kind))


def test_the_menu_has_every_file_command_and_the_arrows_cross_its_columns(app):
    (sitter := GoSitter(app)).start()
    sitter.keys(pygame.K_ESCAPE)
    labels = {entry.button.label for entry in app.loop.front.panel().entries}
    assert labels >= {each.label for each in sitter.table.services.files()}
    sitter.keys(pygame.K_DOWN, pygame.K_RIGHT, pygame.K_DOWN)
    card = app.loop.front.panel()
    assert card.entries[card.focus].button.label == "Save as…"
    sitter.keys(pygame.K_ESCAPE)
    assert not app.loop.front


def test_a_handicap_stands_on_blacks_card_alone(app):
    (sitter := GoSitter(app)).start(handicap=3)
    cards = zip(sitter.board.sides.far_and_near, sitter.board.scoreboard().cards, strict=True)
    shown = [(side, f.value) for side, card in cards for f in card.facts if f.name == "Handicap"]
    assert shown == [(BLACK, "3")]


@pytest.mark.parametrize("powers", ["none", "both"])
def test_help_explains_the_powers_only_in_a_game_that_has_them(app, powers):
    (sitter := GoSitter(app)).start(powers=powers)
    sitter.keys(pygame.K_h)
    assert ("laser" in app.loop.front.text) == (powers == "both")


def test_a_review_names_both_ranks_and_cuts_a_long_name_first(app, monkeypatch):
    bots = "LPO[B 8][W 6.5]"
    (sitter := GoSitter(app)).open(f"(;SZ[9]PB[{'W' * 40}]{bots}LPV[2];B[ee];W[cc])")
    sitter.keys(pygame.K_v)
    heading = panel(sitter, Heading)
    assert {card.note for card in heading.cards} == {"1 kyu", "7 kyu"}
    written = []
    monkeypatch.setattr(Sheet, "write", lambda sheet, words, *_a, **_k: written.append(words))
    heading.lay_out(Sheet((800, 600)))
    assert any(words.endswith("… 1 kyu") for words in written)


def test_khets_last_move_is_listed_by_the_time_the_result_is_shown(app):
    (sitter := KhetSitter(app)).start(DUEL)
    sitter.drag(sitter.pixel("j4"), sitter.pixel("j5"))
    sitter.finish_show()
    sitter.keys(pygame.K_SPACE)
    while sitter.table.timeline.moment.phase is not SWEEP:
        sitter.table.timeline.advance(0.2)
    assert [each.label for each in panel(sitter, MoveList).moves] == ["j4j5"]


@pytest.mark.parametrize("text_size", [100, 150])
@pytest.mark.parametrize("game", [GO, KHET])
def test_no_panel_covers_a_face_in_the_smallest_window(app, game, text_size):
    app.settings.change(PREFERENCES, {"text_size": text_size})
    app.show_title()
    (sitter := GoSitter(app)).keys(pygame.K_0)
    terms = {"two_players": True, "clock": "10m", "powers": "both", "handicap": 2}
    app.sit(game, game.new_record(game.form.defaults() | terms))
    app.loop.after_next_frame, match = None, sitter.table.match
    if game is KHET:
        for move in ("d1d2", "e8e7", "d2d3", "e7d8", "f1f2", "g8g7", "f2f1", "d8e8"):
            match.play(Move.parse(move))
            match.play(FIRE)
    edit, set_up = lambda: sitter.mode.edit(), partial(app.tables.set_up, game, match)
    for go_on in (sitter.table.skip, sitter.mode.review, edit, set_up):
        go_on()
        areas = [app.loop.interface.lay_out(each)[0].area for each in sitter.scene.panels()]
        if isinstance(sitter.mode, Review):  # Its column grows with what the analysis finds.
            areas.append(areas[0].move_to(height=app.loop.size[1]))
        for x, y, radius in sitter.table.animals.faces(sitter.table.camera):
            face = pygame.Rect(x, y, 0, 0).inflate(1.4 * radius, 1.4 * radius)
            assert face.collidelist(areas) < 0, sitter.mode
