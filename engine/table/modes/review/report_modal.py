"""A game's report on screen. Choosing a mistake in it goes to that move."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Generic

import pygame
from pygame import FRect

from engine.core.translation import _
from engine.input.commands import InDialog, InReview
from engine.match.game_analysis import Turn
from engine.match.tree import SIDES, Node, P
from engine.table.commentary import Commentary
from engine.table.modes.review.analyst import Analyst
from engine.table.report import Entry, Report
from engine.ui.listing import INSIDE, LIST_TOP, ListCard, Listing
from engine.ui.scene import Modal
from engine.ui.sheet import Button, Sheet, button, press

LINE, ROW, ROWS = 25, 33, 9
COLUMNS = 16, 200, 470


@dataclass(frozen=True)
class _Row:
    entry: Entry

    def lay_out(self, sheet: Sheet, box: FRect) -> None:
        entry, y = self.entry, box.centery
        sheet.text(entry.phase, 15, "dim", fit=120, midleft=(box.left, y))
        sheet.dot((box.left + 140, y), 8, entry.color, "dim")
        sheet.text(entry.move, 16, bold=True, fit=130, midleft=(box.left + 158, y))
        sheet.text(entry.best, 15, fit=130, midleft=(box.left + 295, y))
        sheet.text(entry.advice, 15, "dim", fit=185, midleft=(box.left + 430, y))
        sheet.text(entry.loss, 15, "laser", bold=True, midright=(box.right, y))


@dataclass(frozen=True)
class ReportPanel:
    card: ListCard
    summary: tuple[tuple[str, ...], ...]
    colors: tuple[str, ...]

    def lay_out(self, sheet: Sheet) -> None:
        self.card.lay_out(sheet)
        left, top = sheet.window.centerx + INSIDE.left, sheet.window.centery + LIST_TOP + 8
        for x, color, name in zip(COLUMNS[1:], self.colors, self.summary[0][1:], strict=True):
            sheet.dot((left + x + 8, top), 8, color, "dim")
            sheet.text(name, 16, bold=True, fit=220, midleft=(left + x + 24, top - 1))
        for index, row in enumerate(self.summary[1:], 1):
            for x, cell, color in zip(COLUMNS, row, ("dim", "text", "text"), strict=True):
                sheet.text(cell, 15, color, fit=255, midleft=(left + x, top + LINE * index))


class ReportModal(Modal, Generic[P]):
    """The report stays up to date with the analysis, which goes on behind it."""

    def __init__(
        self, analyst: Analyst[P], commentary: Commentary[P], look_at: Callable[[Node[P]], None]
    ) -> None:
        self._analyst, self._commentary, self._look_at = analyst, commentary, look_at
        self._listing = Listing(self._row, self._go, ROW, ROWS, LIST_TOP + 7 * LINE + 12)
        self._mistakes: list[Turn[P]] = []
        self._filled_for: object = None
        self._fill()

    def _fill(self) -> None:
        analyst = self._analyst
        if self._filled_for != (key := (analyst.version, analyst.side)):
            self._filled_for, self._report = key, Report(analyst.analysis, self._commentary)
            self._summary, earlier = tuple(self._report.summary()), self._mistakes
            self._mistakes = analyst.analysis.mistakes(analyst.side)
            if len(earlier) != len(self._mistakes):
                self._listing.fill(len(self._mistakes), self._listing.focus or 0)

    def _row(self, index: int) -> _Row:
        return _Row(self._report.entry(self._mistakes[index]))

    def _go(self) -> None:
        if self._mistakes:
            self.close()
            self._look_at(self._mistakes[self._listing.focus or 0].start)

    def panel(self) -> ReportPanel:
        self._fill()
        analyst, subtitle = self._analyst, self._report.source()
        if (progress := analyst.analysis.progress) < 1:
            subtitle = _("Analysed {share:.0%}").format(share=progress)
        left = (analyst.whose(),)
        go = Button(_("Go to the move"), self._go, None, bool(self._mistakes), is_primary=True)
        right = go, Button(_("Close"), self.close)
        card = ListCard(_("Report"), subtitle, self._listing.view(), _("No mistakes"), left, right)
        colors = tuple(self._commentary.sides.colors[side] for side in SIDES)
        return ReportPanel(card, self._summary, colors)

    def handle(self, event: pygame.Event) -> None:
        commands = [
            button(InDialog.CLOSE, self.close),
            button(InReview.REPORT, self.close),
            button(InDialog.CONFIRM, self._go),
        ]
        if not press(commands, event):
            self._listing.handle(event)
