import json
import os
import subprocess
import sys
from contextlib import closing, contextmanager
from tempfile import TemporaryDirectory

import numpy as np
import pygame
import pytest
from support.as_gpu import play_a_stone
from support.desktop import run

from engine.app.app import App
from engine.app.games import GO
from engine.render import gl, window
from engine.render.errors import NoGraphics

pytestmark = pytest.mark.usefixtures("display")
on_linux = pytest.mark.skipif(sys.platform != "linux", reason="it needs Weston, Xvfb or Mesa")
ZINK = {
    "GALLIUM_DRIVER": "zink",
    "MESA_LOADER_DRIVER_OVERRIDE": "zink",
    "LIBGL_ALWAYS_SOFTWARE": "1",
}


@contextmanager
def wayland():
    """Yield the environment of a dense Wayland desktop with no X server."""
    command = ["weston", "--no-config", "--use-pixman", "--backend=headless-backend.so"]
    command += [
        "--socket=test",
        "--scale=2",
        "--shell=kiosk-shell.so",
        "--width=640",
        "--height=480",
    ]
    with TemporaryDirectory() as folder:  # A socket's path must be short.
        unset = ("DISPLAY", "SDL_VIDEODRIVER")
        env = {name: value for name, value in os.environ.items() if name not in unset}
        env["XDG_RUNTIME_DIR"] = folder
        with subprocess.Popen(command, env=env, stderr=subprocess.PIPE, text=True) as server:
            try:
                assert any("kiosk-shell.so" in line and "Loading" in line for line in server.stderr)
                yield env | {"WAYLAND_DISPLAY": "test"}
            finally:
                server.terminate()


@on_linux
def test_the_game_is_drawn_in_real_pixels_on_a_dense_wayland_screen(tmp_path):
    with wayland() as env:
        result = run("go", "--profile", tmp_path, "--screenshot", tmp_path / "go.png", env=env)
    assert result.returncode == 0, result.stderr
    picture = pygame.image.load(tmp_path / "go.png")
    assert picture.size == (1280, 960)
    red, green, blue, _ = pygame.transform.average_color(picture, (540, 500, 200, 200))
    assert red > green > blue > 40  # The board's wood.


@on_linux
def test_the_gpu_path_draws_the_same_picture_with_fewer_framebuffers(tmp_path):
    """Zink runs OpenGL on Vulkan, and so shares little with the software driver."""
    command = [sys.executable, "-m", "support.as_gpu", tmp_path / "gpu"]
    env = os.environ | ZINK | {"PYTHONPATH": os.pathsep.join(sys.path)}
    report = json.loads(subprocess.check_output(command, env=env))
    assert report == {"driver": "zink", "framebuffers": 2, "error": 0}
    assert play_a_stone(tmp_path / "software")["framebuffers"] == 5
    gpu, software = (
        pygame.surfarray.array3d(pygame.image.load(path)) for path in tmp_path.glob("*/stone.png")
    )
    assert np.count_nonzero(abs(gpu.astype(int) - software).max(2) > 60) < 200


@pytest.mark.parametrize(("is_software", "interval", "hertz"), [(True, 0, 60), (False, 1, 160)])
def test_only_a_gpu_is_paced_by_the_display(monkeypatch, is_software, interval, hertz):
    intervals = []  # Xvfb has no refresh to wait for, so the request itself is watched.
    monkeypatch.setattr(window.SDL, "SDL_GL_SetSwapInterval", intervals.append)
    monkeypatch.setattr(window, "SOFTWARE_RENDERERS", ("",) if is_software else ())
    monkeypatch.setattr(pygame.display, "get_desktop_refresh_rates", lambda: [60, 144])
    with closing(window.Window((640, 480))) as opened:
        assert (intervals, round(1 / opened.shortest_frame)) == ([interval], hertz)


def test_the_size_is_remembered_and_kept_within_the_desktop(tmp_path):
    def reopen(size, resized_to=None):
        with closing(App(tmp_path, size)) as app:
            app.start(GO, {"two_players": True})
            app.loop.after_next_frame, app.loop.is_visible = None, False
            pygame.event.clear()
            if resized_to:
                pygame.event.post(
                    pygame.Event(pygame.WINDOWRESIZED, x=resized_to[0], y=resized_to[1])
                )
            pygame.event.post(pygame.Event(pygame.QUIT))
            app.loop.run()
            return [side / app.loop.window.density for side in app.loop.size]

    assert reopen((700, 500), resized_to=(660, 9000)) == [700, 500]
    width, height = reopen(None)
    assert width == 660
    assert 480 < height < pygame.display.get_desktop_sizes()[0][1]


def test_a_driver_without_framebuffers_gets_a_message(monkeypatch):
    monkeypatch.setattr(gl, "text", lambda setting: "2.1")
    with pytest.raises(NoGraphics, match="no framebuffer objects"):
        window.Window((640, 480))


@on_linux
def test_mesas_own_cache_can_be_made_in_an_account_that_has_none(monkeypatch, tmp_path):
    monkeypatch.setattr(window.platform, "machine", lambda: "aarch64")
    monkeypatch.setattr(os, "environ", {"XDG_CACHE_HOME": str(tmp_path / "missing")})
    window._widen_mesa()
    assert os.environ["MESA_SHADER_CACHE_DIR"] == str(next(tmp_path.glob("missing/*")))
