"""Draws items and overlays with fixed-function OpenGL 2.1, and owns their copies on the GPU."""

import ctypes
import struct
from collections.abc import Iterable
from functools import lru_cache
from operator import attrgetter

import numpy as np
import pygame

from engine.render import gl
from engine.render.buffers import Buffers
from engine.render.camera import Camera
from engine.render.canvas import Canvas
from engine.render.copies import Copies
from engine.render.mesh import NOTHING, Daylight, Item, Material, Mesh, Overlay, Texture
from engine.render.shapes import QUAD_UV, quads
from engine.render.space import Array, pose

BACKGROUND = (0.17, 0.21, 0.3)  # Seen only where there is no sky.
_PLAIN = Material()
_FLAT = Material(is_translucent=True, is_two_sided=True)
_SQUARE = quads(np.c_[QUAD_UV, np.zeros(4)][None])
_BOX = struct.Struct("d32xd32xd8x2d8xd")  # A matrix that only scales, and moves in x and y.
_SUN, _TINT = gl.GL_LIGHT0, gl.GL_LIGHT1
# Texture units that only multiply alpha, by the 4 that each allows, to make a ragged edge sharp.
_SHARPENERS = gl.GL_TEXTURE2, gl.GL_TEXTURE3
_BLANK = Texture(np.full((1, 1, 4), 255, np.uint8))
_GHOST = Material(light=_BLANK, is_translucent=True)


def _switch(capability: int, is_on: bool) -> None:
    (gl.glEnable if is_on else gl.glDisable)(capability)


def _load(matrix: Array) -> None:
    gl.glLoadMatrixd(matrix.tobytes("F"))


def _combine(color: int, alpha: int) -> None:
    """Set how the active texture unit joins what came before it to its texel."""
    for setting, value in (
        (gl.GL_TEXTURE_ENV_MODE, gl.GL_COMBINE),
        (gl.GL_COMBINE_RGB, color),
        (gl.GL_COMBINE_ALPHA, alpha),
        (gl.GL_SOURCE0_RGB, gl.GL_PREVIOUS),
        (gl.GL_SOURCE0_ALPHA, gl.GL_PREVIOUS),
        (gl.GL_SOURCE1_RGB, gl.GL_TEXTURE),
        (gl.GL_SOURCE1_ALPHA, gl.GL_TEXTURE),
        (gl.GL_ALPHA_SCALE, 4),
    ):
        gl.glTexEnvi(gl.GL_TEXTURE_ENV, setting, value)


def _switch_ragged(is_on: bool, *, is_draft: bool) -> None:
    """Blend edges, which smooths them, or in a draft cut them with the alpha test."""
    gl.glTexEnvi(
        gl.GL_TEXTURE_ENV, gl.GL_TEXTURE_ENV_MODE, gl.GL_COMBINE if is_on else gl.GL_MODULATE
    )
    if is_draft:
        _switch(gl.GL_ALPHA_TEST, is_on)
        gl.glDepthFunc(gl.GL_LESS if is_on else gl.GL_LEQUAL)
        return
    for unit in _SHARPENERS:
        gl.glActiveTexture(unit)
        _switch(gl.GL_TEXTURE_2D, is_on)
    gl.glActiveTexture(gl.GL_TEXTURE0)
    gl.glBlendFunc(gl.GL_SRC_ALPHA if is_on else gl.GL_ONE, gl.GL_ONE_MINUS_SRC_ALPHA)


def _draw_ghost(mesh: Mesh, opacity: float) -> None:
    """Blend in the bound mesh's nearest surface, which a first pass finds by drawing only depth."""
    gl.glDepthMask(True)
    gl.glColorMask(False, False, False, False)
    _draw_bound(mesh)
    gl.glColorMask(True, True, True, True)
    gl.glDepthMask(False)
    gl.glBlendColor(0, 0, 0, opacity)
    gl.glBlendFunc(gl.GL_CONSTANT_ALPHA, gl.GL_ONE_MINUS_CONSTANT_ALPHA)
    _draw_bound(mesh)
    gl.glBlendFunc(gl.GL_ONE, gl.GL_ONE_MINUS_SRC_ALPHA)


def _draw_bound(mesh: Mesh) -> None:
    gl.glDrawElements(gl.GL_TRIANGLES, mesh.triangles.size, gl.GL_UNSIGNED_INT, None)


