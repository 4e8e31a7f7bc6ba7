"""The game clock that stands beside the board: a wooden case, two faces and two plungers."""

import math
from collections.abc import Mapping
from functools import cache

import numpy as np
import pygame

from engine.core.memo import Memo
from engine.match.clock import Clock
from engine.render import painting, shapes, writing
from engine.render.camera import Camera
from engine.render.mesh import Item, Material, Mesh, Texture, both_sides, joined
from engine.render.space import Array, apply, pose
from engine.table import platform
from engine.table.sides import Sides

# In the case's own space, whose origin is the middle of its front.
HALF_WIDTH, HALF_HEIGHT, DEPTH, LEAN_DEGREES = 2.95, 1.5, 1.5, 38
DIAL_ASIDE, DIAL_HALF_SIZE = 1.36, (1.2, 0.98)
FACE_SIZE = (256, 208)
INKS = {
    "idle": ("#cfc4a8", "#6d6350"),
    "running": ("#fff6d8", "#22170e"),
    "idle and low": ("#cfc4a8", "#a8301f"),
    "running and low": ("#e8402e", "white"),
}


def reading(clock: Clock) -> str:
    minutes, seconds = divmod(math.ceil(clock.seconds), 60)
    hours = f"{minutes // 60}:{minutes % 60:02}" if minutes >= 60 else minutes
    return f"{hours}:{seconds:02}"


def _outline(half_width: float, half_height: float, z: float) -> Array:
    """Return a loop of points around a rectangle with well rounded corners."""
    angles = np.linspace(0, 2 * np.pi, 49)
    x, y = (np.sign(wave) * abs(wave) ** 0.42 for wave in (np.cos(angles), np.sin(angles)))
    return np.stack([half_width * x, half_height * y, 0 * x + z], -1)


def _brass(mesh: Mesh) -> Item:
    return Item(mesh, Material(light=painting.light("e6b84f", gloss=0.7, sharpness=14)))


@cache
def _case() -> list[Item]:
    insets = np.array([1.5, 0.3, 0.1, 0, 0, 0.25, 1.5])
    depths = np.array([0, 0, 0.07, 0.3, DEPTH - 0.3, DEPTH, DEPTH])
    rings = zip(HALF_WIDTH - insets, HALF_HEIGHT - insets, -depths, strict=True)
    shell = np.array([_outline(*ring) for ring in rings])
    body = shapes.surface(shell, uv=(shell[..., 1::-1] + shell[..., 2:]) / (5, 9))
    grain = painting.pixels(painting.wood(256, "b8683c", "6e3118", rings=14, seed=9))
    wood = Material(Texture(grain, repeats=True), painting.light(ambient=0.6, gloss=0.2))
    rim = _outline(*DIAL_HALF_SIZE, 0.02) + (DIAL_ASIDE, 0, 0)
    bezel = shapes.tube(rim, np.full(len(rim), 0.09), 6, across=(0, 0, 1))
    collar = shapes.ring(0.3, 0.1, 14, 5).moved(pose((DIAL_ASIDE, HALF_HEIGHT, -DEPTH / 2)))
    foot = shapes.egg((2.0, -HALF_HEIGHT, -0.45), (0.42, 0.36, 0.42))
    prop = shapes.tube(np.array([(1.7, 0, -1.2), (1.9, -0.3, -2.3)]), np.full(2, 0.12), 6)
    return [Item(body, wood), _brass(both_sides(joined([bezel, collar, foot, prop])))]


def _face(text: str, periods: int, state: str) -> Texture:
    (paper, ink), image = INKS[state], pygame.Surface(FACE_SIZE, pygame.SRCALPHA)
    image.fill(paper, box := image.get_rect())
    digits = writing.write(text, 112, ink, bold=True)
    digits = pygame.transform.smoothscale(
        digits, (min(digits.width, box.width - 48), digits.height)
    )
    image.blit(digits, digits.get_rect(center=(box.centerx, box.centery - (18 if periods else 2))))
    for index in range(shown := min(periods, 7)):
        pygame.draw.circle(image, ink, (box.centerx + 30 * (index - (shown - 1) / 2), 160), 11)
    return painting.picture(image.premul_alpha(), "always")


class ClockView:
    def __init__(self, half_size: tuple[float, float], sides: Sides) -> None:
        x, z = half_size[0] + 3.9, half_size[1] - 16.6  # Behind where Go has a lid.
        self._place = pose((x, platform.FLOOR + 1.85, z), yaw=-10) @ pose(pitch=-LEAN_DEGREES)
        self._sides, self._memo = sides, Memo[list[Item]]()
        self.case = [Item(part.mesh.moved(self._place), part.material) for part in _case()]
        self.case += [platform.round_shadow(x + aside, z, 1.5) for aside in (-1.4, 1.4)]

    def suits(self, camera: Camera) -> bool:
        """Return False if the view from above would cut off a face, and so show the wrong time."""
        edge = apply(self._place, (HALF_WIDTH, 0, 0))
        return not camera.is_flat or bool(camera.pixels_of(edge)[0] < camera.size[0])

    def faces(self, clocks: Mapping[int, Clock], running: int | None) -> list[Item]:
        items = []
        for across, side in zip((-1, 1), self._sides.far_and_near, strict=True):
            clock, is_running = clocks[side], side == running
            state = ("running" if is_running else "idle") + (" and low" if clock.is_low else "")
            shown = reading(clock), clock.overtime or clock.periods, state
            items += self._memo(side, shown, self._dial, across, *shown)
            items += self._memo(-side, is_running, self._plunger, across, side, is_running)
        return items

    def _dial(self, across: int, text: str, periods: int, state: str) -> list[Item]:
        disc = np.array([_outline(0, 0, 0.03), _outline(*DIAL_HALF_SIZE, 0.03)])
        uv = disc[..., :2] / DIAL_HALF_SIZE * (0.5, -0.5) + 0.5
        dial = shapes.surface(disc + (across * DIAL_ASIDE, 0, 0), (0, 0, 1), uv)
        return [Item(dial.moved(self._place), Material(_face(text, periods, state)))]

    def _plunger(self, across: int, side: int, is_up: bool) -> list[Item]:
        """Return a knob in the side's colour, which stands up while its time runs."""
        place = self._place @ pose(
            (across * DIAL_ASIDE, HALF_HEIGHT + (0.75 if is_up else 0.25), -DEPTH / 2)
        )
        stem = shapes.lathe([(0.15, 0), (0.15, -0.8)], 10)
        knob = shapes.painted(
            self._sides.colors[side][1:], shapes.ball().moved(pose(scale=(0.6, 0.27, 0.6)))
        )
        glossy = Material(light=painting.light(gloss=0.5))
        return [_brass(stem.moved(place)), Item(knob.moved(place), glossy)]
