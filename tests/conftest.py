import os
import shutil
import sys
from contextlib import closing
from functools import cache
from pathlib import Path
from unittest import mock

import pytest
from hypothesis import settings

import engine.render  # noqa: F401  Sets up pygame's environment before any test imports it.
from engine.core import translation
from engine.core.access import Access, access
from engine.core.worker import Worker
from engine.planet.world import generate
from tools import xvfb

settings.register_profile("quick", max_examples=40, deadline=None, derandomize=True, database=None)
settings.load_profile("quick")
generate_once = cache(generate)


def pytest_configure(config):
    os.environ["XDG_CACHE_HOME"] = str(config.cache.mkdir("user-cache"))
    os.environ["LANGUAGE"] = "en"
    os.environ["SDL_AUDIODRIVER"] = "dummy"


@pytest.fixture
def shared():
    folder = Path(__file__).parents[2] / "shared"
    if not folder.is_dir():
        pytest.skip("the outside test files in ../shared are absent")
    return folder


@pytest.fixture(scope="session")
def display():
    if sys.platform != "linux":
        yield None
        return
    assert shutil.which("Xvfb"), "window tests need Xvfb: python3 -m tools.check installs it"
    with xvfb.display() as name, pytest.MonkeyPatch.context() as patch:
        patch.setenv("DISPLAY", name)
        patch.setenv("SDL_VIDEODRIVER", "x11")
        patch.delenv("WAYLAND_DISPLAY", raising=False)
        yield name
        import pygame

        pygame.display.quit()


@pytest.fixture(scope="session")
def warm_worker():
    """Starting a worker takes over a second, so the tests' apps share one."""
    with closing(Worker()) as worker:
        yield worker


@pytest.fixture
def app(display, tmp_path, warm_worker, request, monkeypatch):
    """Frames are described, but unless the test is marked `drawn`, only pictures are drawn."""
    from engine.app.app import App

    monkeypatch.setattr("engine.app.planet.generate", generate_once)
    if not request.node.get_closest_marker("drawn"):
        monkeypatch.setattr("engine.ui.main_loop.MainLoop._present", lambda loop, frame: None)
    with mock.patch("engine.app.app.Worker", return_value=warm_worker):
        application = App(tmp_path, (800, 600), seed=1)
    with closing(application):
        yield application
        translation.speak(translation.ENGLISH)
        vars(access).update(vars(Access()))
        warm_worker.cancel()
        warm_worker.settings.clear()
        application.worker = Worker()
