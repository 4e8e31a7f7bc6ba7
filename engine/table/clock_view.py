"""The game clock that stands beside the board: a wooden case, two faces and two plungers."""

import math
from collections.abc import Mapping
from functools import cache

import numpy as np
import pygame

from engine.core.memo import Memo
from engine.match.clock import Clock
from engine.render import painting, shapes, writing
from engine.render.mesh import Item, Material, Texture, joined
from engine.render.space import pose
from engine.table import platform
from engine.table.sides import Sides

WIDTH, HEIGHT, DEPTH, LEAN = 6.0, 2.7, 2.6, 1.5  # The face leans back by LEAN, toward the camera.
FACE_SIZE = (256, 192)
INKS = {
    "idle": ("#cfc4a8", "#6d6350"),
    "running": ("#fff6d8", "#22170e"),
    "low": ("#e8402e", "white"),
}


def reading(clock: Clock) -> str:
    minutes, seconds = divmod(math.ceil(clock.seconds), 60)
    hours = f"{minutes // 60}:{minutes % 60:02}" if minutes >= 60 else minutes
    return f"{hours}:{seconds:02}"


@cache
def _wood() -> Material:
    grain = painting.pixels(painting.wood(256, "c98a4b", "8a5227", rings=14, seed=9))
    return Material(Texture(grain, repeats=True), light=painting.light(gloss=0.12))


def _face(text: str, periods: int, state: str) -> Texture:
    (paper, ink), image = INKS[state], pygame.Surface(FACE_SIZE, pygame.SRCALPHA)
    pygame.draw.rect(image, "#3a2412", box := image.get_rect(), border_radius=34)
    pygame.draw.rect(image, paper, box.inflate(-16, -16), border_radius=28)
    digits = writing.write(text, 112, ink, bold=True)
    digits = pygame.transform.smoothscale(
        digits, (min(digits.width, box.width - 36), digits.height)
    )
    image.blit(digits, digits.get_rect(center=(box.centerx, box.centery - (18 if periods else 2))))
    for index in range(shown := min(periods, 7)):
        pygame.draw.circle(image, ink, (box.centerx + 30 * (index - (shown - 1) / 2), 152), 11)
    return painting.picture(image.premul_alpha(), "always")


class ClockView:
    def __init__(self, half_size: tuple[float, float], sides: Sides) -> None:
        x, z = half_size[0] + 3.7, -6.2
        self._place, self._sides = pose((x, platform.FLOOR, z), yaw=-14), sides
        self._memo = Memo[list[Item]]()
        corners = np.array([(-1, -1), (-1, 1), (1, 1), (1, -1)]) * (WIDTH / 2, DEPTH / 2)
        body = shapes.prism(corners, np.minimum(corners, (WIDTH, DEPTH / 2 - LEAN)), 0.3, HEIGHT)
        case = joined([body, shapes.block(WIDTH + 0.3, DEPTH + 0.3, 0, 0.3)]).moved(self._place)
        self.case = [Item(case, _wood()), platform.round_shadow(x, z, 2.9)]

    def faces(self, clocks: Mapping[int, Clock], running: int | None) -> list[Item]:
        items = []
        for across, side in zip((-1, 1), self._sides.far_and_near, strict=True):
            clock, is_running = clocks[side], side == running
            state = "low" if clock.is_low else "running" if is_running else "idle"
            shown = reading(clock), clock.overtime or clock.periods, state
            items += self._memo(side, shown, self._dial, across, *shown)
            items += self._memo(-side, is_running, self._plunger, across, side, is_running)
        return items

    def _dial(self, across: int, text: str, periods: int, state: str) -> list[Item]:
        left, right = across * WIDTH / 4.2 - 1.36, across * WIDTH / 4.2 + 1.36
        top, bottom = (
            (0.3 + share * (HEIGHT - 0.3), DEPTH / 2 - share * LEAN + 0.04) for share in (0.9, 0.1)
        )
        corners = np.array([[(left, *top), (left, *bottom), (right, *bottom), (right, *top)]])
        material = Material(_face(text, periods, state), is_translucent=True)
        return [Item(shapes.quads(corners).moved(self._place), material)]

    def _plunger(self, across: int, side: int, is_up: bool) -> list[Item]:
        """Return a knob in the side's colour, which stands up while its time runs."""
        height = HEIGHT + (0.6 if is_up else 0.12)
        stem = shapes.lathe([(0, height), (0.14, height), (0.14, HEIGHT)], 10)
        knob = shapes.ball().moved(pose((0, height, 0), scale=(0.62, 0.28, 0.5)))
        parts = shapes.painted("d9b04a", stem), shapes.painted(self._sides.colors[side][1:], knob)
        place = self._place @ pose((across * WIDTH / 4.2, 0, -LEAN / 2))
        return [Item(joined(parts).moved(place), Material(light=painting.light()))]
