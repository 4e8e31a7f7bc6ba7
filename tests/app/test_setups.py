"""Khet's setups in New game: standard, one's own and random."""

import json
from random import Random

import pygame
import pytest
from support.tables import KhetSitter

from engine.app.games import KHET
from engine.khet import setups
from engine.khet.ai import random_setup
from engine.khet.pieces import Rules
from engine.khet.position import SETUP_NAMES, Position
from engine.khet.table import trays
from engine.khet.table.layout import HALF_SIZE
from engine.match.errors import IllegalMove
from engine.match.rewards import is_challenge
from tests.khet.boards import sparse, token

CTRL = pygame.KMOD_CTRL
MINE = setups.own_setup("Mine", sparse("khet2", e4="sEne", d3="sAw"))


@pytest.fixture
def khet(app, monkeypatch):
    monkeypatch.setattr(app.worker, "warm_up", lambda job: None)
    sitter = KhetSitter(app)
    sitter.start()
    return sitter


def shown(khet):
    return khet.loop.front.panel().aside.picture.position


def go_to_last_setup(khet):
    khet.keys(pygame.K_n, pygame.K_DOWN, *[pygame.K_RIGHT] * 10)


def keep_as(khet, name):
    khet.keys(pygame.K_k)
    khet.send(pygame.TEXTINPUT, text=name)
    khet.keys(pygame.K_RETURN)


def is_symmetric(position):
    pieces = position.pieces()
    return pieces == {setups.opposite(at): setups.twin(piece) for at, piece in pieces.items()}


def test_the_picture_is_of_the_game_that_starts(khet):
    khet.keys(pygame.K_n, pygame.K_LEFT, pygame.K_DOWN)
    assert "anubises" in khet.loop.front.panel().rows[0].line
    for name in SETUP_NAMES:
        assert shown(khet) == Position.start("khet2", name)
        khet.keys(pygame.K_RIGHT)
    khet.push("Start")
    assert khet.position.position == Position.start("khet2", "isis")
    assert is_challenge(khet.table.match.record)


def test_a_mirrored_setup_is_kept_played_and_removed(khet):
    khet.keys(pygame.K_n, mod=CTRL)
    khet.keys(pygame.K_DELETE, pygame.K_b)
    for key, square in (
        (pygame.K_1, "j3"),
        (pygame.K_1, "j3"),
        (pygame.K_9, "d4"),
        (pygame.K_7, "c2"),
    ):
        khet.keys(key)
        khet.click(khet.pixel(square, 0))
    made = khet.position.position
    assert [token(made, at) for at in ("a6", "g5", "h7", "f8")] == ["rPnw", "rEne", "rK", "."]
    assert is_symmetric(made)
    keep_as(khet, "<b>Fort {0}")
    khet.keys(pygame.K_BACKSPACE)
    go_to_last_setup(khet)
    assert khet.loop.front.panel().rows[1].caption == "<b>Fort {0}"
    assert "not rated" in khet.loop.front.note()
    khet.push("Start")
    assert khet.position.position == made
    khet.keys(pygame.K_n)
    khet.push("Remove…")
    khet.push("Remove")
    assert (khet.app.tables.setups.kept, shown(khet)) == ([], Position.start())
    assert khet.app.settings[KHET.form]["setup"] == "classic"


def test_a_name_that_is_taken_is_replaced_only_on_request(khet):
    khet.keys(pygame.K_n, mod=CTRL)
    keep_as(khet, "Mine")
    khet.keys(pygame.K_DELETE)
    for answer, count in ("Cancel", 24), ("Replace", 2):
        keep_as(khet, "Mine")
        khet.push(answer)
        (kept,) = khet.app.tables.setups.kept
        assert len(setups.start_of("basic", kept).pieces()) == count


@pytest.mark.parametrize(
    "damage", [{"position": ["sK"]}, {"name": 7}, {"name": ""}, {"rules": None}]
)
def test_a_damaged_setup_is_named_and_kept_aside_and_the_rest_are_offered(khet, damage):
    path = khet.app.settings._path.with_name("setups.json")
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(content := json.dumps({"setups": {"khet": [MINE, MINE | damage]}}))
    go_to_last_setup(khet)
    (aside,) = path.parent.glob("setups-damaged-*.json")
    assert aside.read_text() == content
    assert str(aside) in khet.loop.notices.unread[0]
    assert (shown(khet).rows(), khet.app.tables.setups.kept) == (MINE["position"], [MINE])


def test_ones_own_setup_suits_every_rule_set():
    assert [token(setups.start_of("basic", MINE), at) for at in ("d3", "j1")] == ["sO1", "."]
    cornered = setups.own_setup("", sparse(j1="sPsw"))
    assert token(setups.start_of("khet2", cornered), "j1") == "sXn"
    with pytest.raises(IllegalMove, match="corner"):
        setups.own_setup("", sparse(j1="sK", h2="."))


@pytest.mark.parametrize("rules", Rules)
def test_a_deal_gives_both_sides_the_same_full_box(rules):
    for seed in range(10):
        start = random_setup.random_layout(rules, Random(seed), with_eye=bool(seed % 2))
        assert is_symmetric(start)
        assert len(start.pieces()) == len(Position.start(rules).pieces())
        assert setups.has_eye(start) == bool(seed % 2)


def test_a_start_with_a_piece_for_the_taking_is_not_fair():
    assert not random_setup.is_fair(sparse(i5="sPsw", d5="rPsw", b4="rPne", g4="sPne"))


def test_a_random_setup_comes_from_the_worker_and_is_fair(khet):
    khet.keys(pygame.K_n)
    dialog = khet.loop.front
    khet.push("Random setup")
    search = khet.loop.front
    khet.wait_until(lambda: search.update() and not search.is_open)
    assert khet.loop.front is dialog
    start = shown(khet)
    khet.push("Start")
    assert khet.position.position == start
    assert not khet.position.is_usual_start
    assert random_setup.is_fair(start)


def test_a_setup_that_is_replaced_is_not_offered_again_as_the_last_one_used(khet):
    khet.app.settings.change(KHET.form, {"setup": MINE})
    khet.keys(pygame.K_n, mod=CTRL)
    keep_as(khet, "Mine")
    assert [khet.app.settings[KHET.form]["setup"]] == khet.app.tables.setups.kept != [MINE]


def test_the_editor_shows_both_trays_whole(khet):
    khet.keys(pygame.K_n, mod=CTRL)
    corners = [(HALF_SIZE[0] + trays.REACH, trays.BED, z) for z in (-1.2, 9)]
    assert khet.table.camera.pixels_of(corners)[:, 0].max() < khet.loop.size[0]
