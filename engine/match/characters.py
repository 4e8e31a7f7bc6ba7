"""Who the animals are. All that tells one from another is in data/characters.json, and for each
neighbour in a file of its own in data/neighbours."""

from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from enum import StrEnum, auto
from pathlib import Path
from typing import Any, NamedTuple

import data


@dataclass(frozen=True, eq=False)
class Character:
    name: str
    body: str  # As "module:function", which returns its model.
    styles: Mapping[str, str]  # How it likes to play, in each game that has styles.
    fidgets: Mapping[str, float]  # How often it makes each gesture when idle.
    remarks: Mapping[str, Any]  # For each kind of event: its lines, gestures and voice.
    key: str  # What saved games and the journey call it.
    voice: str  # The name of its sound.
    _: KW_ONLY
    terms: Mapping[str, Any] = field(default_factory=dict)  # Its favourites, in each game.
    story: Mapping[str, Any] = field(default_factory=dict)  # What it says on the journey.
    color: str = "ffc163"  # Of its name, and its lens.
    is_hasty: bool = False  # It plays without a moment's thought.

    def sound(self, name: str) -> str:
        """Return a sound of the host's in this one's own voice, and any other as it is."""
        own = {"meow": self.voice, "chirp": f"{self.voice}_short"}
        return name if self is HOST else own.get(name, name)


class ChallengeKind(StrEnum):
    CAPTURE = auto()
    RIDDLES = auto()
    MIRRORS = auto()
    CLOCK = auto()


class Challenge(NamedTuple):
    kind: ChallengeKind
    rounds: Sequence[Any]  # Each is a number, a kind of puzzle or a clock.


@dataclass(frozen=True, eq=False)
class Neighbour(Character):
    order: int  # In which the journal suggests them.
    landmark: str  # The place on the planet where its table stands.
    challenge: Challenge


def read_neighbour(path: Path) -> Neighbour:
    """Return the neighbour in a file, or raise ValueError with the file's name and its fault."""
    try:
        return _neighbour(path.stem, data.read_toml(path))
    except KeyError as error:
        raise ValueError(f"{path} lacks {error}") from None
    except (TypeError, ValueError) as error:
        raise ValueError(f"{path}: {error}") from None


def _neighbour(key: str, fields: dict[str, Any]) -> Neighbour:
    """Return a neighbour that acts each remark as the host does, in its own words."""
    remarks = {
        event: remark | {"lines": fields["remarks"].get(event, [""])}
        for event, remark in HOST.remarks.items()
    }
    challenge = Challenge(ChallengeKind(fields["challenge"]["kind"]), fields["challenge"]["rounds"])
    fields.update(key=key, remarks=remarks, challenge=challenge)
    return Neighbour(**fields)


# The host sits across the table. The companion sits beside the player, and can take their seat.
HOST, COMPANION = (Character(**fields) for fields in data.load("characters"))
NEIGHBOURS = sorted(
    map(read_neighbour, (data.FOLDER / "neighbours").glob("*.toml")), key=lambda each: each.order
)
HOSTS: dict[str, Character] = {each.key: each for each in (HOST, *NEIGHBOURS)}
