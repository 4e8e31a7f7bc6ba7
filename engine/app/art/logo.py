"""The logo: the cat looks over the lettering, and a mirror turns its lasers onto a paw print."""

import numpy as np

from effects.easing import smoothstep
from engine.actors.sculpting import smooth_union
from engine.app.art.sticker import INK, WHITE, Patch, Point, Sticker
from engine.core.baking import baked
from engine.render.painting import blend, rgb
from engine.render.space import Array

SIZE = (400, 260)
GINGER, STRIPE, CREAM, PINK = map(rgb, ("f7a548", "d96f26", "fff4e2", "f79a9c"))
_BOWL: list[Point] = [(0, -21), (11, -21), (19, -12), (19, 0), (19, 12), (11, 21), (0, 21)]
_BOWL += [(-x, y) for x, y in reversed(_BOWL[:-1])]
# Each letter's pen, and the Bézier handles of its strokes, about the middle of a small letter.
LETTERS: dict[str, tuple[float, list[list[Point]]]] = {
    "L": (11.5, [[(-14, -52), (-17, -30), (-18, -5), (-17, 20), (-6, 21), (8, 21), (19, 18)]]),
    "a": (9.3, [_BOWL, [(21, -21), (20, -8), (19, 14), (25, 21)]]),
    "s": (8.6, [[(13, -18), (0, -27), (-28, -15), (-3, -2), (32, 11), (8, 31), (-16, 17)]]),
    "e": (
        8.2,
        [
            [(-18, 2), (-6, 5), (18, 3), (18, -9), (18, -26), (-19, -29), (-19, 0)],
            [(-19, 0), (-19, 23), (4, 26), (17, 18)],
        ],
    ),
    "r": (
        9.3,
        [[(-12, -21), (-11, -8), (-11, 8), (-11, 21)], [(-11, 4), (-9, -14), (2, -25), (15, -19)]],
    ),
    "p": (9.3, [_BOWL, [(-21, -21), (-20, 0), (-20, 22), (-21, 45)]]),
    "w": (
        9.0,
        [
            [(-29, -21), (-28, 30), (-5, 36), (0, -8)],
            [(29, -21), (28, 30), (5, 36), (0, -8)],
        ],
    ),
}
# Where each letter stands, and by how many degrees it leans.
LASER = {
    (42, 125, -4): "L",
    (108, 127, 3): "a",
    (168, 128, -3): "s",
    (224, 126, 2): "e",
    (279, 123, 4): "r",
}
PAWS = {(58, 194, 3): "p", (122, 197, -3): "a", (195, 196, 2): "w", (259, 196, -4): "s"}
CAT, MIRROR, PAW = (167, 63), (351, 36), (340, 195)


def _word(sticker: Sticker, word: dict[tuple[int, int, int], str], top: str, bottom: str) -> None:
    for (x, y, lean), letter in word.items():
        pen, strokes = LETTERS[letter]
        patch = sticker.patch((x, y), (47, 73 if letter in "Lp" else 42), lean)
        shape = smooth_union(1.0, *(patch.curve(pen, *stroke) for stroke in strokes))
        patch.plump(shape, blend(rgb(top), rgb(bottom), smoothstep(-30, 26, patch.y)), pen * 0.85)


