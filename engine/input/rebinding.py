"""Which keys the player may change, which would clash, and how the changes are kept."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache

from engine.core.options import Form, Option
from engine.input.bindings import COMMANDS, Command
from engine.input.commands import ARROWS, SECTIONS, TOGETHER
from engine.input.keys import shown, strokes

Rebound = Mapping[str, str]


@dataclass(eq=False)
class Slot:
    """One default key of a group, and the commands there that have it. They change together."""

    name: str
    default: str
    commands: list[Command] = field(default_factory=list)
    places: set[int] = field(default_factory=set)  # Indices in TOGETHER.

    @property
    def meaning(self) -> str:
        words = " / ".join(dict.fromkeys(filter(None, (each.meaning for each in self.commands))))
        ways = [
            name for name in ARROWS if (ARROWS[name],) == self.commands[0].defaults[self.default]
        ]
        return f"{words} ({shown(ways[0])})" if words and ways else words

    @property
    def is_held(self) -> bool:
        return self.commands[0].is_held

    @property
    def is_fixed(self) -> bool:
        """Whether it stays as it is, so that menus and dialogs can always be worked."""
        offered = {group.__name__ for groups in SECTIONS.values() for group in groups}
        return self.default == "Esc" or self.commands[0].group not in offered or not self.meaning

    def chord(self, rebound: Rebound) -> str:
        return rebound.get(self.name, self.default)

    def allows(self, chord: str) -> bool:
        """Return whether it can have a chord. What is held takes one key, which may be Shift."""
        is_apt = " + " not in chord if self.is_held else not chord.endswith("Shift")
        return not self.is_fixed and (not chord or (is_apt and bool(strokes(chord))))


@cache
def slots() -> dict[str, Slot]:
    found: dict[str, Slot] = {}
    for command in COMMANDS:
        places = {
            index
            for index, groups in enumerate(TOGETHER)
            if any(command in vars(group).values() for group in groups)
        }
        for default in command.defaults:
            slot = found.setdefault(command.slot(default), Slot(command.slot(default), default))
            slot.commands.append(command)
            slot.places |= places
    return found


def slots_in(section: str) -> list[Slot]:
    return [
        slot
        for group in SECTIONS[section]
        for slot in slots().values()
        if slot.commands[0].group == group.__name__ and not slot.is_fixed
    ]


def clashes(slot: Slot, rebound: Rebound) -> list[Slot]:
    """Return the slots that have this one's key, and can be on offer at the same time.

    Shift makes no difference, since a key works with it too. Defaults never clash with each other.
    """

    def keys(each: Slot) -> set[tuple[int, bool]]:
        return {stroke[:2] for stroke in strokes(each.chord(rebound))}

    return [
        other
        for other in slots().values()
        if other is not slot
        and (slot.name in rebound or other.name in rebound)
        and other.places & slot.places
        and keys(other) & keys(slot)
    ]


def assigned(rebound: Rebound, changes: Mapping[Slot, str]) -> dict[str, str]:
    """Return the bindings with these changes. Only what differs from a default is kept."""
    merged = {**rebound, **{slot.name: chord for slot, chord in changes.items()}}
    return {name: chord for name, chord in merged.items() if name.partition(".")[2] != chord}


def is_sound(rebound: object) -> bool:
    """Return whether bindings can be used. Unknown names, perhaps a newer version's, pass."""
    if not (isinstance(rebound, dict) and all(isinstance(v, str) for v in rebound.values())):
        return False
    known = [slots()[name] for name in rebound if name in slots()]
    return all(slot.allows(rebound[slot.name]) and not clashes(slot, rebound) for slot in known)


KEYS = Form("keys", (Option("rebound", "", (), {}, check=is_sound),))
