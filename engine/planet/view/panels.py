"""What is written over a walk."""

from dataclasses import dataclass

from pygame import FRect

from engine.planet.world import BONES
from engine.ui.keys import FULL_SCREEN
from engine.ui.sheet import EDGE, Sheet

HELP = (
    "Twelve bones are buried here, each with a puzzle. Sniff, follow the scent, and dig. "
    "The ball is for chasing."
)
CONTROLS = (
    ("W A S D, or the arrows", "Trot. Shift runs, and Space jumps"),
    ("Drag, or J and L", "Turn the camera"),
    ("Wheel, or + and -", "Zoom, out to the whole globe"),
    ("F", "Sniff"),
    ("E", "Sit down at a table, or dig"),
    ("B, X", "Bark; sit"),
    (f"Esc, M, {FULL_SCREEN}", "Menu; mute; full screen"),
)


@dataclass(frozen=True)
class Tally:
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
