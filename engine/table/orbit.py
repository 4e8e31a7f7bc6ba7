"""The camera at a table: fitted to the window, and free to orbit and zoom."""

import math
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from pygame import FRect

from engine.core.access import access, enlarged, left_of_glide, roomier
from engine.core.scene_cache import scene_cache
from engine.render.camera import Camera
from engine.render.space import Array, apply, pose
from engine.table.panels import CORNER_WIDTH
from engine.ui.bars import second_row
from engine.ui.sheet import UNDER_CORNER, scale_for

PITCH, PITCHES, ZOOMS = 49.0, (14.0, 88.0), (0.42, 1.5)
CLOSE_PITCH = 78.0  # Steeper, or stones would hide the points behind them on the far edge.
EAR_TIP = (7.5, 5.3)  # Its height, and how far it is behind the board.
COMPANION_EAR = (4.6, 2.4, 4.3)  # How far it is left of the board, above it, and from its front.
TO_ANIMALS = (7, 15)  # The focus may go this far left of the board and behind it, to their faces.
PROMPT_GROWTH = 90  # With large text, a prompt is taller and may take a second line.
SETTLING_SECONDS = 0.07


class Margins(NamedTuple):
    """Units of the window that are kept clear of the board."""

    left: float = 60
    bottom: float = 110
    flat_left: float = 262  # From above, the board's far corner is as wide as its near one.
    has_beside: bool = False  # The companion, and what lies right of the board, stay in view.
    right: float = 0  # Of a panel there. The board is then centred in what is left.
    with_large_text: "Margins | None" = None  # If the panels stand elsewhere then.
    top: float = 8  # Above the host's ears.

    def for_text_size(self, size: tuple[int, int]) -> "Margins":
        """Return these margins, widened as the panels in them are by large text."""
        window = FRect(0, 0, size[0] / scale_for(size), 0)
        bottom = self.bottom + second_row(window) + enlarged(PROMPT_GROWTH) - PROMPT_GROWTH
        sides = self.with_large_text if self.with_large_text and access.text_size > 1 else self
        left, flat_left, right = map(roomier, (sides.left, sides.flat_left, sides.right))
        # Beside a wide column, the host may come to sit under the buttons at the top right.
        is_under = (window.width - left + right) / 2 < enlarged(CORNER_WIDTH)
        top = UNDER_CORNER if is_under else self.top
        return Margins(left, bottom, flat_left, self.has_beside, right, top=top)


USUAL_MARGINS = Margins()


@scene_cache(maxsize=8)
def _fitted(
    size: tuple[int, int],
    half_size: tuple[float, float],
    pitch: float,
    is_flat: bool,
    has_host: bool,
    margins: Margins,
    beside: float,
) -> Camera:
    """Return the closest camera that shows so much around the origin, and perhaps the host.

    It also shows `beside` more to the right of the board.
    """
    x, z = half_size
    farthest = (0, EAR_TIP[0], -z - EAR_TIP[1]) if has_host else (0, 0, -z)
    subjects: list[tuple[float, ...]] = [(-x, 0, z), (x + beside, 0, z), farthest]
    scale = scale_for(size)
    corner = (margins.left, margins.top) if has_host else (margins.flat_left, UNDER_CORNER)
    left, top = np.array(corner) * scale
    right = max(8 if beside else 60, margins.right) * scale
    if has_host and margins.has_beside:
        subjects.append((-x - COMPANION_EAR[0], COMPANION_EAR[1], z - COMPANION_EAR[2]))
    room = np.array([size[0] - left - right, size[1] - margins.bottom * scale - top])
    camera = Camera(size, (0, 0, 0), 60, pitch=pitch, is_flat=is_flat)
    for _ in range(12):
        pixels = camera.pixels_of(subjects)
        low, high = pixels.min(0), pixels.max(0)
        # In 3D the dog sits on the left, so the board keeps well away from the panels there.
        across = left + room[0] / 2 if has_host else max(size[0] / 2, left + (high - low)[0] / 2)
        # The farthest rank's label, just inside the corner, stays clear of the scoreboard.
        to_label = (low + high)[0] / 2 - camera.pixels_of((1 - x, 0, -z))[0]
        across = max(across, margins.flat_left * scale + to_label)
        if margins.right:
            across = left + room[0] / 2
        middle = (across, top + room[1] / 2)
        per_pixel = 2 * camera.distance * math.tan(math.radians(camera.field_of_view / 2)) / size[1]
        shift = camera.placement[:3, :2] @ (((low + high) / 2 - middle) * (1, -1) * per_pixel)
        distance = camera.distance * float(((high - low) / room).max()) ** 0.8
        camera = replace(camera, target=tuple((camera.target + shift).tolist()), distance=distance)
    return camera


