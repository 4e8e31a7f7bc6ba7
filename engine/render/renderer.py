"""Turns frames into pixels, redrawing only what changed, so that no GPU is needed.

In software, four canvases feed one another: the still things; those plus the moving things; that,
smoothed; and that plus the panels. A change is repaired within its own rectangle, from its own
canvas on, so the second canvas is just a tile. A new camera spoils them all, so while it moves
everything is drawn afresh, as a quick draft. Once it rests the first canvas is rebuilt, a strip
after each frame, and meanwhile a draft stands in for the third.

A GPU draws every changed frame afresh. It has the time, and some copy multisampled depth wrongly.
"""

from collections.abc import Sequence, Set
from dataclasses import dataclass, field, replace

from pygame import Rect

from engine.render import gl
from engine.render.camera import Camera
from engine.render.canvas import Canvas, Framebuffer, PictureBuffer, SceneBuffer
from engine.render.damage import Layer, item_areas, merged, overlay_areas, tiles
from engine.render.mesh import Daylight, Item, Overlay
from engine.render.painter import Painter
from engine.render.sky_picture import SkyPicture
from engine.render.space import Array

STRIPS = 8
# When more still triangles than this come or go at once, as in a jump across a game, a draft goes
# first. It is about 150 Go stones, whose repair takes as long as an input may wait.
MOST_REPAIRED = 45_000


@dataclass(frozen=True)
class Frame:
    camera: Camera
    still: Sequence[Item]  # Changes now and then, as when a stone is placed.
    moving: Sequence[Item]
    overlays: Sequence[Overlay] = ()
    daylight: Daylight = field(default_factory=Daylight)
    # Still too, but it changes only with the camera or the daylight. The first is behind all else.
    sky: Sequence[Item] = ()
    shake: tuple[int, int] = (0, 0)  # Pixels by which the finished picture is jolted.


def _turnover(before: Set[Item], after: Set[Item]) -> int:
    """Return how many triangles have come, or how many have gone if that is more."""
    changes = after - before, before - after
    return max(sum(len(item.mesh.triangles) for item in items) for items in changes)


