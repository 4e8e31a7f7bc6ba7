"""The panels around a table."""

from dataclasses import dataclass

from pygame import FRect

from engine.core.access import enlarged, roomier
from engine.ui.sheet import EDGE, UNDER_CORNER, Sheet

CARD_WIDTH = 238
CORNER_WIDTH = 280  # Of the buttons at the top right.
NOTE_WIDTH = 96
LINE = 22


@dataclass(frozen=True)
class Fact:
    name: str
    value: str
    color: str = "text"
    is_total: bool = False


@dataclass(frozen=True)
class Card:
    name: str
    note: str
    color: str
    is_active: bool
    facts: tuple[Fact, ...]

    @property
    def total(self) -> Fact | None:
        """The fact that sums up the others, if there has been a count."""
        return next((fact for fact in self.facts if fact.is_total), None)

    @property
    def height(self) -> float:
        return 44 + roomier(LINE) * len(self.facts)

    def lay_out(self, sheet: Sheet, box: FRect) -> None:
        if self.is_active:
            sheet.box(box, "lit", "accent", radius=10)
        sheet.dot((box.left + 22, box.top + 21), 10, self.color, "dim")
        size = 18 if len(self.name) < 12 else 14
        beside = min(sheet.width_of(self.note, 14), NOTE_WIDTH)
        room = box.width - 56 - beside
        sheet.text(self.name, size, bold=True, fit=room, midleft=(box.left + 40, box.top + 20))
        sheet.text(self.note, 14, "dim", fit=NOTE_WIDTH, midright=(box.right - 12, box.top + 21))
        for index, fact in enumerate(self.facts):
            middle = box.top + 36 + (index + 0.5) * roomier(LINE)
            sheet.text(fact.name, 15, "dim", midleft=(box.left + 12, middle))
            room, end = box.width - 28 - sheet.width_of(fact.name, 15), (box.right - 12, middle)
            sheet.text(fact.value, 15, fact.color, bold=True, fit=room, midright=end)


@dataclass(frozen=True)
class Scoreboard:
    status: str
    terms: str
    cards: tuple[Card, ...]
    progress: str = ""

    @property
    def bottom(self) -> float:
        return EDGE + 42 + sum(card.height + 2 for card in self.cards) + 31

    def lay_out(self, sheet: Sheet) -> None:
        box = sheet.card(FRect(EDGE, EDGE, roomier(CARD_WIDTH), self.bottom - EDGE))
        room = box.width - 30
        size = 18 if sheet.width_of(self.status, 18, bold=True) <= room else 13
        sheet.text(
            self.status, size, "accent", bold=True, fit=room, midleft=(box.left + 18, box.top + 22)
        )
        top = box.top + 42
        for card in self.cards:
            card.lay_out(sheet, FRect(box.left + 6, top, box.width - 12, card.height))
            top += card.height + 2
        footnote = "  ·  ".join(filter(None, (self.progress, self.terms)))
        sheet.text(footnote, 13, "dim", midleft=(box.left + 18, top + 12))


@dataclass(frozen=True)
class Bubble:
    """A remark beside the host's face, which is the first of `faces`. It covers none of them."""

    text: str
    faces: tuple[tuple[int, int, int], ...]  # The middle and the radius of each, in pixels.

    def _area(self, sheet: Sheet, size: tuple[float, float]) -> FRect:
        """Return a place to the right of the host, or else to its left, or else lower down."""
        faces = [
            FRect(*(n / sheet.scale for n in (x - radius, y - radius, 2 * radius, 2 * radius)))
            for x, y, radius in self.faces
        ]
        room = FRect(roomier(CARD_WIDTH) + EDGE, UNDER_CORNER, 0, 0)
        room.size = sheet.window.right - EDGE - room.left, sheet.window.bottom - 2 * UNDER_CORNER
        host, area = faces[0], FRect((0, 0), size)
        sides = area.move_to(midleft=host.midright), area.move_to(midright=host.midleft)
        tries = [side.move(0, drop).clamp(room) for drop in range(0, 400, 40) for side in sides]
        return next((a for a in tries if a.inflate(-2, -2).collidelist(faces) < 0), tries[0])

    def lay_out(self, sheet: Sheet) -> None:
        wrap = roomier(200)
        width, height = sheet.measure(self.text, 17, bold=True, wrap=wrap)
        sheet.open(area := self._area(sheet, (width + 58, height + 20)))
        sheet.takes_clicks = False
        is_right = area.centerx > self.faces[0][0] / sheet.scale
        tip, way = (area.left, 1) if is_right else (area.right, -1)
        sheet.dot((tip + 4 * way, area.bottom - 5), 3.5, "paper", None)
        sheet.dot((tip + 16 * way, area.bottom - 11), 6, "paper", None)
        box = FRect(area.left + 26 * is_right, area.top, width + 32, area.height)
        sheet.box(box, "paper", radius=18)
        sheet.text(self.text, 17, "ink", bold=True, wrap=wrap, topleft=box.move(16, 10).topleft)


@dataclass(frozen=True)
class Caption:
    """A remark in the view from above. It fits between the panels at the top, over the board."""

    text: str

    def lay_out(self, sheet: Sheet) -> None:
        left = roomier(CARD_WIDTH) + 2 * EDGE
        wrap = sheet.window.width - left - enlarged(CORNER_WIDTH) - 24
        width, height = sheet.measure(self.text, 15, bold=True, wrap=wrap, fit=roomier(64))
        sheet.open(box := FRect(left, 6, width + 24, height + 14))
        sheet.takes_clicks = False
        sheet.box(box, "paper", radius=14)
        sheet.text(
            self.text,
            15,
            "ink",
            bold=True,
            wrap=wrap,
            fit=roomier(64),
            topleft=box.move(12, 7).topleft,
        )
