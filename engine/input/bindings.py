"""A command, and how its keys and its gamepad button are recognised and shown."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

import pygame

from engine.core.memo import Memo
from engine.core.translation import _, language
from engine.input.keys import CONTROL, SCANCODES, shown, strokes

DIRECTIONS = ("Up", "Right", "Down", "Left")  # Of the d-pad, and of the left stick.
# A command that is declared with one of these keys has the button too, whatever is rebound.
_BUTTON_FOR = {"Enter": "A", "Esc": "B"} | {way: way for way in DIRECTIONS}
_Keys = str | Mapping[str, Any]


@dataclass
class Player:
    """How the player gives commands. `rebound` has a chord, or "" for none, by a slot's name."""

    rebound: Mapping[str, str] = field(default_factory=dict)
    uses_gamepad: bool = False


player = Player()
COMMANDS: list["Command"] = []


def _with_arguments(*keys: _Keys) -> dict[str, tuple[Any, ...]]:
    found: dict[str, tuple[Any, ...]] = {}
    for key in keys:
        found |= {key: ()} if isinstance(key, str) else {name: (key[name],) for name in key}
    return found


def _listed(keys: dict[str, tuple[Any, ...]]) -> str:
    """Return the first key for each thing that a command can do."""
    firsts = {arguments: key for key, arguments in reversed(keys.items())}
    names = [shown(key) for key in keys if key in firsts.values()]
    if len(names) == 2:
        return _("{key} or {other}").format(key=names[0], other=names[1])
    return " ".join(names)


def button_of(event: pygame.Event) -> str:
    """Return the gamepad's button, if that is what a KEYDOWN event tells of."""
    return str(event.dict.get("pad", ""))


def is_repeating(code: int) -> bool:
    """Return whether a key goes on acting while it is held."""
    chords = (chord for command in COMMANDS if command.repeats for chord in command.chords)
    return any(code == stroke[0] for chord in chords for stroke in strokes(chord))


class Command:
    """Something that the player can ask for. Buttons, menus, help and rebinding are made from it.

    Each of `keys` is a chord such as "Ctrl + S", and `pad` is a gamepad's button. In a mapping,
    each has the argument that it gives to the command's action. `help` stands in for the label in
    the list of controls, from which "" omits the command. `cap` stands in for the default keys
    there, and `pad_cap` for the buttons. The keys of a command that `is_held` go by their place on
    the keyboard until they are rebound, so that W, A, S and D are the same four on AZERTY.
    """

    def __init__(
        self,
        label: str,
        *keys: _Keys,
        pad: _Keys | None = None,
        help: str | None = None,
        cap: str = "",
        pad_cap: str = "",
        shows_key: bool = False,
        repeats: bool = False,
        is_held: bool = False,
    ) -> None:
        self._label, self._help, self._shows_key = label, help, shows_key
        self._cap, self._pad_cap, self.repeats, self.is_held = cap, pad_cap, repeats, is_held
        self._memo: Memo[str] = Memo()  # Buttons ask for their labels in every frame.
        self.defaults, self.group = _with_arguments(*keys), ""
        self.buttons = {_BUTTON_FOR[k]: v for k, v in self.defaults.items() if k in _BUTTON_FOR}
        self.buttons |= _with_arguments(pad) if pad else {}

    def __set_name__(self, group: type, name: str) -> None:
        if not self.group:  # Later groups only borrow it.
            self.group = group.__name__
            COMMANDS.append(self)

    def slot(self, default: str) -> str:
        """Return the name under which a key is rebound. A group's commands share their slots."""
        return f"{self.group}.{default}"

    @property
    def chords(self) -> dict[str, tuple[Any, ...]]:
        """The keys that it has now, each with the arguments for its action."""
        if not player.rebound:
            return self.defaults
        now = {player.rebound.get(self.slot(key), key): v for key, v in self.defaults.items()}
        return {chord: arguments for chord, arguments in now.items() if chord}

    def arguments(self, event: pygame.Event, *, is_strict: bool = False) -> tuple[Any, ...] | None:
        """Return the arguments for its action if the event is one of its keys, and otherwise None.

        Unless `is_strict`, Shift may be held too: some layouts need it to reach the key.
        """
        if event.type != pygame.KEYDOWN:
            return None
        if button := button_of(event):
            return self.buttons.get(button)
        bound = {stroke: v for chord, v in self.chords.items() for stroke in strokes(chord)}
        key, has_control = event.key, bool(event.mod & CONTROL)
        unshifted = None if is_strict else bound.get((key, has_control, False))
        return bound.get((key, has_control, bool(event.mod & pygame.KMOD_SHIFT)), unshifted)

    def matches(self, event: pygame.Event) -> bool:
        return self.arguments(event) is not None

    def held(self, keys: Mapping[int, int]) -> set[tuple[Any, ...]]:
        """Return the arguments of those of its keys that are among these codes and scancodes."""
        found, places = set(), set(keys.values())
        for default, arguments in self.defaults.items() if keys else ():
            if (chord := player.rebound.get(self.slot(default))) is None:
                is_down = not places.isdisjoint(SCANCODES[default])
            else:
                is_down = any(stroke[0] in keys for stroke in strokes(chord))
            if is_down:
                found.add(arguments)
        return found

    def label(self, **details: object) -> str:
        label, cap = _(self._label).format(**details), self._shows_key and self._shown
        return f"{label} ({cap})" if cap else label

    @property
    def meaning(self) -> str:
        """What it does, in words that need nothing filled in."""
        return _(self._help or self._label).format(name="…", strength="…", label="")

    @property
    def _shown(self) -> str:
        key = player.rebound, player.uses_gamepad, language()
        return self._memo("shown", key, self._list_keys)

    def _list_keys(self) -> str:
        if player.uses_gamepad:
            is_dpad = self.buttons.keys() >= set(DIRECTIONS)
            return _(self._pad_cap) or (_("D-pad") if is_dpad else _listed(self.buttons))
        return (self.chords == self.defaults and _(self._cap)) or _listed(self.chords)

    @property
    def cap(self) -> str:
        """Its keys as they are shown, or its buttons while the player uses a gamepad."""
        return self._shown or ("Start" if player.uses_gamepad else _("No key"))

    @property
    def help(self) -> str:
        return _(self._label if self._help is None else self._help) if self._shown else ""


def controls(*groups: type) -> Iterator[tuple[str, str]]:
    """Yield the keys and the meaning of each command in these groups that help should list."""
    for group in groups:
        for command in vars(group).values():
            if isinstance(command, Command) and command.help:
                yield command.cap, command.help
