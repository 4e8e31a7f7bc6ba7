"""Draws markup on a board of either game.

No tone is told by its colour alone. What is bad is square or dashed, and the best has a white rim.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from engine.core.scene_cache import scene_cache
from engine.match.markup import Marker, Tone
from engine.render import painting, shapes, symbols
from engine.render.mesh import Item, Material, Texture
from engine.render.space import Array, unit

Ink = tuple[float, float, float, float]
DARK: Ink = (0.1, 0.07, 0.05, 1)
LIGHT: Ink = (1, 1, 0.97, 1)
HALO: Ink = (0.45, 0.45, 0.44, 0.45)  # Within a ring, whose hue alone may be lost on the wood.
TONES: dict[str, Ink] = {
    "good": (0.0, 0.5, 0.26, 1),
    "fair": (0.0, 0.52, 0.62, 1),
    "doubtful": (0.85, 0.4, 0.0, 1),
    "bad": (0.95, 0.14, 0.1, 1),
    "notice": (0.05, 0.45, 1, 1),
}
BRIGHT_TONES: dict[str, Ink] = {
    "plain": LIGHT,
    "good": (0.25, 1, 0.55, 1),
    "fair": (0.3, 0.85, 0.9, 1),
    "doubtful": (1, 0.65, 0.2, 1),
    "bad": (1, 0.3, 0.22, 1),
    "notice": (0.55, 0.85, 1, 1),
}
WIDTHS = {"label": 0.82, "clockwise": 1.45, "anticlockwise": 1.45}  # Of a spot's.
LONGEST_LABEL = 6
SHARED_BADGE = 0.8  # Of the width of one that has its place to itself.
NUMBERED = "badge", "ghost"
SMALL_SHAPES = "triangle", "square", "cross", "label"
ROUND_SHAPES = "ring", "clockwise", "anticlockwise"


class Spot(NamedTuple):
    """Where a marker lies, and how wide it may be."""

    place: Array
    width: float
    is_dark: bool
    backing: Ink | None = None  # Hides the lines of the board behind a label.
    badge: tuple[Array, float] | None = None  # Its place and width, if they are not the spot's.
    # Takes the marker and this spot, and returns the ghost and where its number lies.
    ghost: "Callable[[Marker, Spot], tuple[list[Item], Spot]] | None" = None
    top: tuple[Array, float] | None = None  # Where a small mark lies, if a piece would hide it.
    foot: tuple[Array, float] | None = None  # Where a ring lies, if it would hide a piece.


@scene_cache(maxsize=512)
def _label(text: str) -> Texture:
    return symbols.lettered(text[:LONGEST_LABEL])


def _texture(marker: Marker) -> Texture:
    if marker.shape == "label":
        return _label(marker.text)
    if marker.shape == "ring":
        return symbols.shape("box") if marker.tone == "bad" else painting.hoop(0.24)
    return symbols.shape({"square": "frame"}.get(marker.shape, marker.shape))


def _stroke(marker: Marker, start: Spot, end: Spot, ink: Ink) -> list[Item]:
    height = max(start.place[1], end.place[1])
    tail, tip = (np.array([[spot.place[0], height, spot.place[2]]]) for spot in (start, end))
    is_arrow = marker.shape == "arrow"
    tail += unit(tip - tail) * 0.4 * start.width * is_arrow * (marker.tone != "plain")  # Its ring.
    overshoots = is_arrow and marker.tone != "plain" and not end.backing
    tip += unit(tip - tail) * 0.25 * end.width * overshoots
    neck = tip - unit(tip - tail) * 0.45 * start.width * is_arrow
    stops = np.linspace(tail[0], neck[0], 6 if marker.tone == "bad" else 2)
    parts = [
        (shapes.strokes(stops[::2], stops[1::2], 0.3 * start.width, ink), painting.band(0.5, 0.15))
    ]
    if is_arrow:
        parts.append((shapes.strokes(neck, tip, 0.6 * start.width, ink), symbols.shape("head")))
    return [Item(mesh, Material(texture, is_translucent=True)) for mesh, texture in parts]


def disc(place: Array, width: float, ink: Ink) -> list[Item]:
    return symbols.flat([place], 1.08 * width, ink, painting.blob(0.86))


def _badge(place: Array, width: float, tone: Tone) -> list[Item]:
    if tone == "bad":
        return symbols.flat([place], 1.15 * width, TONES[tone], symbols.shape("square"))
    if tone == "good":
        return disc(place, 1.14 * width, LIGHT) + disc(place, 0.88 * width, TONES[tone])
    return disc(place, width, TONES[tone])


def _shared(spot: Spot, index: int, count: int) -> Spot:
    """Return the spot with its badge made smaller and moved, to be one of several in a ring."""
    if count == 1:
        return spot
    place, width = spot.badge or (spot.place, spot.width)
    width, angle = SHARED_BADGE * width, 2 * np.pi * index / count
    radius = 0.5 * width / np.sin(np.pi / count)
    return spot._replace(
        badge=(place - radius * np.array([np.cos(angle), 0, np.sin(angle)]), width)
    )


def _numbered(marker: Marker, spot: Spot) -> list[Item]:
    """Return a badge or a ghost."""
    if marker.shape == "ghost" and spot.ghost:
        items, (place, width, is_dark, *_) = spot.ghost(marker, spot)
    else:
        (place, width), is_dark = spot.badge or (spot.place, spot.width), True
        items = _badge(place, width, marker.tone)
    width *= 1 if len(marker.text) > 3 else 0.86 if len(marker.text) > 2 else 0.8
    ink = LIGHT if is_dark else DARK
    return items + symbols.flat([place + (0, 0.01, 0)], width, ink, _label(marker.text))


def markup_items(markup: Sequence[Marker], spot_of: Callable[[str], Spot]) -> list[Item]:
    strokes: list[Item] = []
    numbered: list[list[Item]] = []
    backings: dict[tuple[Texture, float, Ink], list[Array]] = defaultdict(list)
    decals: dict[tuple[Texture, float, Ink], list[Array]] = defaultdict(list)
    badges, drawn = Counter(m.place for m in markup if m.shape in NUMBERED), Counter[str]()
    for marker in markup:
        spot = spot_of(marker.place)
        ink = BRIGHT_TONES[marker.tone] if spot.is_dark else TONES.get(marker.tone, DARK)
        if marker.shape in ("arrow", "line"):
            if marker.to != marker.place:
                strokes += _stroke(marker, spot, spot_of(marker.to), ink)
            continue
        if marker.shape in NUMBERED:
            spot = _shared(spot, drawn[marker.place], badges[marker.place])
            drawn[marker.place] += 1
            numbered.append(_numbered(marker, spot))
            continue
        backing = TONES.get(marker.tone, spot.backing) if marker.shape == "label" else None
        if spot.top and marker.shape in SMALL_SHAPES:
            spot, backing = Spot(*spot.top, is_dark=True), TONES.get(marker.tone, DARK)
        if backing:
            backings[painting.blob(0.84), spot.width * 1.1, backing].append(spot.place)
            ink = ink if marker.tone == "plain" else LIGHT
        is_halo = marker.shape == "ring" and marker.tone != "plain"
        if is_halo and spot.backing:
            backings[painting.blob(0.8), spot.width, HALO].append(spot.place)
        width = spot.width * (1.15 if is_halo else WIDTHS.get(marker.shape, 0.72))
        if spot.foot and marker.shape in ROUND_SHAPES:
            spot = Spot(*spot.foot, is_dark=True)
            width = spot.width * (1 if marker.shape == "ring" else 1.2)
        if marker.tone == "bad" and marker.shape == "ring":  # Red is as dark as wood, to some.
            backings[symbols.shape("box"), 1.2 * width, LIGHT].append(spot.place)
        decals[_texture(marker), width, ink].append(spot.place + (0, 0.01, 0))
        if marker.tone == "bad" and marker.shape.endswith("clockwise"):
            decals[symbols.shape("box"), 1.15 * width, ink].append(spot.place)
    signs = [
        item
        for (texture, width, ink), places in (*backings.items(), *decals.items())
        for item in symbols.flat(places, width, ink, texture)
    ]
    # Each ends with its disc and its number, which no other's ghost may cover.
    ghosts = [item for items in numbered for item in items[:-2]]
    return strokes + signs + ghosts + [item for items in numbered for item in items[-2:]]
