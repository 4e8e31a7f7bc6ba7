"""A piece held by the mouse: the left button slides it, and the right one turns it."""

import math
from dataclasses import dataclass, replace

from engine.khet.pieces import Move, Turn
from engine.khet.table.figures import Carry, Touch
from engine.khet.table.layout import Layout
from engine.render.camera import Camera, Pixel
from engine.ui.sheet import scale_for

TURN_DEGREES = 28  # Past this, letting go completes the quarter turn.
SNAP_DEGREES = 62  # Past this, the piece already shows it.
DEGREES_PER_UNIT = 1.1  # Clockwise, as the mouse goes right.


@dataclass
class PieceGrip:
    touch: Touch
    is_turning: bool
    layout: Layout

    def __post_init__(self) -> None:
        self.carry = Carry(self.touch.square, self.touch.is_on_top and not self.is_turning)

    def drag_to(self, pixel: Pixel, camera: Camera) -> None:
        if self.is_turning:
            across = pixel[0] - camera.pixels_of(self.touch.place)[0]
            degrees = DEGREES_PER_UNIT * float(across) / scale_for(camera.size)
            snapped = math.copysign(90, degrees) if abs(degrees) > SNAP_DEGREES else degrees
            self.carry = replace(self.carry, degrees=snapped)
        # On the level plane through the grabbed point, that point stays exactly under the cursor.
        elif (place := camera.pick(pixel, float(self.touch.place[1]))) is not None:
            self.carry = replace(self.carry, offset=place - self.touch.place)

    def move(self) -> Move | None:
        """Return the move that letting go now would ask for. It may be illegal."""
        carry = self.carry
        if self.is_turning:
            turn = Turn(int(math.copysign(1, carry.degrees)))
            return Move.turning(carry.square, turn) if abs(carry.degrees) > TURN_DEGREES else None
        target = self.layout.square_at(self.layout.at(carry.square) + carry.offset)
        step = Move(carry.square, target, top_only=carry.top_only)
        return None if target == carry.square else step
