"""Who the animals are. All that tells one from another is in data/characters.json."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import data


@dataclass(frozen=True)
class Character:
    name: str
    body: str  # As "module:function", which returns its model.
    styles: Mapping[str, str]  # How it likes to play, in each game that has styles.
    fidgets: Mapping[str, float]  # How often it makes each gesture when idle.
    remarks: Mapping[str, Any]  # For each kind of event: its lines, gestures and voice.


# The host sits across the table. The companion sits beside the player, and can take their seat.
HOST, COMPANION = (Character(**fields) for fields in data.load("characters"))
