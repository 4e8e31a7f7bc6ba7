"""OpenGL 2.1 with framebuffers, from PyOpenGL's raw bindings.

They import in 40 ms, where `OpenGL.GL` takes 140, and their calls pass through no wrapper.
"""

# ruff: noqa: F403, N816
import ctypes
import struct
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from engine.render.errors import DRIVER_CURE, NoGraphics

try:
    from OpenGL.raw.GL.VERSION.GL_1_0 import *
    from OpenGL.raw.GL.VERSION.GL_1_1 import *
    from OpenGL.raw.GL.VERSION.GL_1_2 import *
    from OpenGL.raw.GL.VERSION.GL_1_3 import *
    from OpenGL.raw.GL.VERSION.GL_1_4 import *
    from OpenGL.raw.GL.VERSION.GL_1_5 import *
    from OpenGL.raw.GL.VERSION.GL_3_0 import *  # Only for what ARB_framebuffer_object has too.
except (ImportError, AttributeError, OSError) as error:
    raise NoGraphics(f"OpenGL is not installed. {DRIVER_CURE}") from error

from OpenGL.platform import PLATFORM
from OpenGL.raw.GL.VERSION import GL_1_0
from OpenGL.raw.GLU import gluUnProject as gluUnProject

GL_TEXTURE_MAX_ANISOTROPY_EXT = 0x84FE

# These are called for every item, and PyOpenGL's checks of their arguments double their time.
glDrawElements, glInterleavedArrays, glLoadMatrixd, glLightfv, glBindTexture = (
    PLATFORM.GL[f"gl{name}"]
    for name in ("DrawElements", "InterleavedArrays", "LoadMatrixd", "Lightfv", "BindTexture")
)
glEnable, glDisable, glDepthMask, glMatrixMode, glTexEnvi = (
    PLATFORM.GL[f"gl{name}"] for name in ("Enable", "Disable", "DepthMask", "MatrixMode", "TexEnvi")
)
glViewport, glScissor, glFrontFace = (
    PLATFORM.GL[f"gl{name}"] for name in ("Viewport", "Scissor", "FrontFace")
)

if TYPE_CHECKING:

    def __getattr__(name: str) -> Any: ...


def text(setting: int) -> str:
    return ctypes.string_at(GL_1_0.glGetString(setting)).decode()


def integers(setting: int) -> list[int]:
    values = (ctypes.c_int * 4)()
    GL_1_0.glGetIntegerv(setting, values)
    return list(values)


def floats(values: tuple[float, ...]) -> bytes:
    return struct.pack("4f", *values)


def entry(function: Any, *parameters: type) -> Callable[..., None]:
    """Return a function newer than OpenGL 1.1, without PyOpenGL's checks. It needs a window."""
    address = ctypes.cast(function.load(), ctypes.c_void_p).value
    return PLATFORM.functionTypeFor(PLATFORM.GL)(None, *parameters)(address)


def new_name(generate: Callable[..., None]) -> int:
    """Call one of the glGen functions for a single object."""
    name = (ctypes.c_uint * 1)()
    generate(1, name)
    return int(name[0])


def one(name: int) -> tuple[int, object]:
    """Return the arguments with which a glDelete function deletes a single object."""
    return 1, (ctypes.c_uint * 1)(name)
