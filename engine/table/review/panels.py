"""The column of panels beside the board in a review."""

from dataclasses import dataclass

from pygame import FRect

from engine.table.panels import Card
from engine.table.review import layout
from engine.ui.sheet import Button, Sheet

PADDING, ROW = 14, 30
TEXT_WIDTH = layout.COLUMN - 2 * PADDING
COMMENT_SIZE, COMMENT_LINE = 15, 21


def _open(sheet: Sheet, box: FRect) -> FRect:
    sheet.open(box)
    sheet.box(box, "card", "edge", radius=14)
    return box.inflate(-2 * PADDING, -20)


@dataclass(frozen=True)
class Heading:
    title: str
    cards: tuple[Card, ...]
    footnote: str

    def lay_out(self, sheet: Sheet) -> None:
        inside = _open(sheet, layout.heading_box())
        title = sheet.fitted(self.title, 18, inside.width, bold=True)
        sheet.text(title, 18, "accent", bold=True, midleft=(inside.left, inside.top + 11))
        for index, card in enumerate(self.cards):
            middle, fact = (
                inside.top + 40 + 26 * index,
                card.facts[-1 if len(card.facts) > 2 else 0],
            )
            sheet.dot(
                (inside.left + 9, middle), 9, card.color, "accent" if card.is_active else "dim"
            )
            name = sheet.fitted(card.name, 16, 135, bold=True)
            sheet.text(name, 16, bold=True, midleft=(inside.left + 26, middle))
            sheet.text(f"{fact.name} {fact.value}", 13, "dim", midright=(inside.right, middle))
        footnote = sheet.fitted(self.footnote, 13, inside.width)
        sheet.text(footnote, 13, "dim", midleft=(inside.left, inside.bottom - 8))


@dataclass(frozen=True)
class Notes:
    lines: tuple[str, ...]  # Of the comment, as many as fit.
    scrolled: tuple[float, float] | None  # The part of it that they are.
    edit: Button
    main_line: Button
    variations: tuple[Button, ...]
    node: object  # Buttons that read alike may still lead to different nodes.

    @staticmethod
    def room(window: FRect, *, has_variations: bool) -> int:
        """For lines of text."""
        return int((layout.notes_box(window).height - 54 - 32 * has_variations) / COMMENT_LINE)

    def lay_out(self, sheet: Sheet) -> None:
        inside = _open(sheet, layout.notes_box(sheet.window))
        for index, line in enumerate(self.lines):
            sheet.text(line, COMMENT_SIZE, topleft=(inside.left, inside.top + COMMENT_LINE * index))
        if not self.lines:
            sheet.text("No comment on this move.", COMMENT_SIZE, "dim", topleft=inside.topleft)
        if self.scrolled:
            start, end = (share * COMMENT_LINE * len(self.lines) for share in self.scrolled)
            thumb = FRect(inside.right + 4, inside.top + start, 4, max(end - start, 8))
            sheet.box(thumb, "dim", radius=2)
        for index, button in enumerate((self.edit, self.main_line)):
            sheet.button(button, FRect(inside.left + 131 * index, inside.bottom - 28, 125, 28))
        width = (inside.width + 4) / max(len(self.variations), 1)
        for index, button in enumerate(self.variations):
            sheet.button(
                button, FRect(inside.left + width * index, inside.bottom - 60, width - 4, 28)
            )


@dataclass(frozen=True)
class Slip:
    button: Button
    color: str
    loss: str
    node: object


@dataclass(frozen=True)
class Opinion:
    words: str
    show: Button
    switch: Button
    whose: Button
    progress: float
    slips: tuple[Slip, ...]

    def lay_out(self, sheet: Sheet) -> None:
        inside = _open(sheet, layout.opinion_box(sheet.window))
        sheet.text(self.words, 15, wrap=inside.width, topleft=(inside.left, inside.top - 2))
        top = inside.top + 66
        for index, button in enumerate((self.show, self.switch)):
            sheet.button(button, FRect(inside.left + 131 * index, top, 125, 28))
        heading = "Costliest moves" if self.progress == 1 else f"Analysed {self.progress:.0%}"
        sheet.text(heading, 15, "accent", bold=True, midleft=(inside.left, top + 48))
        sheet.button(self.whose, FRect(inside.left + 131, top + 35, 125, 28))
        if self.progress < 1:
            sheet.box(track := FRect(inside.left, top + 60, 120, 3), "edge", radius=1)
            sheet.box(FRect(track.topleft, (2 + 118 * self.progress, 3)), "accent", radius=1)
        elif not self.slips:
            sheet.text("None worth a whisker.", 15, "dim", topleft=(inside.left, top + 74))
        for index, slip in enumerate(self.slips):
            row = FRect(inside.left + 22, top + 70 + ROW * index, inside.width - 62, ROW - 3)
            sheet.dot((inside.left + 8, row.centery), 8, slip.color, "dim")
            sheet.button(slip.button, row)
            sheet.text(slip.loss, 14, "laser", bold=True, midright=(inside.right, row.centery))
