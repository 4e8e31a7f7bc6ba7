"""What is agreed before a game of Go."""

from dataclasses import dataclass, field
from typing import Literal

from engine.core.options import Form, Option, Values
from engine.go.powers import Powers
from engine.match.record import LEVEL, PLAYERS

Rules = Literal["chinese", "japanese"]
Allowance = Literal["N", "N-1", "0"]  # White's points for N handicap stones, when counting by area.


@dataclass(frozen=True)
class Setup:
    size: int = 19
    komi: float = 7.5
    handicap: int = 0
    rules: Rules = "chinese"
    powers: Powers = field(default_factory=Powers)
    allowance: Allowance = "N"

    @property
    def handicap_allowance(self) -> int:
        """The points that White receives for Black's handicap stones, besides komi."""
        if self.rules != "chinese" or not self.handicap:
            return 0
        return {"N": self.handicap, "N-1": self.handicap - 1, "0": 0}[self.allowance]


def _customary_komi(values: Values, changes: Values) -> Values:
    if "handicap" not in changes and "rules" not in changes:
        return {}
    even = 7.5 if values["rules"] == "chinese" else 6.5
    return {"komi": 0.5 if values["handicap"] else even}


FORM = Form(
    "go",
    (
        Option("size", "Board", (9, 13, 19), 19, {n: f"{n} x {n}" for n in (9, 13, 19)}),
        PLAYERS,
        LEVEL,
        Option("color", "Your colour", ("black", "white"), "black"),
        Option(
            "powers",
            "Powers",
            ("both", "cat", "none"),
            "both",
            {"both": "Both sides", "cat": "Cat only", "none": "None: plain Go"},
        ),
        Option("rules", "Rules", ("chinese", "japanese"), "chinese"),
        Option("handicap", "Handicap", range(10), 0, {0: "None", 1: "No komi"}),
        Option("komi", "Komi", [half / 2 for half in range(-300, 301)], 7.5),
    ),
    implied=_customary_komi,
)
