"""The shop's pictures, which are of the very models that the game uses."""

from dataclasses import replace
from itertools import pairwise

import numpy as np

from engine.actors.dog.model import shared_model
from engine.actors.dog.outfit import Outfit
from engine.actors.pose import Pose
from engine.app.shop.belongings import CLOTHES, Ware
from engine.go.board import BLACK, WHITE, point_at
from engine.go.table import furniture as go_furniture
from engine.go.table import stones
from engine.go.table.layout import Layout as GoLayout
from engine.khet.pieces import Color, Direction, Kind, Piece, Rules, Square
from engine.khet.position import Position
from engine.khet.table import furniture as khet_furniture
from engine.khet.table.figures import Carry, Figures
from engine.khet.table.layout import BEAM_HEIGHT
from engine.khet.table.layout import Layout as KhetLayout
from engine.planet.view import models
from engine.render import painting
from engine.render.camera import Camera
from engine.render.mesh import Item, Material
from engine.render.space import Array, pose
from engine.table import fireworks
from engine.table.looks import Look, look_of
from engine.ui.snapshot import StillLife

SIZE, BONE_SIZE = (200, 150), (30, 30)  # In a sheet's units.
_GAME = {BLACK: "22 23 34 44 45 52 63 26", WHITE: "32 33 43 54 55 25 35 66"}  # Rows and columns.


def _placed(items: list[Item], place: Array) -> list[Item]:
    return [replace(item, matrix=place @ item.matrix) for item in items]


def _go(look: Look) -> list[Item]:
    layout = GoLayout(9, look)
    played = [(color, at) for color, points in _GAME.items() for at in points.split()]
    places = layout.stone_at([point_at(*divmod(int(at), 10)) for _, at in played])
    pieces = stones.loose(places, [color for color, _ in played], layout)
    return [*go_furniture.board(layout), stones.shadows(places, layout.spacing), *pieces]


def _khet(look: Look, pieces: dict[Square, Piece]) -> list[Item]:
    figures = Figures(KhetLayout(Color.SILVER, look), Rules.BASIC)
    standing = [item for at, piece in pieces.items() for item in figures.items(piece, Carry(at))]
    return khet_furniture.board(figures.layout, figures.rules) + standing


def _dog(ware: Ware) -> StillLife:
    is_hat = ware.kind == "hat"
    outfit = Outfit(ware.key) if is_hat else Outfit(scarf=ware.key)
    at = Pose(mouth=0.5, turn=0 if is_hat else -20)
    items = shared_model().figure(at, pose(yaw=20 if is_hat else 42), outfit=outfit)
    return items, Camera(SIZE, (0, 6.9 if is_hat else 4.3, 0), 16.5, pitch=8)


def _boards(look: Look) -> StillLife:
    khet = _placed(_khet(look, Position.start().pieces()), pose((5.2, -1.2, -3.6), scale=0.8))
    items = _placed(_go(look), pose((-6.6, 1, 3.4), scale=0.9)) + khet
    return items, Camera(SIZE, (0.3, -0.6, 0.6), 44, pitch=52)


def _stones(look: Look) -> StillLife:
    return _go(look), Camera(SIZE, (-0.7, 0, -0.6), 8.4, pitch=52)


def _beam(look: Look) -> StillLife:
    mirrors = {
        Square(3, 3): Piece(Color.SILVER, Kind.PYRAMID, Direction.NW),
        Square(3, 5): Piece(Color.RED, Kind.PYRAMID, Direction.SE),
    }
    path = [Square(0, 3), *mirrors, Square(9, 5)]
    corners = np.array([KhetLayout(Color.SILVER).at(at, BEAM_HEIGHT) for at in path])
    camera = Camera(SIZE, (-3, 0, -1), 13.5, pitch=60)
    lights = fireworks.Fireworks(camera, is_gentle=True, beam=look.beam)
    beam = fireworks.beams(list(pairwise(corners)), 1.6, look.beam)
    flares = lights.flares(corners[1:3], 2.0, lights.beam_light(0.45, 0.15))
    return [*_khet(look, mirrors), beam, flares], camera


def of_ware(ware: Ware) -> StillLife:
    if ware.kind in CLOTHES:
        return _dog(ware)
    scene = {"board": _boards, "stones": _stones, "beam": _beam}[ware.kind]
    return scene(look_of(**{ware.kind: ware.key}))


def of_bone(_: None) -> StillLife:
    bone = Item(models.bone(), Material(light=painting.light(ambient=0.7)), pose(roll=35))
    return [bone], Camera(BONE_SIZE, (0, 0, 0), 1.9, pitch=0)
