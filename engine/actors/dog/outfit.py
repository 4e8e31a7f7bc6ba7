"""What the dog wears. An `Outfit` is handed to its model along with each pose."""

from dataclasses import dataclass

from engine.actors.dog.hats import HATS
from engine.actors.dog.scarves import FLUTTERS, SCARVES
from engine.actors.eyes import Part
from engine.actors.pose import stepped


@dataclass(frozen=True)
class Outfit:
    hat: str | None = None  # A key of HATS.
    scarf: str | None = "bandana"  # A key of SCARVES.

    def __post_init__(self) -> None:
        for kind, key, known in (("hat", self.hat, HATS), ("scarf", self.scarf, SCARVES)):
            if key is not None and key not in known:
                raise ValueError(f"no {kind} is called {key!r}: choose from {', '.join(known)}")

    def parts(self, wind: float, strides: float) -> tuple[list[Part], list[Part]]:
        """Return what goes on the head and on the body. A `wind` of 1 is that of a full run."""
        wind = stepped(wind, 6)
        flutter = int(strides * FLUTTERS) % FLUTTERS if wind else 0
        hat = HATS[self.hat]() if self.hat else []
        return hat, SCARVES[self.scarf](wind, flutter) if self.scarf else []


EVERYDAY = Outfit()
