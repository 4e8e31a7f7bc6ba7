"""A command, and how its keys are written, recognised and shown."""

from collections.abc import Iterator, Mapping
from typing import Any

import pygame

from engine.core.translation import NC_, _

CONTROL = pygame.KMOD_CTRL | pygame.KMOD_META | pygame.KMOD_LALT  # AltGr types letters.
_CODES = {
    "Esc": (pygame.K_ESCAPE,),
    "Enter": (pygame.K_RETURN, pygame.K_KP_ENTER),
    "Page Up": (pygame.K_PAGEUP,),
    "Page Down": (pygame.K_PAGEDOWN,),
    "+": (pygame.K_PLUS, pygame.K_EQUALS, pygame.K_KP_PLUS),
    "-": (pygame.K_MINUS, pygame.K_KP_MINUS),
    **{str(n): (ord(str(n)), getattr(pygame, f"K_KP{n}")) for n in range(10)},
}
REPEATING_KEYS: set[int] = set()  # Those that go on acting while they are held.


def is_shortcut(mod: int) -> bool:
    """Return whether Ctrl or Command is held. On Windows, Ctrl with Alt is AltGr, which types."""
    return bool(mod & (pygame.KMOD_CTRL | pygame.KMOD_META)) and not mod & pygame.KMOD_ALT


def _codes(key: str) -> tuple[int, ...]:
    if key in _CODES:
        return _CODES[key]
    return (ord(key.lower()) if len(key) == 1 else getattr(pygame, f"K_{key.upper()}"),)


def _spelled(chord: str) -> str:
    return " + ".join(_(NC_("key", key)) for key in chord.split(" + "))


class Command:
    """Something that the player can ask for. Buttons, menus and help are made from it.

    Each of `keys` is a chord such as "Ctrl + S". In a mapping, each has the argument that it gives
    to the command's action. `help` stands in for the label in the list of controls, from which ""
    omits the command, and `cap` stands in for the keys there.
    """

    def __init__(
        self,
        label: str,
        *keys: str | Mapping[str, Any],
        help: str | None = None,
        cap: str = "",
        shows_key: bool = False,
        repeats: bool = False,
    ) -> None:
        self._label, self._help, self._cap, self._shows_key = label, help, cap, shows_key
        self.chords: dict[str, tuple[Any, ...]] = {}
        for key in keys:
            self.chords |= {key: ()} if isinstance(key, str) else {k: (key[k],) for k in key}
        self._bound = {
            (code, "Ctrl" in parts, "Shift" in parts): arguments
            for chord, arguments in self.chords.items()
            for parts in [chord.split(" + ")]
            for code in _codes(parts[-1])
        }
        if repeats:
            REPEATING_KEYS.update(code for code, *_held in self._bound)

    def arguments(self, event: pygame.Event, *, is_strict: bool = False) -> tuple[Any, ...] | None:
        """Return the arguments for its action if the event is one of its keys, and otherwise None.

        Unless `is_strict`, Shift may be held too: some layouts need it to reach the key.
        """
        if event.type != pygame.KEYDOWN:
            return None
        key, has_control = event.key, bool(event.mod & CONTROL)
        unshifted = None if is_strict else self._bound.get((key, has_control, False))
        return self._bound.get((key, has_control, bool(event.mod & pygame.KMOD_SHIFT)), unshifted)

    def matches(self, event: pygame.Event) -> bool:
        return self.arguments(event) is not None

    def label(self, **details: object) -> str:
        label = _(self._label).format(**details)
        return f"{label} ({self.cap})" if self._shows_key else label

    @property
    def cap(self) -> str:
        """The keys as they are shown: the first for each thing that the command can do."""
        firsts = {arguments: chord for chord, arguments in reversed(self.chords.items())}
        keys = [_spelled(chord) for chord in self.chords if chord in firsts.values()]
        if self._cap or len(keys) < 2:
            return _(self._cap) or "".join(keys)
        return _("{key} or {other}").format(key=keys[0], other=keys[1])

    @property
    def help(self) -> str:
        return _(self._label if self._help is None else self._help) if self.cap else ""


def controls(*groups: type) -> Iterator[tuple[str, str]]:
    """Yield the keys and the meaning of each command in these groups that help should list."""
    for group in groups:
        for command in vars(group).values():
            if isinstance(command, Command) and command.help:
                yield command.cap, command.help
