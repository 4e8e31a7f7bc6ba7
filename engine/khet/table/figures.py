"""Pieces in their places, at rest or carried."""

from dataclasses import dataclass, field, replace
from functools import cache, lru_cache

import numpy as np

from effects.easing import smoothstep
from engine.khet.pieces import Kind, Piece, Rules, Square
from engine.khet.table import carving
from engine.khet.table.layout import Layout
from engine.render import painting
from engine.render.camera import Camera
from engine.render.mesh import Item, Material, Texture
from engine.render.painting import blend, rgb
from engine.render.space import Array, apply, pose

Pieces = dict[Square, Piece]
TALLEST = 3.4
FAINT = (0.55, 0.55, 0.55, 0.55)  # Premultiplied.


@cache
def polish() -> Material:
    return Material(light=painting.light(ambient=0.58, gloss=0.22, sharpness=30, rim=0.2))


@cache
def _glass() -> Material:
    x, y = painting.plane(128)
    slant = x + 0.9 * y
    glints = smoothstep(0.16, 0.12, abs(slant - 0.2)) + smoothstep(0.05, 0.03, abs(slant - 0.55))
    sky = blend(rgb("d5fbff"), rgb("27b4dd"), (y + 1) / 2)
    return Material(Texture(painting.pixels(blend(sky, (1, 1, 1), 0.8 * glints))))


@dataclass(frozen=True, eq=False)
class Carry:
    """A piece, or the top of a stack, away from its square or turned clockwise on it."""

    square: Square
    top_only: bool = False
    offset: Array = field(default_factory=lambda: np.zeros(3))
    degrees: float = 0.0
    scale: float = 1.0

    def toward(self, other: "Carry", share: float) -> "Carry":
        offset = self.offset + (other.offset - self.offset) * share
        degrees = self.degrees + (other.degrees - self.degrees) * share
        return replace(other, offset=offset, degrees=degrees)


@dataclass(frozen=True)
class Touch:
    square: Square
    place: Array
    is_on_top: bool  # Of a stack.


@dataclass(frozen=True)
class Figures:
    layout: Layout
    rules: Rules

    def items(self, piece: Piece, carry: Carry) -> list[Item]:
        place = self.layout.at(carry.square) + carry.offset
        yaw = 0 if piece.facing is None else self.layout.yaw(piece.facing)
        mesh = carving.stonework(piece.kind, piece.color, is_djed=self.rules is not Rules.KHET2)
        items = []
        for tier in range(piece.height)[carry.top_only :]:
            width = carry.scale * (0.74 if tier else 1)  # Or a stack's top would hide the rest.
            raised, turn = place + (0, tier * carving.OBELISK_STEP, 0), 45 * tier - carry.degrees
            matrix = pose(raised, yaw=yaw + turn, scale=(width, carry.scale, width))
            items.append(Item(mesh, polish(), matrix))
        if glass := carving.mirror(piece.kind):
            items.append(Item(glass, _glass(), items[0].matrix))
        return items

    def ghost(self, piece: Piece, square: Square) -> list[Item]:
        """Return the piece on that square, half transparent."""
        return [
            Item(item.mesh.tinted(FAINT), replace(item.material, is_translucent=True), item.matrix)
            for item in self.items(piece, Carry(square))
        ]

    def picture(self, pieces: Pieces, carries: list[Carry]) -> tuple[list[Item], list[Item]]:
        """Return the items at rest, and those being carried."""
        resting, moving = dict(pieces), []
        for carry in carries:
            piece = resting.pop(carry.square)
            moving += self.items(piece, carry)
            if carry.top_only:
                resting[carry.square] = replace(piece, height=1)
        return _standing(self, tuple(resting.items())), moving

    def touch(self, pieces: Pieces, pixel: tuple[float, float], camera: Camera) -> Touch | None:
        """Return the nearest piece under the pixel, or else the square, even off the board."""
        ground = camera.pick(pixel)
        if ground is None:
            return None
        eye = camera.ray(pixel)[0]
        rise = (eye - ground) / (eye - ground)[1]
        touches = [Touch(self.layout.square_at(ground), ground, is_on_top=False)]
        beneath = {self.layout.square_at(ground + rise * h) for h in np.linspace(0, TALLEST, 16)}
        for square in beneath & pieces.keys():
            for tier, item in enumerate(_figure(self, square, pieces[square])):
                along = item.mesh.struck_at(*apply(np.linalg.inv(item.matrix), [eye, ground]))
                if along is not None:
                    is_on_top = tier == 1 and pieces[square].kind is Kind.OBELISK
                    touches.append(Touch(square, eye + (ground - eye) * along, is_on_top))
        return max(touches, key=lambda touch: touch.place[1])


@lru_cache(maxsize=256)
def _figure(figures: Figures, square: Square, piece: Piece) -> list[Item]:
    return figures.items(piece, Carry(square))


@lru_cache(maxsize=2)
def _standing(figures: Figures, pieces: tuple[tuple[Square, Piece], ...]) -> list[Item]:
    items = [item for entry in pieces for item in _figure(figures, *entry)]
    return sorted(items, key=lambda item: item.material is polish())  # Fewer switches.
