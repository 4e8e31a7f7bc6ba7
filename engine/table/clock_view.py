"""The game clock that stands beside the board: a wooden case, two faces and two plungers."""

import math
from collections.abc import Mapping
from dataclasses import replace
from functools import cache

import numpy as np
import pygame

from engine.core.memo import Memo
from engine.match.clock import Clock
from engine.render import painting, shapes, writing
from engine.render.camera import Camera
from engine.render.mesh import Item, Material, Mesh, Texture, both_sides, joined
from engine.render.space import Array, apply, pose, unit
from engine.table import platform
from engine.table.sides import Sides

# In the case's own space, whose origin is the middle of its front.
HALF_WIDTH, HALF_HEIGHT, DEPTH = 2.95, 1.5, 1.5
DIAL_ASIDE, DIAL_HALF_SIZE = 1.36, (1.2, 0.98)
LEAN = pose((0, 2.0, 0), pitch=-38)  # From that space to the plinth's.
FACE_SIZE = (256, 208)
INKS = {
    "idle": ("#cfc4a8", "#4f4636"),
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
    return Item(mesh, Material(light=painting.light("d9a640", gloss=0.35, sharpness=24, rim=0.1)))


def _block(half_width: float, half_height: float, depth: float, bevel: float) -> Mesh:
    """Return a wooden block with rounded edges, whose front is at z = 0."""
    turn = np.linspace(0, np.pi / 2, 5)
    insets = np.array([half_height, bevel + 0.02, *(bevel - bevel * np.sin(turn))])
    depths = np.array([0, 0, *(bevel - bevel * np.cos(turn))])
    rings = zip([*insets, *insets[::-1]], [*depths, *(depth - depths[::-1])], strict=True)
    shell = np.array([_outline(half_width - by, half_height - by, -z) for by, z in rings])
    # The sides are unfolded outward, so that the grain runs on around the edges.
    outward = unit(_outline(1, 1, 0))
    return shapes.surface(shell, uv=(shell - outward * shell[..., 2:])[..., 1::-1] / (5, 9))


@cache
def _case() -> list[Item]:
    body = _block(HALF_WIDTH, HALF_HEIGHT, DEPTH, 0.32).moved(LEAN)
    plinth = _block(HALF_WIDTH, 1.5, 0.55, 0.2).moved(pose((0, 0.85, -0.4), pitch=-90))
    grain = painting.pixels(painting.wood(256, "b8683c", "6e3118", rings=14, seed=9))
    wood = Material(Texture(grain, repeats=True), painting.light(ambient=0.6, gloss=0.2))
    rim = _outline(*DIAL_HALF_SIZE, 0.02) + (DIAL_ASIDE, 0, 0)
    bezel = shapes.tube(rim, np.full(len(rim), 0.09), 6, across=(0, 0, 1))
    collar = shapes.egg((DIAL_ASIDE, HALF_HEIGHT - 0.04, -DEPTH / 2), (0.4, 0.18, 0.4))
    feet = (shapes.egg((2.2, 0.22, z), (0.36, 0.24, 0.36)) for z in (0.55, -1.35))
    fittings = both_sides(joined([joined([bezel, collar]).moved(LEAN), *feet]))
    return [Item(joined([body, plinth.tinted((0.75, 0.72, 0.72, 1))]), wood), _brass(fittings)]


def _face(text: str, periods: int, state: str) -> Texture:
    (paper, ink), image = INKS[state], pygame.Surface(FACE_SIZE, pygame.SRCALPHA)
    image.fill(paper, box := image.get_rect())
    digits = writing.write(text, 112 if len(text) < 6 else 84, ink, bold=True)
    size = min(digits.width, box.width - 48), digits.height
    digits = pygame.transform.smoothscale(digits, size)
    image.blit(digits, digits.get_rect(center=(box.centerx, box.centery - (18 if periods else 2))))
    for index in range(shown := min(periods, 7)):
        pygame.draw.circle(image, ink, (box.centerx + 30 * (index - (shown - 1) / 2), 160), 11)
    return painting.picture(image.premul_alpha(), "always")


class ClockView:
    def __init__(self, half_size: tuple[float, float], sides: Sides) -> None:
        # It stands behind Go's lid. Beside a wider board, the platform ends sooner.
        x, z = half_size[0] + 3.4, half_size[1] - (13.6 if half_size[0] > half_size[1] else 16.6)
        stand = pose((x, platform.FLOOR, z), yaw=-10)
        self._place, self._sides, self._memo = stand @ LEAN, sides, Memo[list[Item]]()
        under = stand @ pose((0.3, 0, -0.3), scale=(9.6, 1, 6))
        self.case = [Item(part.mesh.moved(stand), part.material) for part in _case()]
        self.case.append(replace(platform.shadow((0, 0.03, 0), 1, 0.85), matrix=under))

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
        height = HALF_HEIGHT + (0.75 if is_up else 0.25)
        place = self._place @ pose((across * DIAL_ASIDE, height, -DEPTH / 2))
        stem = shapes.lathe([(0.15, 0), (0.15, -0.8)], 10)
        knob = shapes.ball(10, 24).moved(place @ pose(scale=(0.6, 0.3, 0.6)))
        glossy = painting.light(self._sides.colors[side][1:], gloss=0.5, sharpness=30)
        return [_brass(stem.moved(place)), Item(knob, Material(light=glossy))]
