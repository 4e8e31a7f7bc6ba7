"""The card on a walk that always shows what is next."""

from dataclasses import dataclass

from pygame import FRect

from engine.app.art.badges import draw_lens, draw_star
from engine.app.journey.journey import MOST_STARS, Journey
from engine.app.journey.tasks import task
from engine.core.access import roomier
from engine.core.translation import _
from engine.match.characters import NEIGHBOURS
from engine.planet.view.panels import HEIGHT, WIDTH
from engine.ui.sheet import EDGE, Sheet


@dataclass(frozen=True)
class NextCard:
    """It stands under the planet's scoreboard."""

    lenses: tuple[tuple[str, bool], ...]
    stars: int
    text: str

    def lay_out(self, sheet: Sheet) -> None:
        height = sheet.measure(self.text, 15, wrap=roomier(WIDTH) - 30)[1]
        box = sheet.card(FRect(EDGE, EDGE + roomier(HEIGHT) + 6, roomier(WIDTH), 48 + height))
        for number, (color, is_won) in enumerate(self.lenses):
            draw_lens(sheet, (box.left + 25 + 23 * number, box.top + 22), 9, color, is_won=is_won)
        draw_star(sheet, (box.right - roomier(48), box.top + 21), 18, is_won=True)
        sheet.text(str(self.stars), 15, bold=True, midright=(box.right - 16, box.top + 22))
        sheet.text(self.text, 15, wrap=roomier(WIDTH) - 30, topleft=(box.left + 16, box.top + 38))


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
