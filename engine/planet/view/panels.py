"""The planet's scoreboard and help text."""

from dataclasses import dataclass

from pygame import FRect

from engine.core.access import roomier
from engine.core.translation import N_, _
from engine.planet.world import BONES
from engine.ui.sheet import EDGE, Sheet

WIDTH, HEIGHT = 200, 92  # Of the scoreboard.
HELP = N_(
    "Twelve bones are buried here, each with a puzzle. Sniff, follow the scent, and dig. "
    "The ball and the laser dot are for chasing, and the journal says whom to see next."
)


@dataclass(frozen=True)
class Scoreboard:
    seed: int
    bones: int
    trophies: int

    def lay_out(self, sheet: Sheet) -> None:
        box = sheet.card(FRect(EDGE, EDGE, roomier(WIDTH), roomier(HEIGHT)))
        title = _("Planet {number}").format(number=self.seed)
        sheet.text(title, 18, "accent", bold=True, midleft=(box.left + 16, box.top + roomier(22)))
        bones = _("{found} of {total}").format(found=self.bones, total=BONES)
        for top, name, value in ((49, _("Bones"), bones), (71, _("Trophies"), self.trophies)):
            sheet.text(name, 15, "dim", midleft=(box.left + 16, box.top + roomier(top)))
            sheet.text(str(value), 15, bold=True, midright=(box.right - 16, box.top + roomier(top)))
