import json
from pathlib import Path
from unittest.mock import Mock

import pytest

from engine.core.disk import Disk
from engine.core.options import Form, name_list
from engine.core.settings import PREFERENCES, Settings
from engine.go.setup import FORM


def load(folder, notices=None):
    notices = [] if notices is None else notices
    return Settings(folder / "settings.json", [PREFERENCES, FORM], Disk(notices.append))


def test_changes_are_remembered_and_overrides_are_not(tmp_path):
    settings = load(tmp_path)
    settings.override(PREFERENCES, {"mute": True})
    settings.change(PREFERENCES, {"volume": 30})
    assert load(tmp_path)[PREFERENCES] == PREFERENCES.defaults() | {"volume": 30}


def test_two_windows_keep_each_others_changes(tmp_path):
    first, second = load(tmp_path), load(tmp_path)
    first.change(FORM, {"size": 9})
    second.change(PREFERENCES, {"volume": 30})
    assert (load(tmp_path)[FORM]["size"], load(tmp_path)[PREFERENCES]["volume"]) == (9, 30)


def test_komi_follows_the_rules_and_handicap_unless_it_is_given():
    assert FORM.changed(FORM.defaults(), {"rules": "japanese"})["komi"] == 6.5
    assert FORM.changed(FORM.defaults(), {"handicap": 4})["komi"] == 0.5
    assert FORM.changed(FORM.defaults(), {"handicap": 4, "komi": 7.5})["komi"] == 7.5


@pytest.mark.parametrize("content", [b"", b"{", b"[1]", b"\xff\xfe\x00", b'{"go": 3}'])
def test_a_damaged_file_is_kept_and_named(tmp_path, content):
    (tmp_path / "settings.json").write_bytes(content)
    settings = load(tmp_path, notices := [])
    (kept,) = tmp_path.glob("settings-damaged-*")
    assert (kept.read_bytes(), settings[FORM]) == (content, FORM.defaults())
    assert kept.name in notices[0]


@pytest.mark.parametrize(
    ("text", "place"), [('{\n"go": {},\n"a" 1}', "(line 3: "), ('{"go": {"size": "9"}}', "(size)")]
)
def test_the_notice_says_where_a_slip_of_the_hand_is(tmp_path, text, place):
    (tmp_path / "settings.json").write_text(text)
    load(tmp_path, notices := [])
    assert f"settings.json {place}" in notices[0]


def test_one_bad_value_spoils_only_itself(tmp_path):
    (tmp_path / "settings.json").write_text(json.dumps({"go": {"size": 9, "level": "high"}}))
    assert load(tmp_path)[FORM] == FORM.defaults() | {"size": 9}


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_edited_by_hand_still_opens(tmp_path, encoding):
    (tmp_path / "settings.json").write_text('{\r\n"go": {"komi": 6}}\r\n', encoding)
    assert (load(tmp_path, notices := [])[FORM]["komi"], notices) == (6.0, [])


@pytest.mark.parametrize("refused", [["read_bytes"], ["read_bytes", "rename"]])
def test_a_file_that_cannot_be_read_for_a_while_loses_nothing(tmp_path, monkeypatch, refused):
    path, form, disk = tmp_path / "bones.json", Form("dog", (name_list("bones"),)), Disk(print)
    bones = Settings(path, [form], disk)
    bones.collect(form, "bones", "first")
    with monkeypatch.context() as locked:  # As by a virus scanner.
        for method in refused:
            locked.setattr(Path, method, Mock(side_effect=PermissionError(13, "It is in use")))
        bones.amend(form, "bones", lambda found: [*found, "second"])
        assert (bones[form]["bones"], len(disk.failures)) == (["first", "second"], 1)
    disk.retry()
    assert Settings(path, [form], disk)[form]["bones"] == ["first", "second"]
    assert (list(tmp_path.iterdir()), disk.failures) == ([path], [])
