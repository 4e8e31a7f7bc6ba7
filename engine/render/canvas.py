"""Pictures kept on the GPU, and copies of rectangles between them."""

import ctypes

import numpy as np
from pygame import Rect

from engine.render import gl
from engine.render.errors import DRIVER_CURE, NoGraphics
from engine.render.space import Array


class Canvas:
    """The window itself. Rectangles count from the top left, as the mouse does."""

    name = 0
    upward = 1  # Which way OpenGL's y points on the picture.
    _buffers = gl.GL_COLOR_BUFFER_BIT

    def __init__(self, size: tuple[int, int]) -> None:
        self.size = size
        self.corner = (0, 0)  # A canvas smaller than the window holds the part that begins here.

    def _box(self, area: Rect) -> tuple[int, int, int, int]:
        """Return left, top, right and bottom, in OpenGL's coordinates."""
        if self.upward > 0:
            return area.left, self.size[1] - area.top, area.right, self.size[1] - area.bottom
        area = area.move(-self.corner[0], -self.corner[1])
        return area.left, area.top, area.right, area.bottom

    def select(self, area: Rect) -> None:
        """Draw here from now on, and only within `area`."""
        gl.glBindFramebuffer(gl.GL_FRAMEBUFFER, self.name)
        left, top, _, bottom = self._box(area)
        gl.glViewport(-self.corner[0], -self.corner[1], *self.size)
        gl.glScissor(left, min(top, bottom), *area.size)
        gl.glFrontFace(gl.GL_CCW if self.upward > 0 else gl.GL_CW)

    def copy_from(self, source: "Canvas", area: Rect, shift: tuple[int, int] = (0, 0)) -> None:
        """Select `area` and fill it from `source`, with its depth if this canvas keeps one."""
        self.select(area)
        gl.glBindFramebuffer(gl.GL_READ_FRAMEBUFFER, source.name)
        gl.glDisable(gl.GL_SCISSOR_TEST)  # The boxes already bound the copy.
        origin = source._box(area.move(-shift[0], -shift[1]))
        gl.glBlitFramebuffer(*origin, *self._box(area), self._buffers, gl.GL_NEAREST)
        gl.glEnable(gl.GL_SCISSOR_TEST)
        gl.glBindFramebuffer(gl.GL_READ_FRAMEBUFFER, self.name)


class Framebuffer(Canvas):
    """An unseen canvas. It is stored top row first, as Mesa stores the window."""

    upward = -1

    def __init__(self, size: tuple[int, int]) -> None:
        super().__init__(size)
        self.name = gl.new_name(gl.glGenFramebuffers)
        gl.glBindFramebuffer(gl.GL_FRAMEBUFFER, self.name)

    def _check(self) -> None:
        if gl.glCheckFramebufferStatus(gl.GL_FRAMEBUFFER) != gl.GL_FRAMEBUFFER_COMPLETE:
            raise NoGraphics(
                f"OpenGL cannot make a framebuffer of {self.size[0]}x{self.size[1]}. "
                f"Start with a smaller --window. {DRIVER_CURE}"
            )

    def delete(self) -> None:
        gl.glDeleteFramebuffers(*gl.one(self.name))


class SceneBuffer(Framebuffer):
    """Multisampled, with depth. It holds so much of a window of `size`."""

    _buffers = gl.GL_COLOR_BUFFER_BIT | gl.GL_DEPTH_BUFFER_BIT

    def __init__(self, size: tuple[int, int], held: tuple[int, int]) -> None:
        super().__init__(size)
        formats = {
            gl.GL_COLOR_ATTACHMENT0: gl.GL_RGBA8,
            gl.GL_DEPTH_ATTACHMENT: gl.GL_DEPTH_COMPONENT24,
        }
        samples = min(4, gl.integers(gl.GL_MAX_SAMPLES)[0])
        self._storage = [gl.new_name(gl.glGenRenderbuffers) for _ in formats]
        for storage, (attachment, kind) in zip(self._storage, formats.items(), strict=True):
            gl.glBindRenderbuffer(gl.GL_RENDERBUFFER, storage)
            gl.glRenderbufferStorageMultisample(gl.GL_RENDERBUFFER, samples, kind, *held)
            gl.glFramebufferRenderbuffer(gl.GL_FRAMEBUFFER, attachment, gl.GL_RENDERBUFFER, storage)
        self._check()

    def delete(self) -> None:
        super().delete()
        for storage in self._storage:
            gl.glDeleteRenderbuffers(*gl.one(storage))


class PictureBuffer(Framebuffer):
    """Plain colour. With the window's order of rows and bytes, showing it takes 1 ms, not 11."""

    def __init__(self, size: tuple[int, int], *, is_software: bool) -> None:
        super().__init__(size)
        # A GPU may resolve samples only into their own format; Mesa is left to match the window.
        kind = gl.GL_RGBA if is_software else gl.GL_RGBA8
        self._texture, flat = gl.new_name(gl.glGenTextures), gl.GL_TEXTURE_2D
        bound = gl.integers(gl.GL_TEXTURE_BINDING_2D)[0]
        gl.glBindTexture(flat, self._texture)
        gl.glTexParameteri(flat, gl.GL_TEXTURE_MIN_FILTER, gl.GL_NEAREST)
        gl.glTexImage2D(flat, 0, kind, *size, 0, gl.GL_BGRA, gl.GL_UNSIGNED_BYTE, None)
        gl.glBindTexture(flat, bound)
        attachment = gl.GL_COLOR_ATTACHMENT0
        gl.glFramebufferTexture2D(gl.GL_FRAMEBUFFER, attachment, flat, self._texture, 0)
        self._check()

    def read(self) -> Array:
        """Return its rows of RGBA bytes. It must be the selected canvas."""
        content = ctypes.create_string_buffer(4 * self.size[0] * self.size[1])
        gl.glReadPixels(0, 0, *self.size, gl.GL_RGBA, gl.GL_UNSIGNED_BYTE, content)
        return np.frombuffer(content.raw, np.uint8).reshape(self.size[1], self.size[0], 4)

    def delete(self) -> None:
        super().delete()
        gl.glDeleteTextures(*gl.one(self._texture))
