"""The names of keys. A chord is one with the modifiers that are held, such as "Ctrl + S"."""

from functools import cache
from string import ascii_uppercase

import pygame

from engine.core.translation import NC_, _

CONTROL = pygame.KMOD_CTRL | pygame.KMOD_META | pygame.KMOD_LALT  # AltGr types letters.
_ARROWS = ("Up", "Down", "Left", "Right")
_PLAIN = (*_ARROWS, "Space", "Tab", "Backspace", "Delete", "Insert", "Home", "End")
_CODES: dict[str, tuple[int, ...]] = {
    "Esc": (pygame.K_ESCAPE,),
    "Enter": (pygame.K_RETURN, pygame.K_KP_ENTER),
    "Shift": (pygame.K_LSHIFT, pygame.K_RSHIFT),
    "Page Up": (pygame.K_PAGEUP,),
    "Page Down": (pygame.K_PAGEDOWN,),
    "+": (pygame.K_PLUS, pygame.K_EQUALS, pygame.K_KP_PLUS),
    "-": (pygame.K_MINUS, pygame.K_KP_MINUS),
    **{str(n): (ord(str(n)), getattr(pygame, f"K_KP{n}")) for n in range(10)},
    **{f"F{n}": (getattr(pygame, f"K_F{n}"),) for n in range(1, 13)},
    **{name: (getattr(pygame, f"K_{name.upper()}"),) for name in _PLAIN},
}
_NAMES = {code: name for name, codes in _CODES.items() for code in codes}
# Where these keys are on an American keyboard.
SCANCODES: dict[str, tuple[int, ...]] = {
    "Shift": (pygame.KSCAN_LSHIFT, pygame.KSCAN_RSHIFT),
    **{name: (getattr(pygame, f"KSCAN_{name.upper()}"),) for name in (*ascii_uppercase, *_ARROWS)},
}


def is_shortcut(mod: int) -> bool:
    """Return whether Ctrl or Command is held. On Windows, Ctrl with Alt is AltGr, which types."""
    return bool(mod & (pygame.KMOD_CTRL | pygame.KMOD_META)) and not mod & pygame.KMOD_ALT


def name_of(code: int) -> str:
    """Return a key's name, or "" if it has none."""
    if code in _NAMES or code >= 0x10000 or not (letter := chr(code)).isprintable():
        return _NAMES.get(code, "")
    return letter.upper() if letter.upper().lower() == letter else letter


def chord_of(event: pygame.Event) -> str:
    held = {"Ctrl": event.mod & CONTROL, "Shift": event.mod & pygame.KMOD_SHIFT}
    name = name_of(event.key)
    return name and " + ".join([*(key for key in held if held[key]), name])


@cache
def strokes(chord: str) -> frozenset[tuple[int, bool, bool]]:
    """Return each key code that gives a chord, and whether Ctrl and Shift are held with it.

    Text that is no chord has none.
    """
    *held, name = chord.split(" + ")
    is_letter = len(name.lower()) == 1 and name_of(ord(name.lower())) == name
    codes = _CODES.get(name, (ord(name.lower()),) if is_letter else ())
    if not set(held) <= {"Ctrl", "Shift"}:
        return frozenset()
    return frozenset((code, "Ctrl" in held, "Shift" in held) for code in codes)


def shown(chord: str) -> str:
    return chord and " + ".join(_(NC_("key", key)) for key in chord.split(" + "))
