"""A piece held by the mouse: the left button slides it, and the right one turns it."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np

from engine.khet.pieces import Move, Turn
from engine.khet.table.figures import Carry, Touch
from engine.khet.table.layout import Layout
from engine.render.camera import Camera
from engine.table.pointer import Pixel

TURN_DEGREES = 28  # Past this, letting go completes the quarter turn.
SNAP_DEGREES = 62  # Past this, the piece already shows it.
AXLE = 0.3  # A grip this close to the middle has no lever, and turns as if held at the far side.


@dataclass
class PieceGrip:
    touch: Touch
    is_turning: bool
    layout: Layout
    camera: Callable[[], Camera]
    on_drag: Callable[["PieceGrip"], None]
    on_drop: Callable[["PieceGrip"], None]

    def __post_init__(self) -> None:
        self.carry = Carry(self.touch.square, self.touch.is_on_top and not self.is_turning)

    def drag_to(self, pixel: Pixel) -> None:
        # On the level plane through the grabbed point, that point stays exactly under the cursor.
        place = self.camera().pick(pixel, float(self.touch.place[1]))
        if place is None:
            return
        if self.is_turning:
            self.carry = replace(self.carry, degrees=self._degrees(place - self.touch.place))
        else:
            self.carry = replace(self.carry, offset=place - self.touch.place)
        self.on_drag(self)

    def _degrees(self, moved: np.ndarray) -> float:
        x, _, z = self.touch.place - self.layout.at(self.touch.square)
        if math.hypot(x, z) < AXLE:
            x, _, z = -self.camera().placement[:3, 2] + self.camera().placement[:3, 1]
        lever = complex(x, z) / math.hypot(x, z)
        swing = 1 + complex(moved[0], moved[2]) / lever
        degrees = math.degrees(math.atan2(swing.imag, swing.real))
        return math.copysign(90, degrees) if abs(degrees) > SNAP_DEGREES else degrees

    def drop(self) -> None:
        self.on_drop(self)

    def move(self) -> Move | None:
        """What letting go now would ask for. It may be illegal."""
        carry = self.carry
        if self.is_turning:
            turn = Turn(int(math.copysign(1, carry.degrees)))
            return Move.turning(carry.square, turn) if abs(carry.degrees) > TURN_DEGREES else None
        target = self.layout.square_at(self.layout.at(carry.square) + carry.offset)
        return (
            None if target == carry.square else Move(carry.square, target, top_only=carry.top_only)
        )
