"""The journal, and the card on a walk that always shows what is next."""

from collections.abc import Sequence
from dataclasses import dataclass

import pygame
from pygame import FRect

from engine.app.art.badges import draw_lens, draw_star
from engine.app.journey.journey import STARS, Journey, Stage
from engine.core.translation import N_, _
from engine.input.commands import InDialog, OnWalk
from engine.match.characters import HOST, NEIGHBOURS, Character, Neighbour
from engine.planet.view.panels import BOTTOM, WIDTH
from engine.ui.scene import Modal
from engine.ui.sheet import BUTTON_HEIGHT, EDGE, Button, Sheet, button, press

MOST_STARS = STARS[-1] * (len(NEIGHBOURS) + 1)
PREMISE = N_(
    "The lighthouse is dark. {name} will light it for a worthy opponent: one who wins back its "
    "lenses from the neighbours, and then a match by night."
)
AFTERWORD = N_(
    "The lighthouse shines again. Beat anyone at a higher level for more stars, or choose them in "
    "New game."
)
CHALLENGES = {
    "capture": N_("Beat {name} at Capture Go: round {number} of {total}."),
    "riddles": N_("Solve {name}'s riddle: {number} of {total}."),
    "mirrors": N_("Lead the beam to the pyramid's door: lock {number} of {total}."),
    "clock": N_("Beat {name} against the clock."),
}
_WITH_NEIGHBOUR = {
    Stage.MATCH: N_("Beat {name} at Go or Khet, for the lens."),
    Stage.REWARD: N_("Collect the lens from {name}."),
    Stage.AFTER: N_("The lens is yours."),
}
_WITH_HOST = {
    Stage.MEETING: N_("Gather every lens first."),
    Stage.CHALLENGE: N_("Gather every lens first."),
    Stage.MATCH: N_("Take the lenses to {name}, and win the night match."),
    Stage.REWARD: N_("Go and see {name} light the lamp."),
    Stage.AFTER: N_("The lighthouse is lit."),
}
ROW = 62


def task(journey: Journey, animal: Character) -> str:
    """Return a sentence on what is left to do with an animal."""
    stage = journey.stage(animal)
    if not isinstance(animal, Neighbour):
        return _(_WITH_HOST[stage]).format(name=animal.name)
    if stage is Stage.MEETING:
        return _(animal.story["find"])
    text = _WITH_NEIGHBOUR.get(stage) or CHALLENGES[animal.challenge["kind"]]
    number, total = journey.next_round(animal), len(animal.challenge["rounds"])
    return _(text).format(name=animal.name, number=number, total=total)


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
class NextCard:
    """It stands under the planet's scoreboard."""

    lenses: tuple[tuple[str, bool], ...]
    stars: int
    text: str

    def lay_out(self, sheet: Sheet) -> None:
        height = sheet.measure(self.text, 15, wrap=WIDTH - 30)[1]
        box = sheet.card(FRect(EDGE, BOTTOM + 6, WIDTH, 48 + height))
        for number, (color, is_won) in enumerate(self.lenses):
            draw_lens(sheet, (box.left + 25 + 23 * number, box.top + 22), 9, color, is_won=is_won)
        draw_star(sheet, (box.right - 48, box.top + 21), 18, is_won=True)
        sheet.text(str(self.stars), 15, bold=True, midright=(box.right - 16, box.top + 22))
        sheet.text(self.text, 15, wrap=WIDTH - 30, topleft=(box.left + 16, box.top + 38))


def next_card(journey: Journey) -> NextCard:
    lenses = tuple((f"#{each.color}", each in journey.lenses) for each in NEIGHBOURS)
    if animal := journey.next_animal:
        return NextCard(lenses, journey.stars, task(journey, animal))
    text = (
        _("Stronger opponents give more stars.")
        if journey.stars < MOST_STARS
        else _("Every star is yours!")
    )
    return NextCard(lenses, journey.stars, text)


@dataclass(frozen=True)
class _Page:
    title: str
    text: str
    rows: tuple[_Row, ...]
    buttons: tuple[Button, ...]

    def lay_out(self, sheet: Sheet) -> None:
        inside = FRect(0, 0, 620, 0)
        text_height = sheet.measure(self.text, wrap=inside.width)[1] + 14
        inside.height = 46 + text_height + ROW * len(self.rows) + 12 + BUTTON_HEIGHT
        inside.center = sheet.window.center
        sheet.card(inside.inflate(56, 48), "dialog", radius=18)
        sheet.text(self.title, 26, "accent", bold=True, topleft=inside.topleft)
        sheet.text(self.text, wrap=inside.width, topleft=(inside.left, inside.top + 46))
        for number, row in enumerate(self.rows):
            top = inside.top + 46 + text_height + ROW * number
            box = FRect(inside.left - 10, top, inside.width + 20, ROW - 4)
            if row.is_next:
                sheet.box(box, "card", "accent", radius=10)
            draw_lens(sheet, (box.left + 28, box.centery), 15, row.color, is_won=row.is_done)
            sheet.text(row.name, 18, bold=True, midleft=(box.left + 56, top + 18))
            ink = "text" if row.is_next else "dim"
            sheet.text(row.task, 15, ink, fit=box.width - 160, midleft=(box.left + 56, top + 40))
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
    def __init__(self, journey: Journey, title: str, pages: Sequence[Button] = ()) -> None:
        """`pages` are buttons that open other pages over this one."""
        text = _(AFTERWORD if journey.is_lighthouse_lit else PREMISE).format(name=HOST.name)
        close = Button(_("Close"), self.close, is_primary=True)
        self._page = _Page(title, text, _rows(journey), (*pages, close))

    def panel(self) -> _Page:
        return self._page

    def handle(self, event: pygame.Event) -> None:
        keys = InDialog.CLOSE, InDialog.CONFIRM, OnWalk.JOURNAL
        press([button(command, self.close) for command in keys], event)
