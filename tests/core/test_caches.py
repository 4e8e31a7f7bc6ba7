import os
import subprocess
import sys

import pytest

from engine.core.files import cache_folder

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
    assert {path.suffix for path in files} == {".nbi", ".nbc", ".pickle"}
    for path in files:
        path.write_bytes(path.read_bytes()[:40])
    (tmp_path / "file").touch()
    assert start(tmp_path) == start(tmp_path / "file") == b"2 (128, 128, 4)\n"


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux lets a test move the cache")
def test_new_code_clears_away_only_old_caches(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    caches = cache_folder("baked", []).parent
    for name in ("old", "recent"):
        (caches / name).mkdir(parents=True)
    os.utime(caches / "old", (0, 0))
    cache_folder("baked", [])
    assert [folder.name for folder in caches.iterdir()] == ["recent"]