@lru_cache(maxsize=1)
def _flat_projection(size: tuple[int, int]) -> Array:
    return pose((-1, 1, 0), scale=(2 / size[0], -2 / size[1], 1))


class Painter:
    def __init__(self, *, is_software: bool) -> None:
        # It keeps ground sharp at a slant, and took 73 ms a frame in software.
        self._is_anisotropic = not is_software and "filter_anisotropic" in gl.text(gl.GL_EXTENSIONS)
        self._is_tinted, self._light = False, 0
        self._lamp = _SUN  # The one that is enabled, even while lighting is off.
        self._buffers = Buffers()
        self._select_unit = gl.entry(gl.glActiveTexture, ctypes.c_uint)
        self._textures = Copies(self._send)
        self._material, self._is_draft = Material(), False
        self._filters: dict[int, tuple[bool, bool] | None] = {}  # By the texture's name.
        self._filtered_for: dict[int, tuple[bool, bool] | None] = {}  # A draft, and mipmaps.
        self._mipmapped: set[int] = set()
        gl.glEnable(_SUN)
        gl.glEnable(gl.GL_CULL_FACE)
        gl.glEnable(gl.GL_NORMALIZE)
        gl.glEnable(gl.GL_COLOR_MATERIAL)
        gl.glLightModelfv(gl.GL_LIGHT_MODEL_AMBIENT, gl.floats((0, 0, 0, 1)))
        gl.glEnable(gl.GL_SCISSOR_TEST)
        gl.glAlphaFunc(gl.GL_GREATER, 0.03)
        gl.glDepthFunc(gl.GL_LEQUAL)
        gl.glBlendFunc(gl.GL_ONE, gl.GL_ONE_MINUS_SRC_ALPHA)
        gl.glActiveTexture(gl.GL_TEXTURE1)
        for axis, generator in ((gl.GL_S, gl.GL_TEXTURE_GEN_S), (gl.GL_T, gl.GL_TEXTURE_GEN_T)):
            gl.glTexGeni(axis, gl.GL_TEXTURE_GEN_MODE, gl.GL_SPHERE_MAP)
            gl.glEnable(generator)
        gl.glTexEnvi(gl.GL_TEXTURE_ENV, gl.GL_TEXTURE_ENV_MODE, gl.GL_COMBINE)
        gl.glTexEnvf(gl.GL_TEXTURE_ENV, gl.GL_RGB_SCALE, 2.0)
        for unit in _SHARPENERS:
            gl.glActiveTexture(unit)
            self._bind(_BLANK, has_mipmaps=False)
            _combine(gl.GL_REPLACE, gl.GL_REPLACE)
        gl.glActiveTexture(gl.GL_TEXTURE0)
        _combine(gl.GL_MODULATE, gl.GL_SUBTRACT)
        gl.glTexEnvi(gl.GL_TEXTURE_ENV, gl.GL_TEXTURE_ENV_MODE, gl.GL_MODULATE)

    def tidy(self) -> None:
        """Free what nothing refers to any more."""
        self._buffers.tidy()
        while self._textures.unused:
            gl.glDeleteTextures(*gl.one(self._textures.unused.pop()))

    def change_scene(self) -> None:
        self._use(_PLAIN)  # So that nothing stays bound without being taken up again.
        self._buffers.copies.change_scene()
        self._textures.change_scene()
        self._textures.take_up(_BLANK)  # It stays bound to the sharpeners.

    def settle(self) -> None:
        """Free the copies that this scene has not used."""
        self._buffers.copies.settle()
        self._textures.settle()
        self._buffers.tidy(spares=0)
        self.tidy()

    def draw(
        self, items: Iterable[Item], camera: Camera, canvas: Canvas, *, is_draft: bool = False
    ) -> None:
        """Draw the solid items, and then the translucent ones in their given order."""
        self._look(camera.projection, canvas)
        gl.glEnable(gl.GL_DEPTH_TEST)
        if is_draft != self._is_draft:
            self._use(_PLAIN)
            self._is_draft = is_draft
        matrix, bound, view, bind = None, None, camera.view.T, self._buffers.bind
        for item in sorted(items, key=attrgetter("material.is_translucent")):
            mesh, material = (is_draft and item.mesh.draft) or item.mesh, item.material
            if mesh is NOTHING:
                continue
            if material is not self._material:
                self._use(material)
            if item.matrix is not matrix:
                gl.glLoadMatrixd((matrix := item.matrix).T.dot(view).tobytes())
            if mesh is not bound:
                bind(bound := mesh)
            if material.opacity < 1:
                _draw_ghost(mesh, material.opacity)
            else:
                _draw_bound(mesh)

    def rehearse(self, camera: Camera, canvas: Canvas, *, is_draft: bool) -> None:
        """Draw a piece's ghost, of no size, since Mesa takes up to 70 ms to compile its shader.

        It is the one common material that a first picture lacks, and it follows the mouse.
        """
        canvas.select(pygame.Rect(0, 0, 1, 1))
        self.draw([Item(_SQUARE, _GHOST, pose(scale=0))], camera, canvas, is_draft=is_draft)

    def draw_flat(self, overlays: Iterable[Overlay], canvas: Canvas) -> None:
        self._look(_flat_projection(canvas.size), canvas)
        gl.glDisable(gl.GL_DEPTH_TEST)
        self._use(_FLAT)
        gl.glEnable(gl.GL_TEXTURE_2D)
        self._buffers.bind(_SQUARE)
        for overlay in overlays:
            height, width = overlay.picture.pixels.shape[:2]
            gl.glLoadMatrixd(_BOX.pack(width, height, 1, overlay.left, overlay.top, 1))
            self._bind(overlay.picture, has_mipmaps=False)
            _draw_bound(_SQUARE)
        gl.glDisable(gl.GL_TEXTURE_2D)

    def light(self, daylight: Daylight, camera: Camera) -> None:
        _load(camera.view)
        for setting, values in (
            (gl.GL_AMBIENT, (*daylight.ambient, 1)),
            (gl.GL_DIFFUSE, (*daylight.sun, 1)),
            (gl.GL_POSITION, (*daylight.toward_sun, 0)),
        ):
            gl.glLightfv(_SUN, setting, gl.floats(values))
        gl.glLightfv(_TINT, gl.GL_AMBIENT, gl.floats((*daylight.tint, 1)))
        self._is_tinted = min(daylight.tint) < 1

    def clear(self, *, keeps_color: bool = False, to: tuple[float, ...] = (*BACKGROUND, 1)) -> None:
        gl.glClearColor(*to)
        self._use(_PLAIN)  # Depth is cleared only while it can be written.
        gl.glClear(gl.GL_DEPTH_BUFFER_BIT | (0 if keeps_color else gl.GL_COLOR_BUFFER_BIT))

    def _look(self, projection: Array, canvas: Canvas) -> None:
        gl.glMatrixMode(gl.GL_PROJECTION)
        _load(projection if canvas.upward > 0 else projection * ((1,), (-1,), (1,), (1,)))
        gl.glMatrixMode(gl.GL_MODELVIEW)

    def _use(self, material: Material) -> None:
        """Change only what differs, since calls into OpenGL are most of Python's time."""
        old, self._material = self._material, material
        if material.light is not old.light:
            self._select_unit(gl.GL_TEXTURE1)
            self._bind(material.light, has_mipmaps=False)
            if not (material.light and old.light):
                _switch(gl.GL_TEXTURE_2D, material.light is not None)
            self._select_unit(gl.GL_TEXTURE0)
        if material.paint is not old.paint:
            self._bind(material.paint, has_mipmaps=True)
            if not (material.paint and old.paint):
                _switch(gl.GL_TEXTURE_2D, material.paint is not None)
        if material.is_translucent != old.is_translucent or material.is_ragged != old.is_ragged:
            is_smoothed = material.is_ragged and not self._is_draft
            _switch(gl.GL_BLEND, material.is_translucent or is_smoothed)
            gl.glDepthMask(not material.is_translucent)
        if material.is_ragged != old.is_ragged:
            _switch_ragged(material.is_ragged, is_draft=self._is_draft)
        if material.scroll != old.scroll:
            gl.glMatrixMode(gl.GL_TEXTURE)
            gl.glLoadMatrixd(_BOX.pack(1, 1, 1, 0, material.scroll, 1))
            gl.glMatrixMode(gl.GL_MODELVIEW)
        is_dimmed = (
            self._is_tinted and not material.is_translucent and (material.paint or material.light)
        )
        if (light := _SUN if material.is_sunlit else _TINT if is_dimmed else 0) != self._light:
            if not (light and self._light):
                _switch(gl.GL_LIGHTING, bool(light))
            if light and light != self._lamp:
                gl.glDisable(self._lamp)
                gl.glEnable(light)
                self._lamp = light
            self._light = light
        if material.is_two_sided != old.is_two_sided:
            _switch(gl.GL_CULL_FACE, not material.is_two_sided)

    def _bind(self, texture: Texture | None, *, has_mipmaps: bool) -> None:
        if texture is None:
            return
        name = self._textures.in_use.get(id(texture)) or self._textures.take_up(texture)
        gl.glBindTexture(gl.GL_TEXTURE_2D, name)
        if self._filtered_for[name] != (use := (self._is_draft, has_mipmaps)):
            self._filtered_for[name] = use
            self._filter(texture, name, has_mipmaps=has_mipmaps)

    def _send(self, texture: Texture) -> int:
        name = gl.new_name(gl.glGenTextures)
        self._filtered_for[name] = self._filters[name] = None
        self._mipmapped.discard(name)
        gl.glBindTexture(gl.GL_TEXTURE_2D, name)
        wrap = gl.GL_REPEAT if texture.repeats else gl.GL_CLAMP_TO_EDGE
        gl.glTexParameteri(gl.GL_TEXTURE_2D, gl.GL_TEXTURE_WRAP_S, wrap)
        gl.glTexParameteri(gl.GL_TEXTURE_2D, gl.GL_TEXTURE_WRAP_T, wrap)
        # Surfaces are seen at a slant, for which the usual choice of mipmap blurs.
        gl.glTexParameterf(gl.GL_TEXTURE_2D, gl.GL_TEXTURE_LOD_BIAS, -0.5)
        pixels = np.ascontiguousarray(texture.pixels)
        _upload(0, pixels.shape[1::-1], pixels.ctypes.data_as(ctypes.c_void_p))
        return name

    def _filter(self, texture: Texture, name: int, *, has_mipmaps: bool) -> None:
        """Set how the bound texture is read. Its mipmaps are made when they are first needed."""
        # In software, a draft is cheaper for reading one texel a pixel instead of four.
        is_smooth = texture.smoothing in (("always",) if self._is_draft else ("always", "at rest"))
        has_mipmaps &= not (self._is_draft and (texture.repeats or texture.is_broad))
        if has_mipmaps and name not in self._mipmapped:
            self._mipmapped.add(name)
            _upload_mipmaps(texture.pixels)
            if self._is_anisotropic:
                gl.glTexParameteri(gl.GL_TEXTURE_2D, gl.GL_TEXTURE_MAX_ANISOTROPY_EXT, 8)
        if self._filters[name] != (is_smooth, has_mipmaps):
            self._filters[name] = is_smooth, has_mipmaps
            _set_filters(is_smooth=is_smooth, has_mipmaps=has_mipmaps)