class Orbit:
    def __init__(
        self, half_size: tuple[float, float], pitch: float = PITCH, beside: float = 0.0
    ) -> None:
        self._beside = beside  # What the view from above takes in to the right of the board.
        self._half_size = half_size  # Of what is fitted, whose middle is `_centre`.
        self._centre, self._widest = np.zeros(2), ZOOMS[1]
        self.is_close = False  # It shows a part of the board, and no host.
        self._range = -np.add(half_size, TO_ANIMALS), np.array(half_size)
        self._home = np.array([0.0, pitch, 1.0, 0.0, 0.0])  # Yaw, pitch, zoom, the focus's x and z.
        self._goal, self._now = self._home.copy(), self._home.copy()
        self._camera: tuple[object, Camera] | None = None

    def close_in(self, centre: Array, half: Array) -> None:
        """Fit the part of the board with this middle and half size, in place of the whole."""
        self._widest *= max(self._half_size) / half.max()
        self._centre, self._half_size = centre, tuple(half.tolist())
        self.is_close, self._camera = True, None
        self._home[1] = self._goal[1] = self._now[1] = CLOSE_PITCH

    @property
    def is_close_up(self) -> bool:
        """Whether it shows a part of the board, and has not drawn back to take in the table."""
        return self.is_close and bool(self._now[2] < max(self._widest / ZOOMS[1], 1.05))

    def reset(self) -> None:
        self._now[0] = (self._now[0] + 180) % 360 - 180
        self._goal = self._home.copy()

    def turn(self, yaw: float, pitch: float) -> None:
        self._goal[0] += yaw
        self._goal[1] = np.clip(self._goal[1] + pitch, *PITCHES)

    def zoom(self, notches: float, toward: Array | None) -> None:
        """Zoom in toward a place, or out toward the whole board."""
        before = self._goal[2]
        after = float(np.clip(before * 0.88**notches, ZOOMS[0], self._widest))
        focus = self._goal[3:]
        if after > before:
            focus *= max(1 - after, 0) / max(1 - before, 1e-6)
        elif toward is not None and after < 1:
            # The animals sit at the window's edge, so a zoom past the board draws them inward.
            past = toward[::2] - toward[::2].clip(-self._range[1], self._range[1])
            aim = (toward[::2] + past).clip(*self._range) - self._centre
            focus += (aim - focus) * (1 - after / before)
        self._goal[2] = after

    def slide(self, by: Array) -> None:
        focus = self._centre + self._goal[3:] + by[::2]
        self._goal[3:] = focus.clip(*self._range) - self._centre

    def keep_in_view(self, place: Array) -> None:
        offset, half = place[::2] - self._centre, np.array(self._half_size)
        if self._goal[2] < 1 or self.is_close:
            inside = offset.clip(-0.9 * half, 0.9 * half) if self.is_close else offset
            self._goal[3:] = offset - inside * min(self._goal[2], 1)

    def update(self, seconds: float) -> bool:
        """Return whether it is still moving, or has just cut to another view."""
        is_cut = access.is_motion_reduced and bool((self._goal != self._now).any())
        gap = (self._goal - self._now) * left_of_glide(seconds, SETTLING_SECONDS)
        is_moving = bool((abs(gap) > (0.2, 0.2, 0.004, 0.04, 0.04)).any())
        self._now = self._goal - gap * is_moving
        return is_moving or is_cut

    def camera(
        self, size: tuple[int, int], margins: Margins = USUAL_MARGINS, *, is_flat: bool
    ) -> Camera:
        yaw, pitch, zoom, x, z = self._now.tolist()
        if is_flat:
            yaw, pitch = 0.0, 90.0
        key = (size, margins, access.text_size, is_flat, yaw, pitch, zoom, x, z)
        if not self._camera or self._camera[0] != key:
            slant, has_host = 90 if is_flat else self._home[1], not (is_flat or self.is_close)
            beside = self._beside if (is_flat or margins.has_beside) and not self.is_close else 0.0
            margins = margins.for_text_size(size)
            home = _fitted(size, self._half_size, slant, is_flat, has_host, margins, beside)
            x, z = (self._centre + (x, z)).tolist()
            # The farther round we go, the less the view leans toward the host.
            lean = zoom * (0.6 + 0.4 * math.cos(math.radians(yaw)))
            target = apply(pose((x, 0, z), scale=lean), home.target)
            moved = replace(home, target=tuple(target.tolist()), distance=home.distance * zoom)
            self._camera = key, replace(moved, yaw=yaw, pitch=pitch)
        return self._camera[1]
