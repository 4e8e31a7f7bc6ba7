"""The copies of meshes on the GPU."""

import ctypes
from typing import NamedTuple

from engine.render import gl
from engine.render.copies import Copies
from engine.render.mesh import Mesh

MOST_SPARES = 16  # Buffers kept for the meshes that are made anew each frame.


class _Names(NamedTuple):
    vertices: int
    triangles: int
    vertex_array: int  # It binds both in one call, and is 0 where the driver has none, as on a Mac.


class Buffers:
    def __init__(self) -> None:
        self._has_vertex_arrays = "GL_ARB_vertex_array_object" in gl.text(gl.GL_EXTENSIONS)
        if self._has_vertex_arrays:
            self._bind_vertex_array = gl.entry(gl.glBindVertexArray, ctypes.c_uint)
        self._fill = gl.entry(
            gl.glBufferData, ctypes.c_uint, ctypes.c_ssize_t, ctypes.c_char_p, ctypes.c_uint
        )
        self.copies = Copies(self._send)

    def tidy(self, spares: int = MOST_SPARES) -> None:
        """Free the buffers that no mesh uses, but for a few."""
        while len(self.copies.unused) > spares:
            names = self.copies.unused.pop()
            gl.glDeleteBuffers(*gl.one(names.vertices))
            gl.glDeleteBuffers(*gl.one(names.triangles))
            if names.vertex_array:
                gl.glDeleteVertexArrays(*gl.one(names.vertex_array))

    def bind(self, mesh: Mesh) -> None:
        names = self.copies.in_use.get(id(mesh)) or self.copies.take_up(mesh)
        if vertex_array := names.vertex_array:
            self._bind_vertex_array(vertex_array)
        else:
            _point_at(names)

    def _send(self, mesh: Mesh) -> _Names:
        names = self.copies.unused.pop() if self.copies.unused else self._new_names()
        for name, array in ((names.vertices, mesh.vertices), (names.triangles, mesh.triangles)):
            gl.glBindBuffer(gl.GL_ARRAY_BUFFER, name)
            self._fill(gl.GL_ARRAY_BUFFER, array.nbytes, array.tobytes(), gl.GL_STATIC_DRAW)
        return names

    def _new_names(self) -> _Names:
        vertex_array = gl.new_name(gl.glGenVertexArrays) if self._has_vertex_arrays else 0
        names = _Names(gl.new_name(gl.glGenBuffers), gl.new_name(gl.glGenBuffers), vertex_array)
        if vertex_array:
            self._bind_vertex_array(vertex_array)
            _point_at(names)
        return names


def _point_at(names: _Names) -> None:
    gl.glBindBuffer(gl.GL_ARRAY_BUFFER, names.vertices)
    gl.glBindBuffer(gl.GL_ELEMENT_ARRAY_BUFFER, names.triangles)
    gl.glInterleavedArrays(gl.GL_T2F_C4F_N3F_V3F, 0, None)
