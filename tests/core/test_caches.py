import os
import subprocess
import sys

import pytest

from engine.core.files import cache_folder, cache_root, prune_caches

SCRIPT = """
from engine.core.jit import compiled
from engine.go.board import opponent
from engine.render.painting import light
print(compiled(opponent)(1), light().pixels.shape)
"""


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux lets a test move the cache")
def test_a_start_survives_a_warm_a_damaged_and_an_unwritable_cache(tmp_path):
    def start(cache):
        environment = os.environ | {"XDG_CACHE_HOME": str(cache)}
        return subprocess.check_output([sys.executable, "-c", SCRIPT], env=environment)

    assert start(tmp_path) == start(tmp_path) == b"2 (128, 128, 4)\n"
    files = [path for path in tmp_path.rglob("*") if path.is_file()]
    assert {path.suffix for path in files} == {".nbi", ".nbc", ".pickle", ".txt"}
    for path in files:
        path.write_bytes(path.read_bytes()[:40])
    (tmp_path / "file").touch()
    assert start(tmp_path) == start(tmp_path / "file") == b"2 (128, 128, 4)\n"


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux lets a test move the cache")
def test_only_the_caches_of_code_that_is_long_gone_are_pruned(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))

    def made(kind, name, code):
        (source := tmp_path / name).write_text(code)
        return cache_folder(kind, [source])

    edited, removed = made("compiled", "go.py", "old"), made("music", "tune.py", "gone")
    recent = made("compiled", "go.py", "newer")
    current = [made("compiled", "go.py", "newest"), made("compiled", "khet.py", "unchanged")]
    current += [cache_folder("saves", []), foreign := cache_root() / "baked" / "notes"]
    (tmp_path / "tune.py").unlink()
    for folder in (foreign, released := cache_root() / "baked" / "0123456789abcdef"):
        folder.mkdir(parents=True)
    for folder in (edited, removed, released, *current):
        os.utime(folder, (0, 0))
    prune_caches()
    assert set(cache_root().glob("*/*")) == {recent, *current}