def _cat(patch: Patch) -> None:
    half = patch.mirrored()
    ears = half.line((15, 3.5), (24, -20), (37, -46))
    head = smooth_union(1.2, half.oval((0, 0), 44, 35), half.oval((17, 12), 33, 24), ears)
    stripes = np.minimum.reduce(
        [
            half.line((3.6, 1), (0, -35), (0, -18)),
            half.line((3, 0.8), (11, -34), (8.5, -22)),
            half.line((3, 0.8), (48, 3), (37, 5)),
            half.line((3, 0.8), (49, 13), (38, 13)),
        ]
    )
    muzzle = smooth_union(3, half.oval((0, 30), 30, 17), half.oval((0, 14), 9, 10))
    coat = blend(blend(GINGER, STRIPE, half.cover(stripes)), CREAM, half.cover(muzzle))
    half.plump(head, coat, 11)
    half.fill(half.line((7, 1.5), (29, -29), (35, -41)), PINK)
    cheeks = smoothstep(2, -5, half.oval((33, 17), 8, 5))
    half.tint(0.6 * cheeks, PINK)
    half.fill(half.oval((19, 0), 12.4, 13.4), INK)
    iris = blend(rgb("1d9a5b"), rgb("b5ee6b"), smoothstep(-10, 12, half.y))
    half.fill(half.oval((19, 0.5), 10.6, 11.4), iris)
    for across in (-16, 22):  # Both eyes look toward the mirror.
        patch.fill(patch.oval((across, -1), 7, 8.6), INK)
        patch.fill(patch.oval((across - 5, -5), 3, 3), WHITE)
    half.fill(half.curve(0.9, (0, 14), (0, 22), (8, 23), (10, 18)), INK)
    half.fill(half.line((1.8, 2.2), (0, 14), (2.6, 11)), rgb("e8687a"))
    for root, tip in (((41, 17), (65, 7)), ((41, 21), (65, 18))):
        half.fill(half.line((1.1, 0.6), root, tip), WHITE)


def _forepaw(patch: Patch) -> None:
    patch.plump(patch.oval((0, 0), 11.5, 9), CREAM, 6)
    for across in (-3.6, 3.6):
        patch.fill(patch.line((0.6, 1), (across, 2), (across, 9)), INK)


def _paw_print(patch: Patch) -> None:
    half = patch.mirrored()
    pad = smooth_union(3, half.oval((0, 7), 15, 15), half.oval((12, 20), 14, 12))
    toes = np.minimum(half.line(9.5, (13.5, -28), (12.5, -22)), half.line(8.5, (34, -9), (31, -4)))
    half.plump(np.minimum(pad, toes), rgb("ff9fa2"), 9)


def _mirror(patch: Patch) -> None:
    patch.plump(patch.oval((0, 0), 33, 21), rgb("ffc94d"), 5)
    glass = blend(rgb("c9f5ff"), rgb("3aa8e0"), smoothstep(-16, 14, patch.y + 0.3 * patch.x))
    glint = patch.cover(abs(patch.x + 0.6 * patch.y + 14) - 3)
    patch.fill(patch.oval((0, 1), 27.5, 15.5), INK)
    patch.fill(patch.oval((0, 1), 26, 14), blend(glass, WHITE, 0.7 * glint))


def _lasers(sticker: Sticker) -> None:
    dot = (PAW[0] - 1, PAW[1] + 13)
    for eye, hit in (((151, 59), (345, 31)), ((189, 66), (357, 43))):
        sticker.beam(1.9, eye, hit, dot)
        sticker.flare(eye, 9)
        sticker.flare(hit, 10)
    sticker.flare(dot, 21)


@baked
def logo(density: int) -> Array:
    """Return the logo's pixels, with so many to each unit of SIZE."""
    sticker = Sticker(SIZE, density)
    backing = sticker.patch((160, 160), (130, 62))  # Or specks of sky would show between letters.
    backing.fill(
        backing.line(20, (92, -34), (-50, -38), (-100, 27), (92, 27), (92, -4), (-60, -4)), INK
    )
    _cat(sticker.patch(CAT, (72, 66), 10))
    _word(sticker, LASER, "ff9466", "f2372b")
    _word(sticker, PAWS, "ffffff", "ffe2b3")
    for at, lean in (((121, 101), 14), ((209, 102), -10)):
        _forepaw(sticker.patch(at, (22, 22), lean))
    _paw_print(sticker.patch(PAW, (58, 56), 4))
    _mirror(sticker.patch(MIRROR, (42, 42), 43))
    _lasers(sticker)
    return sticker.pixels(border=5.5)
