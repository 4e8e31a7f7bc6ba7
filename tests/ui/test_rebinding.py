import json

import pygame
import pytest
from support.tables import GoSitter

from engine.core.disk import Disk
from engine.core.settings import PREFERENCES, Settings
from engine.input.bindings import controls, is_repeating, player
from engine.input.commands import SECTIONS, AtGo, InGame, OnWalk
from engine.input.rebinding import KEYS, slots, slots_in
from engine.ui.key_settings import KeySettings


@pytest.fixture
def go(app):
    sitter = GoSitter(app)
    sitter.start()
    yield sitter
    player.rebound = {}


def ask(go, name):
    """Go through the pages to the question of a slot's new key."""
    slot = slots()[name]
    section = next(each for each in SECTIONS if slot in slots_in(each))
    KeySettings(go.loop).open()
    go.push(section)
    go.keys(*[pygame.K_DOWN] * slots_in(section).index(slot), pygame.K_RETURN)


def leave(go):
    while go.loop.front:
        go.keys(pygame.K_ESCAPE)


def test_a_new_key_works_is_shown_is_kept_and_can_be_reset(go, tmp_path):
    ask(go, "AtGo.P")
    go.keys(pygame.K_LCTRL, pygame.K_F5, mod=pygame.KMOD_LCTRL)
    leave(go)
    go.keys(pygame.K_p)
    assert not go.table.match.tree.root.children
    go.keys(pygame.K_F5, mod=pygame.KMOD_LCTRL)
    assert go.table.match.tree.root.children
    assert ("Ctrl + F5", "Pass") in controls(AtGo)
    kept = Settings(tmp_path / "settings.json", [KEYS], go.loop.disk)
    assert kept[KEYS]["rebound"] == {"AtGo.P": "Ctrl + F5"}
    KeySettings(go.loop).open()
    go.push("Reset all keys")
    go.push("Reset")
    assert AtGo.PASS.cap == "P"
    assert go.app.settings[KEYS]["rebound"] == {}


@pytest.mark.parametrize(
    ("answer", "caps"),
    [("Swap keys", ("Y", "I")), ("Take it", ("Y", "No key")), ("Cancel", ("I", "Y"))],
)
def test_a_clash_is_the_players_to_settle(go, answer, caps):
    ask(go, "InGame.I")
    go.keys(pygame.K_y)
    assert "Redo" in go.loop.front.text
    go.push(answer)
    assert (InGame.HINT.cap, InGame.REDO.cap) == caps
    assert is_repeating(pygame.K_i) == (answer == "Swap keys")


def test_a_key_that_dialogs_need_is_refused_and_the_question_mutes_nothing(go):
    ask(go, "Anywhere.M")
    go.keys(pygame.K_CAPSLOCK)
    assert "cannot be used" in go.loop.front.text
    go.keys(pygame.K_RETURN)
    assert [each.label for each in go.loop.front.buttons] == ["Cancel"]
    ask(go, "Anywhere.M")
    go.keys(pygame.K_m)
    assert not (player.rebound)
    assert not (go.app.settings[PREFERENCES]["mute"])


def test_walking_keys_go_by_place_until_they_are_rebound(go):
    z_on_azerty = {"key": pygame.K_z, "scancode": pygame.KSCAN_W, "mod": 0}
    ask(go, "OnWalk.B")
    go.send(pygame.KEYDOWN, **z_on_azerty)
    assert "Trot" in go.loop.front.text
    ask(go, "OnWalk.W")
    go.keys(pygame.K_o)
    assert OnWalk.TROT.cap == "O A S D"
    assert OnWalk.TROT.held({pygame.K_o: pygame.KSCAN_O}) == {((0, -1),)}
    assert not OnWalk.TROT.held({pygame.K_z: pygame.KSCAN_W})


@pytest.mark.parametrize(
    "rebound",
    [[], {"AtGo.P": 5}, {"AtGo.P": "Alt + İİ"}, {"AtGo.P": "U"}, {"Anywhere.Esc": "F2"}],
)
def test_damaged_bindings_are_reset_and_the_other_settings_stay(tmp_path, rebound):
    path, told = tmp_path / "settings.json", []
    path.write_text(json.dumps({"preferences": {"volume": 20}, "keys": {"rebound": rebound}}))
    settings = Settings(path, [PREFERENCES, KEYS], Disk(told.append, told.remove))
    assert settings[KEYS]["rebound"] == {}
    assert settings[PREFERENCES]["volume"] == 20
    assert "damaged" in told[0]
