"""The surface on which a panel lays itself out, in units that scale with the window."""

from bisect import bisect
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import cache, lru_cache, partial
from itertools import product
from math import ceil
from typing import Any, Protocol

import pygame
from pygame import FRect, Rect, Surface

import data
from engine.core.access import access, enlarged
from engine.core.translation import language
from engine.input.bindings import Command
from engine.render import painting, writing
from engine.render.space import Array
from engine.ui.growth import Line, growths

THEME = data.load("theme")
COLORS = THEME["colors"]
LEAST_ROOM = (960, 720)  # Every window is at least this many units wide and high.
EDGE = 12  # Between a panel and the side of the window.
BUTTON_TEXT = 16
BUTTON_HEIGHT = 36
UNDER_CORNER = EDGE + BUTTON_HEIGHT + 6  # Clear of the buttons at the top right.
SMALLEST = 0.75  # The share of its size to which a line shrinks for want of room.
LINE_HEIGHT = 1.36  # Of the fonts, in sizes of text.
_SMOOTHING = 3  # pygame draws jagged curves, so shapes are drawn larger and shrunk.
Picture = Callable[[int], Array]  # Returns premultiplied RGBA bytes, with so many pixels to a unit.


@dataclass(frozen=True)
class Button:
    """An action on offer. Its command's keys take it too, and may give it an argument."""

    label: str
    action: Callable[..., object] = field(compare=False)
    command: Command | None = None
    is_enabled: bool = True
    is_primary: bool = False
    has_focus: bool = False
    picture: Picture | None = None  # Drawn above the label, so its button must be tall.
    whole_label: str = ""  # For a list, if the label relies on what stands beside the button.


def button(
    command: Command, action: Callable[..., object], is_enabled: bool = True, **style: Any
) -> Button:
    return Button(command.label(), action, command, is_enabled, **style)


def focused(buttons: Sequence[Button], focus: int) -> tuple[Button, ...]:
    """Return the buttons, with one marked as that which Enter takes."""
    marked = enumerate(buttons)
    return tuple(replace(b, is_primary=n == focus, has_focus=n == focus) for n, b in marked)


def press(buttons: Sequence[Button], event: pygame.Event) -> bool:
    """Take the action of the first enabled button with this key, and return whether one had it."""
    for is_strict, each in product((True, False), buttons):
        arguments = each.command.arguments(event, is_strict=is_strict) if each.command else None
        if arguments is not None and each.is_enabled:
            each.action(*arguments)
            return True
    return False


class Panel(Protocol):
    """A hashable description. It is laid out again only when it differs from the last one."""

    def lay_out(self, sheet: "Sheet") -> None: ...


def scale_for(size: tuple[int, int]) -> float:
    return min(size[0] / LEAST_ROOM[0], size[1] / LEAST_ROOM[1])


@cache
def _rounded(radius: int, line: int, fill: str, edge: str | None) -> Surface:
    side = 2 * radius + 1
    large = Surface((side * _SMOOTHING, side * _SMOOTHING), pygame.SRCALPHA)
    for color, width in ((fill, 0), (edge, line)):
        if color:
            ink = pygame.Color(COLORS.get(color, color)).premul_alpha()
            pygame.draw.rect(large, ink, large.get_rect(), width, radius * _SMOOTHING)
    return pygame.transform.smoothscale(large, (side, side))


@lru_cache(maxsize=512)
def _extent(words: str, size: int, bold: bool, wrap: int, code: str) -> tuple[int, int]:
    """Return the pixels that text takes. The language's `code` decides the fonts."""
    image = writing.write(words, size, "white", bold=bold, wrap=wrap)
    return image.get_bounding_rect().right, image.height


