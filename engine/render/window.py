"""The window and its OpenGL context."""

import ctypes
import os
from contextlib import suppress

import pygame

from engine.render import gl
from engine.render.errors import DRIVER_CURE, NoGraphics
from engine.render.icon import icon

# pygame does not tell the drawable's size, so we ask the SDL that it has loaded.
_SDL = ctypes.CDLL("SDL2.dll" if os.name == "nt" else pygame.base.__file__)
_SDL.SDL_GL_GetCurrentWindow.restype = ctypes.c_void_p

MIN_SIZE = (640, 480)
# "noop" is Mesa drawing nothing, with which the benchmark finds Python's share of a software frame.
SOFTWARE_RENDERERS = (
    "llvmpipe",
    "noop",
    "softpipe",
    "swrast",
    "software",
    "swiftshader",
    "basic render",
)


class Window:
    def __init__(self, size: tuple[int, int]) -> None:
        self._window = _open(size)
        version = gl.text(gl.GL_VERSION)
        if version[:3] < "2.1":
            raise NoGraphics(f"OpenGL 2.1 is needed, and this is {version}. {DRIVER_CURE}")
        if not gl.gluUnProject:
            raise NoGraphics("GLU is missing. On Debian or Ubuntu, install libglu1-mesa.")
        renderer = gl.text(gl.GL_RENDERER).lower()
        self.is_software = any(name in renderer for name in SOFTWARE_RENDERERS)
        self._is_fullscreen = False

    @property
    def size(self) -> tuple[int, int]:
        """In real pixels, of which a dense screen has several for each unit of the mouse."""
        width, height = ctypes.c_int(), ctypes.c_int()
        _SDL.SDL_GL_GetDrawableSize(
            ctypes.c_void_p(_SDL.SDL_GL_GetCurrentWindow()),
            ctypes.byref(width),
            ctypes.byref(height),
        )
        return max(width.value, 1), max(height.value, 1)

    @property
    def density(self) -> float:
        """It changes when the window is moved to another screen."""
        return self.size[0] / max(self._window.size[0], 1)

    def toggle_fullscreen(self) -> None:
        self._is_fullscreen = not self._is_fullscreen
        with suppress(pygame.error):
            if self._is_fullscreen:
                self._window.set_fullscreen(desktop=True)
            else:
                self._window.set_windowed()

    def close(self) -> None:
        self._window.destroy()

    def flip(self) -> None:
        self._window.flip()

    def capture(self) -> pygame.Surface:
        """What has been drawn and not yet flipped."""
        width, height = self.size
        content = ctypes.create_string_buffer(4 * width * height)
        gl.glReadPixels(0, 0, width, height, gl.GL_RGBA, gl.GL_UNSIGNED_BYTE, content)
        return pygame.image.frombytes(content.raw, self.size, "RGBX", flipped=True)


def _open(size: tuple[int, int]) -> pygame.Window:
    no_display = NoGraphics("There is no display. Start the game from a desktop.")
    try:
        pygame.display.init()
    except pygame.error as error:
        raise no_display from error
    # With no display SDL quietly falls back to drawing where nobody can see.
    if pygame.display.get_driver() not in os.environ.get(
        "SDL_VIDEODRIVER", "x11 wayland cocoa windows"
    ):
        raise no_display
    try:
        _give_surfaces_a_format()
        pygame.display.gl_set_attribute(pygame.GL_DEPTH_SIZE, 24)
        window = pygame.Window("Laserpaws", size, opengl=True, resizable=True, allow_high_dpi=True)
    except pygame.error as error:
        raise NoGraphics(f"No OpenGL window opens ({error}). {DRIVER_CURE}") from error
    window.minimum_size = MIN_SIZE
    window.set_icon(icon())
    return window


def _give_surfaces_a_format() -> None:
    """pygame_gui converts surfaces, which pygame refuses until some window has had one."""
    hidden = pygame.Window(size=(1, 1), hidden=True)
    hidden.get_surface()
    hidden.destroy()
