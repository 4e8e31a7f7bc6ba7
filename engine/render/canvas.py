"""Pictures kept on the GPU, and copies of rectangles between them."""

from OpenGL import GL
from pygame import Rect


def has_framebuffers() -> bool:
    return bool(GL.glBlitFramebuffer)


class Canvas:
    """The window itself. Rectangles count from the top left, as the mouse does."""

    name = 0
    _buffers = GL.GL_COLOR_BUFFER_BIT

    def __init__(self, size: tuple[int, int]) -> None:
        self.size = size

    def select(self, area: Rect) -> None:
        """Draw here from now on, and only within `area`."""
        if has_framebuffers():
            GL.glBindFramebuffer(GL.GL_FRAMEBUFFER, self.name)
        GL.glViewport(0, 0, *self.size)
        GL.glScissor(area.left, self.size[1] - area.bottom, *area.size)

    def copy_from(self, source: "Canvas", area: Rect) -> None:
        """Select `area` and fill it from `source`, with its depth if this canvas keeps one."""
        self.select(area)
        GL.glBindFramebuffer(GL.GL_READ_FRAMEBUFFER, source.name)
        box = (area.left, self.size[1] - area.bottom, area.right, self.size[1] - area.top)
        GL.glBlitFramebuffer(*box, *box, self._buffers, GL.GL_NEAREST)
        GL.glBindFramebuffer(GL.GL_READ_FRAMEBUFFER, self.name)


class Framebuffer(Canvas):
    """An unseen canvas: multisampled with depth for the scene, or plain for the finished picture."""

    def __init__(self, size: tuple[int, int], *, is_3d: bool) -> None:
        super().__init__(size)
        self.name = int(GL.glGenFramebuffers(1))
        GL.glBindFramebuffer(GL.GL_FRAMEBUFFER, self.name)
        formats = {GL.GL_COLOR_ATTACHMENT0: GL.GL_RGB8}
        samples = min(4, int(GL.glGetIntegerv(GL.GL_MAX_SAMPLES))) if is_3d else 0
        if is_3d:
            formats[GL.GL_DEPTH_ATTACHMENT] = GL.GL_DEPTH_COMPONENT24
            self._buffers |= GL.GL_DEPTH_BUFFER_BIT
        self._storage = [int(GL.glGenRenderbuffers(1)) for _ in formats]
        for storage, (attachment, kind) in zip(self._storage, formats.items(), strict=True):
            GL.glBindRenderbuffer(GL.GL_RENDERBUFFER, storage)
            GL.glRenderbufferStorageMultisample(GL.GL_RENDERBUFFER, samples, kind, *size)
            GL.glFramebufferRenderbuffer(GL.GL_FRAMEBUFFER, attachment, GL.GL_RENDERBUFFER, storage)

    def delete(self) -> None:
        GL.glDeleteFramebuffers(1, [self.name])
        GL.glDeleteRenderbuffers(len(self._storage), self._storage)