class Renderer:
    def __init__(self, *, is_software: bool) -> None:
        self._is_software = is_software
        self._painter = Painter(is_software=is_software)
        self._still, self._moving = Layer(item_areas), Layer(item_areas)
        self._overlays = Layer(overlay_areas)
        self._framebuffers: list[Framebuffer] = []
        self.snapshots: dict[object, Array] = {}  # Kept for panels until the scene changes.
        self._sky: SkyPicture | None = None
        self._size = self._tile_size = (0, 0)
        self._camera: Camera | None = None
        self._stale: list[Rect] = []  # Parts of the first canvas that are yet to be drawn.
        self._is_draft_shown = self._is_camera_still = False
        self._daylight, self._shake = Daylight(), (0, 0)
        self._dated: list[Rect] = []  # Parts of it that were drawn in an earlier light.

    @property
    def is_refining(self) -> bool:
        return self._is_software and bool(self._is_draft_shown or self._dated)

    @property
    def can_sharpen(self) -> bool:
        return self._is_software and bool(self._stale) and self._is_camera_still

    def draw(self, frame: Frame, *, is_exposed: bool = False) -> bool:
        """Draw to the window's back buffer if there is anything new, and say whether there was."""
        self._painter.tidy()
        camera, whole = frame.camera, Rect((0, 0), frame.camera.size)
        has_just_stopped = not self._is_camera_still
        self._is_camera_still = camera == self._camera
        if not self._is_camera_still:
            self._start_over(frame, whole)
            self._draw_afresh(frame, whole)
            return True
        self._allocate()
        if frame.daylight != self._daylight:
            self._daylight, self._dated = frame.daylight, self._strips(whole)
        before = self._still.areas
        still = merged(self._still.update(frame.still, camera) + self._dated[-1:], whole)
        del self._dated[-1:]
        damage = merged(still + self._moving.update(frame.moving, camera), whole)
        if has_just_stopped or not self._is_software:
            still = []  # All of it is stale already.
        elif still and _turnover(before.keys(), self._still.areas.keys()) > MOST_REPAIRED:
            strips = self._strips(still[0].unionall(still))
            self._stale += [strip for strip in strips if strip not in self._stale]
            self._is_draft_shown, still = True, []
        panels = merged(self._overlays.update(frame.overlays, camera), whole)
        if has_just_stopped or (self._is_draft_shown and not self._stale):
            self._is_draft_shown, damage = bool(self._stale), [whole]
        has_changed = is_exposed or bool(damage or panels) or frame.shake != self._shake
        self._shake = frame.shake
        if has_changed and not self._is_software:
            self._draw_afresh(frame, whole)
        elif has_changed:
            for area in still:
                self._repair_still(frame, area)
            if not self._stale:
                self._compose(camera, damage)
            elif damage:  # All at once, since each area would send the same large meshes again.
                self._repair_draft(frame, damage[0].unionall(damage))
            self._add_panels(merged(damage + panels, whole))
            self._show(frame, whole)
        return has_changed

    def sharpen(self, frame: Frame) -> None:
        """Rebuild a strip for the frame just drawn, if its camera has come to rest."""
        if self.can_sharpen:
            self._repair_still(frame, self._stale.pop())
            if not self._stale:
                self._painter.rehearse(frame.camera, self._framebuffers[0], is_draft=False)
                self._painter.rehearse(frame.camera, Canvas(self._size), is_draft=True)
            gl.glFinish()  # Or strips would pile up in the driver, ahead of the next input.

    def change_scene(self) -> None:
        self._painter.change_scene()
        self.snapshots.clear()

    def settle(self) -> None:
        """Let go of what only earlier scenes needed. This one should have been drawn by now."""
        self._painter.settle()

    def draw_fully(self, frame: Frame) -> None:
        self.draw(frame, is_exposed=True)
        while self.is_refining:
            self.sharpen(frame)
            self.draw(frame)

    def snapshot(self, items: Sequence[Item], camera: Camera) -> Array:
        """Return the items on a clear ground, as premultiplied RGBA bytes. The window is spared."""
        whole, scene = Rect((0, 0), camera.size), SceneBuffer(camera.size, camera.size)
        picture = PictureBuffer(camera.size, is_software=self._is_software)
        scene.select(whole)
        self._painter.light(Daylight(), camera)
        self._painter.clear(to=(0, 0, 0, 0))
        self._painter.draw(items, camera, scene)
        picture.copy_from(scene, whole)
        pixels = picture.read()
        scene.delete()
        picture.delete()
        if self._camera:
            self._painter.light(self._daylight, self._camera)
        return pixels

    def _start_over(self, frame: Frame, whole: Rect) -> None:
        self._camera, self._daylight, self._dated = frame.camera, frame.daylight, []
        for layer in (self._still, self._moving, self._overlays):
            layer.areas.clear()
        self._resize(whole.size)
        self._stale, self._is_draft_shown = self._strips(whole), True

    def _strips(self, area: Rect) -> list[Rect]:
        return tiles(area, (area.width, -(-self._size[1] // STRIPS)))

    def _resize(self, size: tuple[int, int]) -> None:
        if size != self._size:
            for framebuffer in filter(None, [*self._framebuffers, self._sky]):
                framebuffer.delete()
            self._size, self._tile_size = size, (size[0] // 3 + 1, size[1] * 2 // 3)
            self._framebuffers, self._sky = [], SkyPicture(size) if self._is_software else None

    def _allocate(self) -> None:
        """Make the canvases if there are none. A first draft in software does without them."""
        if not self._framebuffers:
            picture = PictureBuffer(size := self._size, is_software=self._is_software)
            self._framebuffers = [SceneBuffer(size, size), picture]
            if self._is_software:
                tile = SceneBuffer(size, (self._tile_size[0] + 1, self._tile_size[1] + 1))
                self._framebuffers += [tile, PictureBuffer(size, is_software=True)]

    def _repair_still(self, frame: Frame, area: Rect) -> None:
        still = self._framebuffers[0]
        still.select(area)
        self._painter.light(frame.daylight, frame.camera)
        self._painter.clear()
        self._painter.draw([*self._still.within(area), *frame.sky], frame.camera, still)

    def _compose(self, camera: Camera, areas: list[Rect]) -> None:
        still, _, moving, smooth = self._framebuffers
        for tile in (tile for area in areas for tile in tiles(area, self._tile_size)):
            # Mipmaps are chosen for blocks of 2 x 2 pixels, which must be those of the window.
            moving.corner = tile.left & ~1, tile.top & ~1
            moving.copy_from(still, tile)
            self._painter.draw(self._moving.within(tile), camera, moving)
            smooth.copy_from(moving, tile)

    def _repair_draft(self, frame: Frame, area: Rect) -> None:
        """Draw a draft of the area in the window, which has the depth for it, and keep a copy."""
        window, smooth = Canvas(self._size), self._framebuffers[3]
        nearby = replace(frame, still=self._still.within(area), moving=self._moving.within(area))
        self._draw_scene(nearby, window, area)
        smooth.copy_from(window, area)

    def _add_panels(self, areas: list[Rect]) -> None:
        _, picture, _, smooth = self._framebuffers
        for area in areas:
            picture.copy_from(smooth, area)
            self._painter.draw_flat(self._overlays.within(area), picture)

    def _draw_afresh(self, frame: Frame, whole: Rect) -> None:
        window = Canvas(whole.size)
        if self._is_software:
            self._draw_scene(frame, window, whole)
        else:
            self._allocate()
            scene, picture = self._framebuffers
            self._draw_scene(frame, scene, whole)
            picture.copy_from(scene, whole)
            self._show(frame, whole)
        self._painter.draw_flat(frame.overlays, window)

    def _draw_scene(self, frame: Frame, canvas: Canvas, area: Rect) -> None:
        """Draw all but the panels, in software as a draft."""
        sky = list(frame.sky)
        self._painter.light(frame.daylight, frame.camera)
        if self._sky and sky:
            self._sky.paint(sky.pop(0), frame.camera, self._painter)
            canvas.copy_from(self._sky, area)
        canvas.select(area)
        self._painter.clear(keeps_color=len(sky) < len(frame.sky))
        # What moves is mostly in front, and what it hides need not be shaded.
        solid = [item for item in frame.moving if not item.material.is_translucent]
        sheer = [item for item in frame.moving if item.material.is_translucent]
        items = [*solid, *frame.still, *sky, *sheer]
        self._painter.draw(items, frame.camera, canvas, is_draft=self._is_software)

    def _show(self, frame: Frame, whole: Rect) -> None:
        """Copy the picture to the window. A jolted one goes over it, so no edge is left bare."""
        window, picture = Canvas(whole.size), self._framebuffers[1]
        if any(frame.shake):
            window.copy_from(picture, whole)
        window.copy_from(picture, whole.clip(whole.move(frame.shake)), frame.shake)
        window.select(whole)