def _set_filters(*, is_smooth: bool, has_mipmaps: bool) -> None:
    grow = gl.GL_LINEAR if is_smooth else gl.GL_NEAREST
    shrink = gl.GL_LINEAR_MIPMAP_NEAREST if is_smooth else gl.GL_NEAREST_MIPMAP_NEAREST
    gl.glTexParameteri(gl.GL_TEXTURE_2D, gl.GL_TEXTURE_MAG_FILTER, grow)
    gl.glTexParameteri(gl.GL_TEXTURE_2D, gl.GL_TEXTURE_MIN_FILTER, shrink if has_mipmaps else grow)
    # Mesa would compile another shader for a texture that has mipmaps, even with none in use.
    gl.glTexParameteri(gl.GL_TEXTURE_2D, gl.GL_TEXTURE_MAX_LEVEL, 1000 if has_mipmaps else 0)


def _upload(level: int, size: tuple[int, ...], content: bytes | ctypes.c_void_p) -> None:
    rgba = gl.GL_RGBA
    gl.glTexImage2D(gl.GL_TEXTURE_2D, level, rgba, *size, 0, rgba, gl.GL_UNSIGNED_BYTE, content)


def _upload_mipmaps(pixels: Array) -> None:
    """Make them with pygame, since llvmpipe's own took half a second of every start."""
    content, size = pixels.tobytes(), pixels.shape[1::-1]
    for level in range(1, max(size).bit_length()):
        image = pygame.image.frombuffer(content, size, "RGBA")
        size = (max(size[0] // 2, 1), max(size[1] // 2, 1))
        content = pygame.transform.smoothscale(image, size).get_buffer().raw
        _upload(level, size, content)
