"""The winner's colour, which crosses the board as a wave and leaves a wash under the pieces."""

import numpy as np

from effects.easing import smoothstep
from engine.core.scene_cache import scene_cache
from engine.render import shapes
from engine.render.mesh import Item, Material
from engine.render.space import Array, Vector

STRIPS, WAVE = 20, 4  # The board is cut into strips, so that only the wave's are redrawn.
WASH, CREST = 0.14, 0.8  # How much of the board the colour covers.
RIM, GLOW = 0.19, 0.4  # The widths of the solid border, and of its fading.
HEIGHT = 0.03
_PAINT = Material(is_translucent=True, is_two_sided=True)
_GOLD = np.array([1, 0.8, 0.35, 0.55])


def items(
    half_size: tuple[float, float], color: Vector, alpha: float, *, from_far: bool
) -> list[Item]:
    """Return the sweep, `alpha` of the way from the winner's side. At 1, only the wash is left."""
    board, front = (half_size, tuple(color[:3]), from_far), alpha * (STRIPS + WAVE)
    passed = max(int(front) - WAVE, 0)
    wash = _wash(*board)[:passed]
    if passed == STRIPS:
        return wash
    rows = np.linspace(passed, min(front, STRIPS), 4 * WAVE)
    return [*wash, _band(*board, rows, front)]


@scene_cache(maxsize=2)
def _wash(half_size: tuple[float, float], color: tuple[float, ...], from_far: bool) -> list[Item]:
    bands = (np.array([strip, strip + 1.0]) for strip in range(STRIPS))
    return [_band(half_size, color, from_far, rows, np.inf) for rows in bands]


def _band(
    half_size: tuple[float, float],
    color: tuple[float, ...],
    from_far: bool,
    rows: Array,
    front: float,
) -> Item:
    """Return the colour between the first and last of `rows`. They and `front` count in strips."""
    (wide, deep), inset = half_size, np.array([0.04, RIM, RIM + 0.02, RIM + GLOW])
    edges = np.r_[inset, 2 * deep - inset] * STRIPS / (2 * deep)
    rows = np.union1d(rows, edges[(edges > rows[0]) & (edges < rows[-1])])[:, None]
    x, z = np.broadcast_arrays(
        np.r_[inset - wide, wide - inset[::-1]], (2 * rows / STRIPS - 1) * deep
    )
    inside = np.minimum(wide - abs(x), deep - abs(z))
    behind = np.minimum(front - rows, WAVE)
    cover = np.interp(inside, inset[1:], (0.92, 0.3, WASH))
    cover = np.maximum(cover, CREST * smoothstep(WAVE, 0.8, behind))[..., None] * (*color, 1)
    colors = cover + (_GOLD - cover) * smoothstep(0.75, 0.3, behind)[..., None]
    colors *= smoothstep(0, 0.25, behind)[..., None]
    points = np.stack([x, np.full_like(x, HEIGHT), z if from_far else -z], -1)
    return Item(shapes.surface(points, (0, 1, 0), color=colors), _PAINT)
