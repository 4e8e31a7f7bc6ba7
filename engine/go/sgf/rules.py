"""What the name of a rule set, as SGF's RU gives it, says about counting and legal moves."""

import re
from dataclasses import dataclass

from engine.go.setup import Allowance, Rules, Setup


@dataclass(frozen=True)
class RuleSet:
    counting: Rules = "chinese"
    allowance: Allowance = "N"
    allows_suicide: bool = False
    allows_cycles: bool = True


# By how a name begins, in lower case and with only its letters and digits.
_NAMED = {
    ("jap", "jp", "kor", "日", "韩", "한"): RuleSet("japanese"),
    ("chin",): RuleSet(allows_cycles=False),
    ("aga", "american", "bga", "british", "french"): RuleSet(allowance="N-1"),
    ("nz", "newz", "tromp"): RuleSet(allowance="0", allows_suicide=True),
    ("ing", "goe"): RuleSet(allows_suicide=True),
}
_KATAGO_ALLOWANCES: dict[str, Allowance] = {"n1": "N-1", "n": "N", "0": "0"}
_NAMES = {"N": "Chinese", "N-1": "AGA", "0": "NZ"}


def named(name: str, komi: float) -> RuleSet:
    """Return the rules of that name. With no name, komi tells how the game was counted."""
    name = re.sub(r"[\W_]", "", name[:400].lower())
    if not name:
        return RuleSet("japanese" if komi in (5.5, 6.5) else "chinese")
    if scoring := re.search("scor(?:e|ing)(area|territory)", name):
        return _katago(name, is_area=scoring[1] == "area")
    return next((rules for starts, rules in _NAMED.items() if name.startswith(starts)), RuleSet())


def _katago(name: str, *, is_area: bool) -> RuleSet:
    """Read KataGo's list of choices, such as koSIMPLEscoreAREAtaxNONEsui0whbN-1, or its JSON."""
    bonus = re.search("(?:whb|whitehandicapbonus)(n1|n|0)", name)
    return RuleSet(
        "chinese" if is_area else "japanese",
        _KATAGO_ALLOWANCES[bonus[1] if bonus else "0"] if is_area else "N",
        allows_suicide=bool(re.search("sui1|suicidetrue", name)),
        allows_cycles="kopositional" not in name,
    )


def name_of(setup: Setup) -> str:
    """Return a name that `named` reads as this way of counting."""
    return "Japanese" if setup.rules == "japanese" else _NAMES[setup.allowance]