class Sheet:
    def __init__(self, window_size: tuple[int, int]) -> None:
        self.scale = scale_for(window_size)
        self.window = FRect(0, 0, window_size[0] / self.scale, window_size[1] / self.scale)
        self.area, self.surface = Rect(), Surface((0, 0))
        self.buttons: list[tuple[Button, Rect]] = []
        self.takes_clicks = True
        self.caret: Rect | None = None  # Where typed text would appear.
        self._shapes: list[FRect] = []  # What lines of text must not grow into, or out of.
        self._waiting: list[tuple[Line, str, float, str, bool]] = []

    def _pixels(self, box: FRect) -> Rect:
        return Rect([round(number * self.scale) for number in box])

    def open(self, box: FRect) -> None:
        """Claim the part of the window on which everything else will be drawn."""
        self.area = self._pixels(box)
        self.surface = Surface(self.area.size, pygame.SRCALPHA)
        self.keep_clear(box)

    def keep_clear(self, box: FRect) -> None:
        """Stop lines of text from growing across the edge of a box."""
        self._shapes.append(FRect(box))

    def finish(self) -> Surface:
        """Draw the lines that waited to see how much room they have, and return the picture."""
        lines, self._waiting = self._waiting, []
        grown = growths([line for line, *_rest in lines], self._shapes, access.text_size)
        for (line, words, size, color, bold), growth in zip(lines, grown, strict=True):
            size = self._shrunk(words, size * growth, size, growth * line.size[0] + 2, bold)
            self.write(words, size, color, bold=bold, wrap=0, **line.anchor)
        return self.surface

    def card(
        self, box: FRect, fill: str = "card", edge: str | None = "edge", radius: float = 14
    ) -> FRect:
        """Open the sheet on a rounded box, and return that box."""
        self.open(box)
        self.box(box, fill, edge, radius)
        return box

    def _paste(self, image: Surface, at: Sequence[int]) -> None:
        corner = (at[0] - self.area.left, at[1] - self.area.top)
        self.surface.blit(image, corner, special_flags=pygame.BLEND_PREMULTIPLIED)

    def box(
        self, box: FRect, fill: str, edge: str | None = None, radius: float = 12, line: float = 1.4
    ) -> None:
        """Draw a rounded box. Colours are names from the theme, or hex codes."""
        self.keep_clear(box)
        area = self._pixels(box)
        curve = max(min(round(radius * self.scale), min(area.size) // 2), 1)
        tile = _rounded(curve, round(line * self.scale * _SMOOTHING), fill, edge)
        # The tile's corners stay as they are, and its middle row and column are stretched.
        cuts = ((0, curve), (curve, 1), (curve + 1, curve))
        xs = (area.left, area.left + curve, area.right - curve, area.right)
        ys = (area.top, area.top + curve, area.bottom - curve, area.bottom)
        for i, j in product(range(3), repeat=2):
            part = tile.subsurface(cuts[i][0], cuts[j][0], cuts[i][1], cuts[j][1])
            size = (max(xs[i + 1] - xs[i], 0), max(ys[j + 1] - ys[j], 0))
            self._paste(pygame.transform.scale(part, size), (xs[i], ys[j]))

    def dot(self, centre: tuple[float, float], radius: float, fill: str, edge: str | None) -> None:
        self.box(FRect(centre, (0, 0)).inflate(2 * radius, 2 * radius), fill, edge, radius)

    def _extent(self, words: str, size: float, bold: bool, wrap: float) -> tuple[float, float]:
        pixels, width = round(size * self.scale), int(wrap * self.scale)
        across, down = _extent(words, pixels, bold, width, language())
        return across / self.scale, down / self.scale

    def width_of(self, words: str, size: float = 16, *, bold: bool = False) -> float:
        """Return the width of one line, with its spaces, before it grows."""
        return writing.width_of(words, round(size * self.scale), bold=bold) / self.scale

    def fitted(self, words: str, size: float, width: float, *, bold: bool = False) -> str:
        """Return the words as one line, cut short if it is too wide."""
        line = " ".join(words[: int(width)].split())
        if self.width_of(line, size, bold=bold) <= width:
            return line
        widths = partial(self.width_of, size=size, bold=bold)
        fits = bisect(range(len(line)), width, key=lambda n: widths(f"{line[:n]}…"))
        return f"{line[: max(fits - 1, 0)]}…"

    def _shrunk(self, line: str, size: float, smallest: float, width: float, bold: bool) -> float:
        pixels, least = round(size * self.scale), round(smallest * self.scale)
        line = line[: int(self.window.width)].rstrip()
        while pixels > least and self.width_of(line, pixels / self.scale, bold=bold) > width:
            pixels -= 1
        return pixels / self.scale

    def _room(self, anchor: dict[str, tuple[float, float]]) -> float:
        """Return the width of the longest line that stays on the sheet when it is placed so."""
        [(name, (x, _y))] = anchor.items()
        left, right = x - self.area.left / self.scale, self.area.right / self.scale - x
        return (right if "left" in name else left if "right" in name else 2 * min(left, right)) - 4

    def _paragraph_size(
        self, words: str, size: float, bold: bool, wrap: float, height: float
    ) -> float:
        """Return the player's size of this text, or the largest at which it is within `height`."""
        size, least = enlarged(size), SMALLEST * size + 1
        while height and size >= least and self._extent(words, size, bold, wrap)[1] > height:
            size -= 1
        return size

    def measure(
        self, words: str, size: float = 16, *, bold: bool = False, wrap: float = 0, fit: float = 0
    ) -> tuple[float, float]:
        """Return the room that `text` needs at the player's text size."""
        return self._extent(words, self._paragraph_size(words, size, bold, wrap, fit), bold, wrap)

    def text(
        self,
        words: str,
        size: float = 16,
        color: str = "text",
        *,
        bold: bool = False,
        wrap: float = 0,
        fit: float = 0,
        **anchor: tuple[float, float],
    ) -> None:
        """Draw plain text, never markup, placed by a point of Rect's, such as `midleft=(x, y)`.

        Text that wraps has the player's text size, or shrinks to stay within a height of `fit`.
        A line shrinks to stay on the sheet, or within a width of `fit`, where it is then cut.
        It grows toward the player's text size when the sheet is finished.
        """
        if wrap or ("\n" in words and not fit):
            size = self._paragraph_size(words, size, bold, wrap, fit)
            self.write(words, size, color, bold=bold, wrap=wrap, **anchor)
            return
        size = self._shrunk(words, size, SMALLEST * size, fit or self._room(anchor), bold)
        words = self.fitted(words, size, fit, bold=bold) if fit else words
        if access.text_size == 1:
            self.write(words, size, color, bold=bold, wrap=0, **anchor)
        elif words:
            width = self.width_of(words, enlarged(size), bold=bold) / access.text_size
            line = Line((width, LINE_HEIGHT * size), anchor)
            self._waiting.append((line, words, size, color, bold))

    def write(
        self,
        words: str,
        size: float,
        color: str = "text",
        *,
        bold: bool = False,
        wrap: float = 0,
        **anchor: tuple[float, float],
    ) -> None:
        """Draw text at once, and at just this size."""
        ink, width = COLORS.get(color, color), int(wrap * self.scale)
        image = writing.write(words, round(size * self.scale), ink, bold=bold, wrap=width)
        self.stamp(image.convert(self.surface).premul_alpha(), **anchor)

    def stamp(self, image: Surface, **anchor: tuple[float, float]) -> None:
        place = {name: (x * self.scale, y * self.scale) for name, (x, y) in anchor.items()}
        self._paste(image.convert(self.surface), (area := image.get_rect(**place)).topleft)
        self.keep_clear(FRect([number / self.scale for number in area]))

    def picture(self, draw: Picture, **anchor: tuple[float, float]) -> None:
        """Stamp a picture. It is shrunk from one of a few densities, so that those can be baked."""
        pixels = draw(density := 2 * ceil(self.scale / 2))
        large = painting.as_surface(pixels)
        self.stamp(pygame.transform.smoothscale_by(large, self.scale / density), **anchor)

    def text_cursor(self, box: FRect) -> None:
        self.caret = self._pixels(box)
        self.box(box, "accent", radius=1)

    def button(self, button: Button, box: FRect) -> None:
        self.buttons.append((button, self._pixels(box)))
        self.keep_clear(box)

    def button_face(
        self, label: str, area: Rect, picture: Picture | None, fill: str, edge: str, ink: str
    ) -> None:
        """Make this sheet the picture of one button, so that lighting it redraws nothing else."""
        self.open(box := FRect([number / self.scale for number in area]))
        self.box(box, fill, edge, radius=9, line=max(round(self.scale), 1) / self.scale)
        if picture:
            self.picture(picture, midbottom=(box.centerx, box.bottom - BUTTON_HEIGHT))
            box.update(box.left, box.bottom - BUTTON_HEIGHT - 4, box.width, BUTTON_HEIGHT)
        self.text(label, BUTTON_TEXT, ink, bold=True, fit=box.width - 8, center=box.center)

    def _button_width(self, button: Button) -> float:
        return max(self.measure(button.label, BUTTON_TEXT, bold=True)[0] + 28, 68)

    def row_width(self, buttons: Sequence[Button]) -> float:
        return sum(self._button_width(button) + 6 for button in buttons) - 6 * bool(buttons)

    def row(
        self, buttons: Sequence[Button], x: float, top: float, *, ends: bool = False, fit: float = 0
    ) -> None:
        """Place buttons side by side, in a row that begins at `x`, or else `ends` there.

        They are squeezed to stay within `fit`, or with none on the sheet.
        """
        room = fit or self._room({"right" if ends else "left": (x, top)}) + 6
        squeeze = min(room / (self.row_width(buttons) or 1), 1)
        left = x - squeeze * self.row_width(buttons) if ends else x
        for button in buttons:
            width = squeeze * self._button_width(button)
            self.button(button, FRect(left, top, width, BUTTON_HEIGHT))
            left += width + squeeze * 6
