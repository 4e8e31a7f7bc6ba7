"""What is agreed before a game of Go."""

from dataclasses import dataclass, field
from typing import Literal

from engine.core.options import Form, Option, Values
from engine.core.translation import N_, NC_, _
from engine.go.powers import Powers
from engine.match.characters import HOST, Character
from engine.match.terms import CLOCK, PLAYERS, color_option, one_kind_of_game

Rules = Literal["chinese", "japanese"]
Allowance = Literal["N", "N-1", "0"]  # White's points for N handicap stones, when counting by area.
EVEN_KOMI = {"chinese": 7.5, "japanese": 6.5}


@dataclass(frozen=True)
class Setup:
    size: int = 19
    komi: float = 7.5
    handicap: int = 0
    rules: Rules = "chinese"
    powers: Powers = field(default_factory=Powers)
    allowance: Allowance = "N"
    capture_goal: int = 0  # In Capture Go, the first side to take so many stones wins.

    @property
    def handicap_allowance(self) -> int:
        """The points that White receives for Black's handicap stones, besides komi."""
        if self.rules != "chinese" or not self.handicap:
            return 0
        return {"N": self.handicap, "N-1": self.handicap - 1, "0": 0}[self.allowance]


def _implied(values: Values, changes: Values) -> Values:
    if "handicap" not in changes and "rules" not in changes:
        return one_kind_of_game(values, changes)
    even = EVEN_KOMI[values["rules"]]
    return one_kind_of_game(values, changes) | {"komi": 0.5 if values["handicap"] else even}


def power_caption(mode: str, host: Character = HOST) -> str:
    return _(POWER_CAPTIONS[mode]).format(name=host.name)


SIZES = (9, 13, 19)
RULE_CAPTIONS = {"chinese": NC_("Go rules", "Chinese"), "japanese": NC_("Go rules", "Japanese")}
POWER_CAPTIONS = {"both": N_("Both sides"), "cat": N_("{name} only"), "none": N_("None: plain Go")}
COLOR = color_option({"black": N_("Black"), "white": N_("White")})
FORM = Form(
    "go",
    (
        Option("size", NC_("size of the board", "Board"), SIZES, 19, "{0} x {0}".format),
        *PLAYERS,
        COLOR,
        Option("powers", N_("Powers"), list(POWER_CAPTIONS), "both", power_caption),
        Option("rules", N_("Rules"), list(RULE_CAPTIONS), "chinese", RULE_CAPTIONS),
        Option("handicap", N_("Handicap"), range(10), 0, {0: N_("None"), 1: N_("No komi")}),
        Option("komi", N_("Komi"), [half / 2 for half in range(-300, 301)], 7.5),
        CLOCK,
    ),
    _implied,
)
