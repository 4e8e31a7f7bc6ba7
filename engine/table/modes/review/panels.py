"""The column of panels beside the board in a review."""

from dataclasses import dataclass, replace

from pygame import FRect

from engine.core.access import enlarged, roomier
from engine.table.modes.review import layout
from engine.table.panels import Card
from engine.ui.sheet import SMALLEST, Button, Sheet

ROW, MISTAKE, NAME_SIZE, LOSS_WIDTH = 32, 28, 16, 50
COMMENT_SIZE, COMMENT_LINE = 15, 21
WORDS_SIZE, TALLEST_WORDS = 14, 156
LEAST_NOTES = 112  # Two rows of buttons, and a line of the comment.


def _open(sheet: Sheet, box: FRect) -> FRect:
    return sheet.card(box).inflate(-2 * layout.PADDING, -20)


def _spread(sheet: Sheet, buttons: tuple[Button, ...], across: FRect, top: float) -> None:
    widths = [sheet.width_of(button.label, bold=True) for button in buttons]
    left, spare = across.left, (across.width + 4 - sum(widths)) / len(buttons)
    for button, width in zip(buttons, widths, strict=True):
        sheet.button(button, FRect(left, top, width + spare - 4, 28))
        left += width + spare


def _with_rank(sheet: Sheet, card: Card, room: float) -> str:
    """Return a player's name and rank. If they are too long, it is the name that is cut."""
    size = SMALLEST * NAME_SIZE
    rank = card.note and f" {sheet.fitted(card.note, size, room / 2, bold=True)}"
    room -= sheet.width_of(rank, size, bold=True) + 2
    return sheet.fitted(card.name, size, room, bold=True) + rank


@dataclass(frozen=True)
class Heading:
    title: str
    cards: tuple[Card, ...]
    footnote: str

    def lay_out(self, sheet: Sheet) -> None:
        inside = _open(sheet, layout.heading_box())
        size = min(18, 17.5 * inside.width // sheet.width_of(self.title, 18, bold=True))
        sheet.text(self.title, size, "accent", bold=True, midleft=(inside.left, inside.top + 11))
        for index, card in enumerate(self.cards):
            middle = inside.top + 40 + 26 * index
            fact = card.total or card.facts[0]
            rim = "accent" if card.is_active else "dim"
            sheet.dot((inside.left + 9, middle), 9, card.color, rim)
            count = f"{fact.name} {fact.value}"
            room = inside.width - 32 - sheet.width_of(count, 13)
            name = _with_rank(sheet, card, room)
            sheet.text(name, NAME_SIZE, bold=True, fit=room, midleft=(inside.left + 26, middle))
            sheet.text(count, 13, "dim", midright=(inside.right, middle))
        sheet.text(
            self.footnote, 13, "dim", fit=inside.width, midleft=inside.move(0, -8).bottomleft
        )


@dataclass(frozen=True)
class Notes:
    lines: tuple[str, ...]  # Of the comment, as many as fit.
    scrolled: tuple[float, float] | None  # The part of it that they are.
    commands: tuple[Button, ...]
    variations: tuple[Button, ...]
    node: object  # Buttons that read alike may still lead to different nodes.

    @staticmethod
    def room(box: FRect, *, has_variations: bool) -> int:
        """Return how many lines of text fit in the box."""
        return max(int((box.height - 22 - ROW * (1 + has_variations)) / roomier(COMMENT_LINE)), 1)

    def lay_out(self, sheet: Sheet) -> None:
        rows = [row for row in (self.commands, self.variations) if row]
        text_height, box = roomier(COMMENT_LINE) * len(self.lines), layout.notes_box(sheet.window)
        box.height = 16 + ROW * len(rows) + text_height + 6 * bool(self.lines)
        inside = _open(sheet, box)
        for index, row in enumerate(rows):
            _spread(sheet, row, inside, inside.top + ROW * index)
        top = inside.top + ROW * len(rows) + 2
        for index, line in enumerate(self.lines):
            middle = top + roomier(COMMENT_LINE) * (index + 0.5)
            sheet.write(line, enlarged(COMMENT_SIZE), midleft=(inside.left, middle))
        if self.scrolled:
            start, end = (share * (text_height - 8) for share in self.scrolled)
            sheet.box(FRect(inside.right + 4, top + start, 4, end - start + 8), "dim", radius=2)


@dataclass(frozen=True)
class MistakeRow:
    button: Button
    color: str
    loss: str
    node: object


@dataclass(frozen=True)
class AnalysisPanel:
    """Its words are at the top, so that the buttons stay where they are from move to move."""

    words: str
    whose: Button
    heading: str
    progress: float
    rows: tuple[MistakeRow, ...]
    learn: Button | None
    buttons: tuple[Button, ...]

    @property
    def _below_words(self) -> float:
        return 18 + ROW * (3 if self.learn else 2) + MISTAKE * len(self.rows)

    def _room_for_words(self, window: FRect) -> float:
        spare = layout.notes_box(window, self._below_words + 8).height - LEAST_NOTES
        return min(enlarged(TALLEST_WORDS), spare)

    def height(self, sheet: Sheet) -> float:
        wrap, fit = layout.text_width(), self._room_for_words(sheet.window)
        words = sheet.measure(self.words, WORDS_SIZE, wrap=wrap, fit=fit)[1] + 8
        return self._below_words + (words if self.words else 0)

    def lay_out(self, sheet: Sheet) -> None:
        inside = _open(sheet, layout.analysis_box(sheet.window, height := self.height(sheet)))
        wrap, fit = layout.text_width(), self._room_for_words(sheet.window)
        if self.words:
            sheet.text(self.words, WORDS_SIZE, wrap=wrap, fit=fit, topleft=inside.topleft)
        top = inside.top + height - self._below_words
        if self.progress < 1:
            sheet.box(track := FRect(inside.left, top + 25, 120, 3), "edge", radius=1)
            sheet.box(FRect(track.topleft, (2 + 118 * self.progress, 3)), "accent", radius=1)
        sheet.text(self.heading, 15, "accent", bold=True, fit=128, midleft=(inside.left, top + 13))
        whose = replace(self.whose, label=sheet.fitted(self.whose.label, 16, 112, bold=True))
        sheet.button(whose, FRect(inside.centerx + 2, top, inside.width / 2 - 2, 28))
        for index, mistake in enumerate(self.rows):
            row = FRect(
                inside.left + 22,
                top + ROW + MISTAKE * index,
                inside.width - 22 - roomier(LOSS_WIDTH),
                MISTAKE - 3,
            )
            sheet.button(mistake.button, row)
            sheet.dot((inside.left + 8, row.centery), 8, mistake.color, "dim")
            room, end = inside.right - row.right - 5, (inside.right, row.centery)
            sheet.text(mistake.loss, 14, "laser", bold=True, fit=room, midright=end)
        if self.learn:
            _spread(sheet, (self.learn,), inside, inside.bottom - 28 - ROW)
        _spread(sheet, self.buttons, inside, inside.bottom - 28)
