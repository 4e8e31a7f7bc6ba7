"""The window and its OpenGL context."""

import ctypes
import os
import platform
from contextlib import suppress

import pygame

from engine.core.files import cache_root
from engine.render import gl
from engine.render.errors import DRIVER_CURE, NoGraphics
from engine.render.icon import icon

# pygame does not tell the drawable's size, nor set a Window's vsync, so we ask its SDL.
SDL = ctypes.CDLL("SDL2.dll" if os.name == "nt" else pygame.base.__file__)
SDL.SDL_GL_GetCurrentWindow.restype = ctypes.c_void_p

MIN_SIZE = (640, 480)
FRAME = (16, 48)  # Room for the borders and the title bar.
# "noop" is Mesa drawing nothing, with which the benchmark finds Python's share of a software frame.
MESA_IN_SOFTWARE = ("llvmpipe", "noop", "softpipe", "swrast")
SOFTWARE_RENDERERS = (*MESA_IN_SOFTWARE, "software", "swiftshader", "basic render")


class Window:
    def __init__(self, size: tuple[int, int], *, fits_desktop: bool = False) -> None:
        _widen_mesa()
        self._window = _open(size, fits_desktop)
        version = gl.text(gl.GL_VERSION)
        if version[:3] < "2.1":
            raise NoGraphics(f"OpenGL 2.1 is needed, and this is {version}. {DRIVER_CURE}")
        if "GL_ARB_framebuffer_object" not in gl.text(gl.GL_EXTENSIONS):
            raise NoGraphics(f"This OpenGL has no framebuffer objects. {DRIVER_CURE}")
        if not gl.gluUnProject:
            raise NoGraphics("GLU is missing. On Debian or Ubuntu, install libglu1-mesa.")
        renderer = gl.text(gl.GL_RENDERER).lower()
        self.is_software = any(name in renderer for name in SOFTWARE_RENDERERS)
        self.is_fullscreen = False
        SDL.SDL_GL_SetSwapInterval(0 if self.is_software else 1)

    @property
    def shortest_frame(self) -> float:
        """The loop spends at least this many seconds on a frame.

        With a GPU it is the flip that waits, for the display. The limit then lies just under the
        fastest display's period, and holds only where a driver ignores vsync.
        """
        fastest = max([60, *pygame.display.get_desktop_refresh_rates()])
        return 1 / 60 if self.is_software else 0.9 / fastest

    @property
    def size(self) -> tuple[int, int]:
        """In real pixels, of which a dense screen has several for each unit of the mouse."""
        width, height = ctypes.c_int(), ctypes.c_int()
        window = ctypes.c_void_p(SDL.SDL_GL_GetCurrentWindow())
        SDL.SDL_GL_GetDrawableSize(window, ctypes.byref(width), ctypes.byref(height))
        return max(width.value, 1), max(height.value, 1)

    @property
    def density(self) -> float:
        """It changes when the window is moved to another screen."""
        return self.size[0] / max(self._window.size[0], 1)

    def toggle_fullscreen(self) -> None:
        self.is_fullscreen = not self.is_fullscreen
        with suppress(pygame.error):
            if self.is_fullscreen:
                self._window.set_fullscreen(desktop=True)
            else:
                self._window.set_windowed()

    def close(self) -> None:
        self._window.destroy()

    def flip(self) -> None:
        self._window.flip()

    def capture(self) -> pygame.Surface:
        """Return what has been drawn and not yet flipped."""
        width, height = self.size
        content = ctypes.create_string_buffer(4 * width * height)
        gl.glReadPixels(0, 0, width, height, gl.GL_RGBA, gl.GL_UNSIGNED_BYTE, content)
        return pygame.image.frombytes(content.raw, self.size, "RGBX", flipped=True)


def load_driver() -> None:
    """Load OpenGL's driver, which is most of the work of opening a window.

    Other threads run meanwhile, as they do not while pygame opens one. `Window` reports any fault.
    """
    _widen_mesa()
    with suppress(pygame.error):
        pygame.display.init()
        SDL.SDL_GL_LoadLibrary(None)


def _widen_mesa() -> None:
    """Have Mesa's software driver shade eight pixels at once on Linux for Arm, as it does on a PC.

    The picture is the same, and takes a quarter less time than with four.
    """
    if platform.machine() == "aarch64" and "LP_NATIVE_VECTOR_WIDTH" not in os.environ:
        os.environ["LP_NATIVE_VECTOR_WIDTH"] = "256"
        # Its cache does not tell the two kinds of shader apart, so no other program may share it.
        os.environ["MESA_SHADER_CACHE_DIR"] = str(cache_root())
        with suppress(OSError):  # Mesa makes the folder, but not a new account's missing ~/.cache.
            cache_root().mkdir(parents=True, exist_ok=True)


def _within_desktop(size: tuple[int, int]) -> pygame.Rect:
    """Return a window of at most `size`, in the middle of what the task bars leave free."""
    bounds = (ctypes.c_int * 4)()
    SDL.SDL_GetDisplayUsableBounds(0, bounds)
    room = pygame.Rect(*bounds).inflate(-FRAME[0], -FRAME[1])
    fitted = [max(min(size[axis], room.size[axis]), MIN_SIZE[axis]) for axis in (0, 1)]
    return pygame.Rect((0, 0), fitted).move_to(center=room.move(0, FRAME[1] // 3).center)


def _open(size: tuple[int, int], fits_desktop: bool) -> pygame.Window:
    no_display = NoGraphics("There is no display. Start the game from a desktop.")
    try:
        pygame.display.init()
    except pygame.error as error:
        raise no_display from error
    # With no display SDL quietly falls back to drawing where nobody can see.
    seen_drivers = os.environ.get("SDL_VIDEODRIVER", "x11 wayland cocoa windows")
    if pygame.display.get_driver() not in seen_drivers:
        raise no_display
    place = _within_desktop(size)
    size = place.size if fits_desktop else size
    position = place.topleft if fits_desktop else pygame.WINDOWPOS_UNDEFINED
    try:
        pygame.display.gl_set_attribute(pygame.GL_DEPTH_SIZE, 24)
        window = pygame.Window(
            "Laserpaws", size, position, opengl=True, resizable=True, allow_high_dpi=True
        )
    except pygame.error as error:
        raise NoGraphics(f"No OpenGL window opens ({error}). {DRIVER_CURE}") from error
    window.minimum_size = MIN_SIZE
    window.set_icon(icon())
    return window
