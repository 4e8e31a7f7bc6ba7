"""The journal: how things stand with each animal."""

from collections.abc import Sequence
from dataclasses import dataclass

import pygame
from pygame import FRect

from engine.app.art.badges import draw_lens, draw_star
from engine.app.journey.journey import MOST_STARS, STARS, Journey, Stage
from engine.app.journey.tasks import task
from engine.app.side_page import PAGE_WIDTH, page_box
from engine.core.access import roomier
from engine.core.translation import N_, _
from engine.input.commands import InDialog, OnWalk
from engine.match.characters import HOST, NEIGHBOURS
from engine.ui.scene import Modal
from engine.ui.sheet import BUTTON_HEIGHT, Button, Sheet, button, press

PREMISE = N_(
    "The lighthouse is dark. {name} will light it for a worthy opponent: one who wins back its "
    "lenses from the neighbours, and then a match by night."
)
AFTERWORD = N_(
    "The lighthouse shines again. Beat anyone at a higher level for more stars, or choose them in "
    "New game."
)
ROW, MARGIN = 62, (28, 24)


@dataclass(frozen=True)
class _Row:
    name: str
    task: str
    color: str
    is_done: bool
    is_next: bool
    stars: int


def _rows(journey: Journey) -> tuple[_Row, ...]:
    return tuple(
        _Row(
            each.name,
            task(journey, each),
            f"#{each.color}",
            journey.stage(each) is Stage.AFTER,
            each is journey.next_animal,
            journey.stars_from(each),
        )
        for each in (*NEIGHBOURS, HOST)
    )


@dataclass(frozen=True)
class _Page:
    title: str
    text: str
    rows: tuple[_Row, ...]
    buttons: tuple[Button, ...]

    def lay_out(self, sheet: Sheet) -> None:
        inside = FRect(0, 0, PAGE_WIDTH - 2 * MARGIN[0], 0)
        text_height = sheet.measure(self.text, wrap=inside.width)[1] + 14
        inside.height = 46 + text_height + roomier(ROW) * len(self.rows) + 12 + BUTTON_HEIGHT
        card = page_box(sheet.window, inside.height + 2 * MARGIN[1])
        inside.center = card.center
        sheet.card(card, "dialog", radius=18)
        sheet.text(self.title, 26, "accent", bold=True, topleft=inside.topleft)
        sheet.text(self.text, wrap=inside.width, topleft=(inside.left, inside.top + 46))
        for number, row in enumerate(self.rows):
            top = inside.top + 46 + text_height + roomier(ROW) * number
            box = FRect(inside.left - 10, top, inside.width + 20, roomier(ROW) - 4)
            if row.is_next:
                sheet.box(box, "card", "accent", radius=10)
            draw_lens(sheet, (box.left + 28, box.centery), 15, row.color, is_won=row.is_done)
            sheet.text(row.name, 18, bold=True, midleft=(box.left + 56, top + roomier(18)))
            ink = "text" if row.is_next else "dim"
            sheet.text(
                row.task, 15, ink, fit=box.width - 160, midleft=(box.left + 56, top + roomier(40))
            )
            for star in STARS:
                draw_star(
                    sheet, (box.right - 108 + 28 * star, box.centery), 26, is_won=star <= row.stars
                )
        total = _("Stars: {found} of {total}").format(
            found=sum(row.stars for row in self.rows), total=MOST_STARS
        )
        sheet.text(total, 15, "dim", midleft=(inside.left, inside.bottom - BUTTON_HEIGHT / 2))
        sheet.row(self.buttons, inside.right, inside.bottom - BUTTON_HEIGHT, ends=True)


class Journal(Modal):
    def __init__(self, journey: Journey, pages: Sequence[Button]) -> None:
        """`pages` are buttons that open other pages over this one."""
        text = _(AFTERWORD if journey.is_lighthouse_lit else PREMISE).format(name=HOST.name)
        close = Button(_("Close"), self.close, is_primary=True)
        self._page = _Page(_("Journal"), text, _rows(journey), (*pages, close))

    def panel(self) -> _Page:
        return self._page

    def handle(self, event: pygame.Event) -> None:
        keys = InDialog.CLOSE, InDialog.CONFIRM, OnWalk.JOURNAL
        press([button(command, self.close) for command in keys], event)
