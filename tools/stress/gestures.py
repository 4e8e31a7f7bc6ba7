"""What a monkey does with a mouse, a keyboard and a gamepad's buttons."""

from random import Random

import pygame
from pygame import Event

from engine.ui.main_loop import MainLoop

SIZE = (800, 600)
PAD_SHARE = 0.2
_NAMES = [*"abcdefgijknopqrstuvwxy", "SPACE", "TAB", "BACKSPACE", "COMMA", "PERIOD", "MINUS"]
_NAMES += ["EQUALS", "HOME", "END", "PAGEUP", "DELETE", "7"]
_NAMES += ["RETURN", "UP", "LEFT", "DOWN", "RIGHT", "ESCAPE"] * 4
KEYS = [getattr(pygame, f"K_{name}") for name in _NAMES]
MODIFIERS = [0] * 30 + [pygame.KMOD_LCTRL, pygame.KMOD_LSHIFT]
# None of these can name a program, should it be typed as an engine's command.
TEXTS = ["é黑", "<b>", " ", "%{x}", "\\]", '"', "\u202e"]


def stroke(key: int, mod: int = 0, scancode: int = 0) -> list[Event]:
    return [Event(k, key=key, scancode=scancode, mod=mod) for k in (pygame.KEYDOWN, pygame.KEYUP)]


def _drag(start: tuple[int, int], shift: tuple[int, int], button: int) -> list[Event]:
    end = (start[0] + shift[0], start[1] + shift[1])
    return [
        Event(pygame.MOUSEBUTTONDOWN, pos=start, button=button),
        Event(pygame.MOUSEMOTION, pos=end, rel=shift, buttons=(1, 0, 0)),
        Event(pygame.MOUSEBUTTONUP, pos=end, button=button),
    ]


def gesture(random: Random, loop: MainLoop) -> list[Event]:
    if random.random() < PAD_SHARE:
        button = random.randrange(pygame.CONTROLLER_BUTTON_MAX)
        return [Event(pygame.CONTROLLERBUTTONDOWN, button=button)]
    roll = random.random()
    if roll < 0.4:
        key, scancode = random.choice(KEYS), random.choice([0, 0, 0, pygame.KSCAN_W])
        return stroke(key, random.choice(MODIFIERS), scancode)
    if roll < 0.43:
        return [Event(pygame.TEXTINPUT, text=random.choice(TEXTS))]
    if roll < 0.47:
        notches = random.choice([-3, -1, 1])
        return [Event(pygame.MOUSEWHEEL, x=0, y=notches, precise_y=float(notches))]
    is_in_dialog = bool(loop.front)
    if roll < (0.8 if is_in_dialog else 0.52) and (buttons := loop.interface.buttons()):
        return _drag(random.choice(buttons)[1].center, (0, 0), pygame.BUTTON_LEFT)
    start = (round(random.gauss(420, 130)), round(random.gauss(360, 90)))
    shift = random.choice([(0, 0), (0, 0), (random.randint(-60, 60), random.randint(-50, 50))])
    return _drag(start, shift, random.choice([1, 1, 1, 1, 2, 3]))
