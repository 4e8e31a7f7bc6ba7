"""Turns frames into pixels, redrawing only what changed, so that no GPU is needed.

Three canvases feed one another: the still things; those plus the moving things; and that, smoothed,
plus the panels. A change is repaired from its own canvas onward, within its own rectangle.
A new camera spoils all three. A GPU just redraws them. In software we show a quick draft while the
camera moves, and once it rests we rebuild the first canvas a strip at a time.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from pygame import Rect

from engine.render.camera import Camera
from engine.render.canvas import Canvas, Framebuffer, has_framebuffers
from engine.render.damage import Layer, item_areas, merged, overlay_areas
from engine.render.mesh import Item, Overlay
from engine.render.painter import Painter

SOFTWARE_STRIPS = 8


@dataclass(frozen=True)
class Frame:
    camera: Camera
    background: tuple[float, float, float]
    still: Sequence[Item]  # Changes now and then, as when a stone is placed.
    moving: Sequence[Item]
    overlays: Sequence[Overlay] = ()


class Renderer:
    def __init__(self, *, is_software: bool) -> None:
        self._is_software, self._can_refine = is_software, has_framebuffers()
        self._painter = Painter()
        self._still, self._moving = Layer(item_areas), Layer(item_areas)
        self._overlays = Layer(overlay_areas)
        self._framebuffers: list[Framebuffer] = []
        self._camera: Camera | None = None
        self._stale: list[Rect] = []  # Parts of the first canvas that are yet to be drawn.
        self._shows_draft = True

    @property
    def is_refining(self) -> bool:
        return self._can_refine and self._shows_draft

    def draw(self, frame: Frame, *, is_exposed: bool = False) -> bool:
        """Draw to the window's back buffer if there is anything new to show, and say if there was."""
        self._painter.tidy()
        camera, whole = frame.camera, Rect((0, 0), frame.camera.size)
        has_moved = camera != self._camera
        if has_moved:
            self._start_over(camera, whole)
        still = merged(self._still.update(frame.still, camera), whole)
        scene = merged(still + self._moving.update(frame.moving, camera), whole)
        panels = merged(self._overlays.update(frame.overlays, camera), whole)
        has_changed = bool(scene or panels or is_exposed)

        if self._can_refine and not (has_moved and self._is_software):
            self._allocate(camera.size)
            for area in self._stale[-1:] + ([] if has_moved else still):
                self._repair_still(frame, area)
            del self._stale[-1:]
        if self._stale:
            if has_changed:
                self._draw_draft(frame, whole)
            return has_changed
        if self._shows_draft:
            self._shows_draft, has_changed, scene = False, True, [whole]
        if has_changed:
            self._compose(camera, scene, merged(scene + panels, whole))
            Canvas(camera.size).copy_from(self._framebuffers[2], whole)
        return has_changed

    def _start_over(self, camera: Camera, whole: Rect) -> None:
        self._camera, self._shows_draft = camera, True
        for layer in (self._still, self._moving, self._overlays):
            layer.forget()
        height = -(-whole.height // (SOFTWARE_STRIPS if self._is_software else 1))
        tops = range(0, whole.height, height)
        self._stale = [Rect(0, top, whole.width, height).clip(whole) for top in tops]

    def _allocate(self, size: tuple[int, int]) -> None:
        if not self._framebuffers or self._framebuffers[0].size != size:
            for framebuffer in self._framebuffers:
                framebuffer.delete()
            self._framebuffers = [Framebuffer(size, is_3d=is_3d) for is_3d in (True, True, False)]

    def _repair_still(self, frame: Frame, area: Rect) -> None:
        self._framebuffers[0].select(area)
        self._painter.clear(frame.background)
        self._painter.draw(self._still.within(area), frame.camera)

    def _compose(self, camera: Camera, scene_areas: list[Rect], picture_areas: list[Rect]) -> None:
        still, scene, picture = self._framebuffers
        for area in scene_areas:
            scene.copy_from(still, area)
            self._painter.draw(self._moving.within(area), camera)
        for area in picture_areas:
            picture.copy_from(scene, area)
            self._painter.draw_flat(self._overlays.within(area), camera.size)

    def _draw_draft(self, frame: Frame, whole: Rect) -> None:
        Canvas(whole.size).select(whole)
        self._painter.clear(frame.background)
        for layer in (self._still, self._moving):
            self._painter.draw(layer.within(whole), frame.camera, is_draft=self._is_software)
        self._painter.draw_flat(frame.overlays, whole.size)
