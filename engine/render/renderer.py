"""Turns frames into pixels, redrawing only what changed, so that no GPU is needed.

Three canvases feed one another: the still things; those plus the moving things; and that, smoothed,
plus the panels. A change is repaired from its own canvas onward, within its own rectangle.
A new camera spoils all three, so while it moves everything is drawn afresh: in software as a quick
draft. Once it rests the first canvas is rebuilt, in software a strip a frame.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from pygame import Rect

from engine.render.camera import Camera
from engine.render.canvas import Canvas, Framebuffer, PictureBuffer, SceneBuffer, has_framebuffers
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
        self._is_software = is_software or not has_framebuffers()
        self._painter = Painter()
        self._still, self._moving = Layer(item_areas), Layer(item_areas)
        self._overlays = Layer(overlay_areas)
        self._framebuffers: list[Framebuffer] = []
        self._camera: Camera | None = None
        self._stale: list[Rect] = []  # Parts of the first canvas that are yet to be drawn.

    @property
    def is_refining(self) -> bool:
        return has_framebuffers() and bool(self._stale)

    def draw(self, frame: Frame, *, is_exposed: bool = False) -> bool:
        """Draw to the window's back buffer if there is anything new, and say whether there was."""
        self._painter.tidy()
        camera, whole = frame.camera, Rect((0, 0), frame.camera.size)
        if camera != self._camera:
            self._start_over(camera, whole)
            self._draw_afresh(frame, whole)
            return True
        is_first = self._still.is_empty
        still = merged(self._still.update(frame.still, camera), whole)
        scene = merged(still + self._moving.update(frame.moving, camera), whole)
        picture = merged(scene + self._overlays.update(frame.overlays, camera), whole)
        has_changed = is_exposed or bool(picture)
        if has_framebuffers():
            for area in self._stale[-1:] + ([] if is_first else still):
                self._repair_still(frame, area)
            if len(self._stale) == 1:
                has_changed, scene, picture = True, [whole], [whole]
            del self._stale[-1:]
        if has_changed and self._stale:
            self._draw_afresh(frame, whole)
        elif has_changed:
            self._compose(camera, scene, picture)
            Canvas(camera.size).copy_from(self._framebuffers[2], whole)
        return has_changed

    def draw_fully(self, frame: Frame) -> None:
        self.draw(frame, is_exposed=True)
        while self.is_refining:
            self.draw(frame)

    def _start_over(self, camera: Camera, whole: Rect) -> None:
        self._camera = camera
        for layer in (self._still, self._moving, self._overlays):
            layer.forget()
        height = -(-whole.height // (SOFTWARE_STRIPS if self._is_software else 1))
        tops = range(0, whole.height, height)
        self._stale = [Rect(0, top, whole.width, height).clip(whole) for top in tops]

    def _canvases(self, size: tuple[int, int]) -> list[Framebuffer]:
        if not self._framebuffers or self._framebuffers[0].size != size:
            for framebuffer in self._framebuffers:
                framebuffer.delete()
            self._framebuffers = [SceneBuffer(size), SceneBuffer(size), PictureBuffer(size)]
        return self._framebuffers

    def _repair_still(self, frame: Frame, area: Rect) -> None:
        still = self._canvases(frame.camera.size)[0]
        still.select(area)
        self._painter.clear(frame.background)
        self._painter.draw(self._still.within(area), frame.camera, still)

    def _compose(self, camera: Camera, scene_areas: list[Rect], picture_areas: list[Rect]) -> None:
        still, scene, picture = self._framebuffers
        for area in scene_areas:
            scene.copy_from(still, area)
            self._painter.draw(self._moving.within(area), camera, scene)
        for area in picture_areas:
            picture.copy_from(scene, area)
            self._painter.draw_flat(self._overlays.within(area), picture)

    def _draw_afresh(self, frame: Frame, whole: Rect) -> None:
        window = Canvas(whole.size)
        route: list[Canvas] = [] if self._is_software else [*self._canvases(whole.size)[1:]]
        route.append(window)
        route[0].select(whole)
        self._painter.clear(frame.background)
        for items in (frame.still, frame.moving):
            self._painter.draw(items, frame.camera, route[0], is_draft=self._is_software)
        for source, canvas in pairwise(route):
            canvas.copy_from(source, whole)
        self._painter.draw_flat(frame.overlays, window)
