"""What is for sale, what the player has bought, and which of it is in use.

Only purchases are kept. What is left to spend follows from them, so no total ever goes down.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path

from engine.actors.dog.outfit import EVERYDAY, Outfit
from engine.core.disk import Disk
from engine.core.options import Form, list_option, text_option
from engine.core.settings import Settings
from engine.table.looks import CLASSIC, STOCK, Look, look_of

BONES, STARS = "bones", "stars"
CLOTHES, NOTHING = ("hat", "scarf"), "nothing"  # Only clothes can be taken off.
_USUAL = {"hat": EVERYDAY.hat, "scarf": EVERYDAY.scarf}
# Each as kind/key. Whatever else is in the list is passed over, and stays.
_BOUGHT = list_option("bought")
FORM = Form("shop", (_BOUGHT, *(text_option(kind, "") for kind in STOCK)))


@dataclass(frozen=True)
class Ware:
    kind: str
    key: str
    name: str
    currency: str
    price: int  # What costs nothing is the player's from the start.

    def __str__(self) -> str:
        return f"{self.kind}/{self.key}"


WARES = [
    Ware(
        kind,
        key,
        each["name"],
        currency := STARS if STARS in each else BONES,
        each.get(currency, 0),
    )
    for kind, shelf in STOCK.items()
    for key, each in shelf.items()
]


class Belongings:
    """`earned` returns how much of each currency the player has had, in all."""

    def __init__(self, path: Path, disk: Disk, earned: Callable[[], Mapping[str, int]]) -> None:
        self._file, self._earned = Settings(path, [FORM], disk), earned

    def owns(self, ware: Ware) -> bool:
        return not ware.price or str(ware) in self._file[FORM]["bought"]

    def to_spend(self, currency: str) -> int:
        spent = sum(ware.price for ware in WARES if ware.currency == currency and self.owns(ware))
        return max(self._earned()[currency] - spent, 0)

    def shortfall(self, ware: Ware) -> int:
        return 0 if self.owns(ware) else max(ware.price - self.to_spend(ware.currency), 0)

    def in_use(self, kind: str) -> str | None:
        """Return a ware's key, or None for no clothes. The usual stands in for one not owned."""
        key = self._file[FORM][kind]
        if key == NOTHING and kind in CLOTHES:
            return None
        is_owned = any((ware.kind, ware.key) == (kind, key) and self.owns(ware) for ware in WARES)
        return key if is_owned else _USUAL.get(kind, CLASSIC)

    def use(self, ware: Ware) -> None:
        """Put a ware to use, buying it if need be. One that costs too much changes nothing."""
        if self.shortfall(ware):
            return
        if not self.owns(ware):
            self._file.amend(FORM, "bought", lambda bought: [*bought, str(ware)])
        self._file.change(FORM, {ware.kind: ware.key})

    def take_off(self, kind: str) -> None:
        self._file.change(FORM, {kind: NOTHING})

    @property
    def outfit(self) -> Outfit:
        return Outfit(*map(self.in_use, CLOTHES))

    @property
    def look(self) -> Look:
        return look_of(*(self.in_use(kind) or CLASSIC for kind in ("board", "stones", "beam")))
