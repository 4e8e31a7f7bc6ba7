import errno
from pathlib import Path

import pytest

from engine.core.disk import Disk
from engine.core.files import write_atomically


def hold_files(monkeypatch, refusals):
    """As a virus scanner does on Windows."""
    replace, left = Path.replace, iter(range(refusals))

    def replace_when_free(draft, path):
        if next(left, None) is not None:
            raise PermissionError(errno.EACCES, "Access is denied")
        replace(draft, path)

    monkeypatch.setattr(Path, "replace", replace_when_free)


def test_a_file_that_is_briefly_held_is_still_written(tmp_path, monkeypatch):
    hold_files(monkeypatch, refusals=3)
    write_atomically(tmp_path / "game", b"new")
    assert (tmp_path / "game").read_bytes() == b"new"


def test_a_file_that_stays_held_keeps_its_content(tmp_path, monkeypatch):
    (path := tmp_path / "game").write_bytes(b"old")
    hold_files(monkeypatch, refusals=1000)
    with pytest.raises(PermissionError):
        write_atomically(path, b"new")
    assert [each.read_bytes() for each in tmp_path.iterdir()] == [b"old"]


def test_each_spell_of_failed_writes_is_told_once():
    def attempt():
        if next(is_full):
            raise OSError(errno.ENOSPC, "No space left")

    disk, is_full = Disk((told := []).append), iter([True, True, False, True])
    for _ in range(4):
        disk.write(attempt, "Not saved: {cause}.")
    assert told == ["Not saved: No space left."] * 2


def test_a_file_with_the_longest_name_is_written(tmp_path):
    write_atomically(path := tmp_path / ("n" * 255), b"new")
    assert path.read_bytes() == b"new"
