"""What is written over a walk."""

from dataclasses import dataclass

from pygame import FRect

from engine.planet.world import BONES
from engine.ui.legend import WINDOW_KEYS
from engine.ui.sheet import EDGE, Sheet

HELP = (
    "Twelve bones are buried here, each with a puzzle. Sniff, follow the scent, and dig. "
    "The ball is for chasing."
)
KEYS = {
    "W A S D": "Trot",
    "Arrows": "Trot too",
    "Shift": "Run",
    "Space": "Jump",
    "E": "Sit at a table, or dig",
    "F": "Sniff",
    "B": "Bark",
    "X": "Sit",
    "Drag": "Look around",
    "J or L": "Look by keys",
    "Wheel": "Zoom, out to the globe",
    "+ or -": "Zoom by keys",
    **WINDOW_KEYS,
}


@dataclass(frozen=True)
class Scoreboard:
    seed: int
    bones: int
    trophies: int

    def lay_out(self, sheet: Sheet) -> None:
        sheet.open(box := FRect(EDGE, EDGE, 190, 92))
        sheet.box(box, "card", "edge", radius=14)
        sheet.text(
            f"Planet {self.seed}", 18, "accent", bold=True, midleft=(box.left + 16, box.top + 22)
        )
        for top, name, value in (
            (49, "Bones", f"{self.bones} of {BONES}"),
            (71, "Trophies", self.trophies),
        ):
            sheet.text(name, 15, "dim", midleft=(box.left + 16, box.top + top))
            sheet.text(str(value), 15, bold=True, midright=(box.right - 16, box.top + top))
