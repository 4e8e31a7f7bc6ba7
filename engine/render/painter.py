"""Draws items and overlays with fixed-function OpenGL 2.1, and owns their copies on the GPU."""

import weakref
from collections.abc import Callable, Iterable
from functools import partial

import numpy as np
from OpenGL import GL
from OpenGL.raw.GL.VERSION import GL_1_0, GL_1_1, GL_1_5  # Several times cheaper a call.

from engine.render.camera import Camera
from engine.render.mesh import Item, Material, Mesh, Overlay, Texture
from engine.render.shapes import quads
from engine.render.space import Array, pose

_UNIT_SQUARE = quads(np.array([[(0, 0, 0), (0, 1, 0), (1, 1, 0), (1, 0, 0)]]))


def _switch(capability: int, is_on: bool) -> None:
    (GL.glEnable if is_on else GL.glDisable)(capability)


def _load(matrix: Array) -> None:
    GL_1_0.glLoadMatrixd(matrix.tobytes("F"))


class Painter:
    def __init__(self) -> None:
        self._buffers: weakref.WeakKeyDictionary[Mesh, list[int]] = weakref.WeakKeyDictionary()
        self._spare_buffers: list[list[int]] = []
        self._textures: weakref.WeakKeyDictionary[Texture, int] = weakref.WeakKeyDictionary()
        self._disposals: list[Callable[[], None]] = []  # Garbage may be collected on any thread.
        self._material: Material | None = None
        GL.glEnable(GL.GL_NORMALIZE)
        GL.glEnable(GL.GL_SCISSOR_TEST)
        GL.glDepthFunc(GL.GL_LEQUAL)
        GL.glBlendFunc(GL.GL_ONE, GL.GL_ONE_MINUS_SRC_ALPHA)
        GL.glActiveTexture(GL.GL_TEXTURE1)
        for axis, generator in ((GL.GL_S, GL.GL_TEXTURE_GEN_S), (GL.GL_T, GL.GL_TEXTURE_GEN_T)):
            GL.glTexGeni(axis, GL.GL_TEXTURE_GEN_MODE, GL.GL_SPHERE_MAP)
            GL.glEnable(generator)
        GL.glTexEnvi(GL.GL_TEXTURE_ENV, GL.GL_TEXTURE_ENV_MODE, GL.GL_COMBINE)
        GL.glTexEnvf(GL.GL_TEXTURE_ENV, GL.GL_RGB_SCALE, 2.0)

    def tidy(self) -> None:
        """Free the textures that nothing refers to any more."""
        while self._disposals:
            self._disposals.pop()()

    def draw(self, items: Iterable[Item], camera: Camera, *, is_draft: bool = False) -> None:
        """Solid items first, then the translucent ones in their given order."""
        self._look(camera.projection)
        GL.glEnable(GL.GL_DEPTH_TEST)
        for item in sorted(items, key=lambda item: item.material.is_translucent):
            self._use(item.material)
            _load(camera.view @ item.matrix)
            self._draw_mesh((is_draft and item.mesh.draft) or item.mesh)

    def draw_flat(self, overlays: Iterable[Overlay], size: tuple[int, int]) -> None:
        self._look(pose((-1, 1, 0), scale=(2 / size[0], -2 / size[1], 1)))
        GL.glDisable(GL.GL_DEPTH_TEST)
        for overlay in overlays:
            height, width = overlay.picture.pixels.shape[:2]
            self._texture_name(overlay.picture, has_mipmaps=False)
            self._use(Material(overlay.picture, is_translucent=True, is_two_sided=True))
            _load(pose((overlay.left, overlay.top, 0), scale=(width, height, 1)))
            self._draw_mesh(_UNIT_SQUARE)

    def clear(self, color: tuple[float, float, float]) -> None:
        self._material = None
        GL.glDepthMask(True)
        GL.glClearColor(*color, 1)
        GL.glClear(GL.GL_COLOR_BUFFER_BIT | GL.GL_DEPTH_BUFFER_BIT)

    def _look(self, projection: Array) -> None:
        GL.glMatrixMode(GL.GL_PROJECTION)
        _load(projection)
        GL.glMatrixMode(GL.GL_MODELVIEW)

    def _use(self, material: Material) -> None:
        if material == self._material:
            return
        for unit, texture in ((GL.GL_TEXTURE1, material.light), (GL.GL_TEXTURE0, material.paint)):
            GL.glActiveTexture(unit)
            _switch(GL.GL_TEXTURE_2D, texture is not None)
            if texture:
                name = self._texture_name(texture, has_mipmaps=texture is material.paint)
                GL.glBindTexture(GL.GL_TEXTURE_2D, name)
        _switch(GL.GL_BLEND, material.is_translucent)
        _switch(GL.GL_CULL_FACE, not material.is_two_sided)
        GL.glDepthMask(not material.is_translucent)
        self._material = material

    def _texture_name(self, texture: Texture, *, has_mipmaps: bool) -> int:
        if texture not in self._textures:
            name = self._textures[texture] = int(GL.glGenTextures(1))
            weakref.finalize(texture, self._disposals.append, partial(GL.glDeleteTextures, [name]))
            self._material = None
            GL.glBindTexture(GL.GL_TEXTURE_2D, name)
            _upload(texture, has_mipmaps=has_mipmaps)
        return self._textures[texture]

    def _draw_mesh(self, mesh: Mesh) -> None:
        names = self._buffers.get(mesh)
        is_new = names is None
        if names is None:
            spare = self._spare_buffers
            names = self._buffers[mesh] = spare.pop() if spare else GL.glGenBuffers(2).tolist()
            weakref.finalize(mesh, spare.append, names)
        targets = (GL.GL_ARRAY_BUFFER, GL.GL_ELEMENT_ARRAY_BUFFER)
        for target, name, array in zip(
            targets, names, (mesh.vertices, mesh.triangles), strict=True
        ):
            GL_1_5.glBindBuffer(target, name)
            if is_new:
                GL_1_5.glBufferData(target, array.nbytes, array.tobytes(), GL.GL_STATIC_DRAW)
        GL_1_1.glInterleavedArrays(GL.GL_T2F_C4F_N3F_V3F, 0, None)
        GL_1_1.glDrawElements(GL.GL_TRIANGLES, mesh.triangles.size, GL.GL_UNSIGNED_INT, None)


def _upload(texture: Texture, *, has_mipmaps: bool) -> None:
    wrap = GL.GL_REPEAT if texture.repeats else GL.GL_CLAMP_TO_EDGE
    shrink = GL.GL_LINEAR_MIPMAP_NEAREST if has_mipmaps else GL.GL_LINEAR
    for parameter, value in (
        (GL.GL_TEXTURE_WRAP_S, wrap),
        (GL.GL_TEXTURE_WRAP_T, wrap),
        (GL.GL_TEXTURE_MIN_FILTER, shrink),
        (GL.GL_GENERATE_MIPMAP, int(has_mipmaps)),
    ):
        GL.glTexParameteri(GL.GL_TEXTURE_2D, parameter, value)
    if has_mipmaps:  # Surfaces are seen at a slant, for which the usual choice of level blurs.
        GL.glTexParameterf(GL.GL_TEXTURE_2D, GL.GL_TEXTURE_LOD_BIAS, -0.5)
    height, width = texture.pixels.shape[:2]
    rgba, content = GL.GL_RGBA, texture.pixels.tobytes()
    GL.glTexImage2D(GL.GL_TEXTURE_2D, 0, rgba, width, height, 0, rgba, GL.GL_UNSIGNED_BYTE, content)
