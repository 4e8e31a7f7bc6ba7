"""Pieces in their places, at rest or carried."""

from dataclasses import dataclass, field, replace
from functools import cache

import numpy as np

from engine.core.baking import baked
from engine.core.scene_cache import scene_cache
from engine.khet.pieces import Color, Kind, Piece, Rules, Square
from engine.khet.table import mirrors, statues
from engine.khet.table.carving import GROUND, Model, gilt, glaze, polish
from engine.khet.table.layout import Layout
from engine.render.camera import Camera
from engine.render.mesh import Item
from engine.render.space import Array, apply, pose

Pieces = dict[Square, Piece]
TALLEST = 2.0
STACK_STEP, STACKING_HEIGHT = 0.66, 0.59  # Obelisks that can stack are cut shorter.
FORWARD = 0.22  # Tall pieces stand this much nearer the player, clear of the square behind.


@cache
@baked
def model_of(kind: Kind, color: Color, rules: Rules) -> Model:
    return {
        Kind.PHARAOH: statues.pharaoh,
        Kind.PYRAMID: mirrors.pyramid,
        Kind.SCARAB: mirrors.scarab if rules is Rules.KHET2 else mirrors.djed,
        Kind.EYE: mirrors.eye_of_horus,
        Kind.ANUBIS: statues.anubis,
        Kind.SPHINX: statues.sphinx,
        Kind.OBELISK: statues.obelisk,
    }[kind](color)


def placed(model: Model, matrix: Array, *, is_standing: bool = True) -> list[Item]:
    """Return a model's items. Only one that is standing casts its shadow and its light."""
    parts = (model.stone, polish()), (model.gold, gilt()), (model.glass, glaze())
    solids = [Item(mesh, material, matrix) for mesh, material in parts if mesh]
    return [*solids, Item(model.ground, GROUND, matrix)] if is_standing else solids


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

    def poses(self, piece: Piece, carry: Carry) -> list[Array]:
        """Return where the piece is, or each obelisk of a stack from the bottom up."""
        place = self.layout.at(carry.square) + carry.offset
        yaw = 0 if piece.facing is None else self.layout.yaw(piece.facing)
        if piece.facing is None:
            place += (0, 0, FORWARD)
        tall = STACKING_HEIGHT if piece.kind is Kind.OBELISK and self.rules.stacking else 1
        return [
            pose(
                place + (0, tier * STACK_STEP, 0),
                yaw=yaw - carry.degrees,
                scale=(width * carry.scale, tall * carry.scale, width * carry.scale),
            )
            for tier, width in enumerate((1, 0.74)[: piece.height])
        ][carry.top_only :]

    def model(self, piece: Piece) -> Model:
        return model_of(piece.kind, piece.color, self.rules)

    def items(self, piece: Piece, carry: Carry) -> list[Item]:
        poses = self.poses(piece, carry)
        items = [
            item
            for matrix in poses
            for item in placed(self.model(piece), matrix, is_standing=matrix[1, 3] < 0.1)
        ]
        return [*items, Item(statues.hoop(), gilt(), poses[1])] if len(poses) == 2 else items

    def ghost(self, piece: Piece, square: Square, opacity: float = 0.55) -> list[Item]:
        """Return the piece on that square, partly transparent."""
        return [
            Item(
                item.mesh.tinted([opacity] * 4),
                replace(item.material, is_translucent=True),
                item.matrix,
            )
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
            for item in _figure(self, square, pieces[square]):
                along = item.mesh.struck_at(*apply(np.linalg.inv(item.matrix), [eye, ground]))
                if along is not None and item.material is not GROUND:
                    place = eye + (ground - eye) * along
                    is_on_top = pieces[square].height == 2 and place[1] > STACK_STEP + 0.42
                    touches.append(Touch(square, place, bool(is_on_top)))
        return max(touches, key=lambda touch: touch.place[1])


@scene_cache(maxsize=256)
def _figure(figures: Figures, square: Square, piece: Piece) -> list[Item]:
    return figures.items(piece, Carry(square))


@scene_cache(maxsize=2)
def _standing(figures: Figures, pieces: tuple[tuple[Square, Piece], ...]) -> list[Item]:
    items = [item for entry in pieces for item in _figure(figures, *entry)]
    return sorted(items, key=lambda item: id(item.material))  # Fewer switches.
