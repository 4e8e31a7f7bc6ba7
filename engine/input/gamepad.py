"""Gamepads, through SDL's controller mapping, which gives them all an Xbox pad's names.

A press becomes a KEYDOWN event with no key and with `pad`, the button's name, so that it takes
the same way to a command as a key does.
"""

import math
from collections.abc import Iterable
from contextlib import suppress
from typing import NamedTuple

import pygame
from pygame import Event, Vector2
from pygame._sdl2 import controller, sdl2

DEAD_ZONE = 0.25  # Of a stick's travel. A worn one rests this far from the middle.
PRESS, RELEASE = 0.45, 0.2  # Apart, so that a stick on the brink does not chatter.
FIRST_REPEAT, REPEAT = 0.35, 0.11
_BUTTONS = {
    pygame.CONTROLLER_BUTTON_A: "A",
    pygame.CONTROLLER_BUTTON_B: "B",
    pygame.CONTROLLER_BUTTON_X: "X",
    pygame.CONTROLLER_BUTTON_Y: "Y",
    pygame.CONTROLLER_BUTTON_BACK: "Select",
    pygame.CONTROLLER_BUTTON_START: "Start",
    pygame.CONTROLLER_BUTTON_LEFTSHOULDER: "LB",
    pygame.CONTROLLER_BUTTON_RIGHTSHOULDER: "RB",
    pygame.CONTROLLER_BUTTON_LEFTSTICK: "L3",
    pygame.CONTROLLER_BUTTON_RIGHTSTICK: "R3",
    pygame.CONTROLLER_BUTTON_DPAD_UP: "Up",
    pygame.CONTROLLER_BUTTON_DPAD_DOWN: "Down",
    pygame.CONTROLLER_BUTTON_DPAD_LEFT: "Left",
    pygame.CONTROLLER_BUTTON_DPAD_RIGHT: "Right",
}
_WAYS = {"Up": (0, -1), "Down": (0, 1), "Left": (-1, 0), "Right": (1, 0)}
_REPEATING = {*_WAYS, "LT", "RT"}
# Even a pad that lies still sends these, so its axes are read and these are thrown away.
_NOISE = (
    pygame.JOYAXISMOTION,
    pygame.CONTROLLERAXISMOTION,
    pygame.CONTROLLERTOUCHPADMOTION,
)


class Axes(NamedTuple):
    """Past the dead zone, from 0 to 1 each way. A stick's y is downward."""

    left: Vector2
    right: Vector2
    triggers: tuple[float, ...]


AT_REST = Axes(Vector2(), Vector2(), (0, 0))


def _past_dead_zone(travel: float) -> float:
    return min(max(travel - DEAD_ZONE, 0) / (1 - DEAD_ZONE), 1)


def _axes(pad: controller.Controller) -> Axes:
    values = [pad.get_axis(axis) / 32767 for axis in range(pygame.CONTROLLER_AXIS_MAX)]
    left, right = (
        stick.normalize() * _past_dead_zone(stick.length()) if stick else stick
        for stick in (Vector2(values[:2]), Vector2(values[2:4]))
    )
    return Axes(left, right, tuple(map(_past_dead_zone, values[4:])))


class Gamepads:
    """All that are plugged in, as one."""

    def __init__(self) -> None:
        self.axes = AT_REST
        self.held: set[str] = set()  # Buttons alone.
        self._pads: list[controller.Controller] = []
        self._pushed: set[str] = set()  # What the left stick and the triggers stand for.
        self._repeats: dict[str, float] = {}  # Seconds until each is pressed again.
        self._has_focus = True

    def start(self) -> None:
        """Begin to look for gamepads, which can take longer than a frame."""
        with suppress(pygame.error, sdl2.error):  # The keyboard still plays.
            controller.init()

    def close(self) -> None:
        self._pads = []
        controller.quit()

    @property
    def rest(self) -> float:
        """How long it is until a held button repeats."""
        return min(self._repeats.values(), default=math.inf)

    def has_input(self) -> bool:
        """Return whether an axis has moved or any event is waiting, from whatever device."""
        if not self._pads:
            return bool(pygame.event.peek())
        pygame.event.clear(_NOISE)
        return bool(pygame.event.peek(pump=False)) or self._read_axes() != self.axes

    def follow(self, events: Iterable[Event], seconds: float) -> list[Event]:
        """Return the events that the game is to see in the place of a frame's."""
        kept, presses = [event for event in events if event.type not in _NOISE], []
        for event in kept:
            if event.type == pygame.CONTROLLERDEVICEADDED:
                with suppress(pygame.error, sdl2.error):  # It has gone again already.
                    self._pads.append(controller.Controller(event.device_index))
            elif event.type in (pygame.WINDOWFOCUSLOST, pygame.WINDOWFOCUSGAINED):
                self._has_focus = event.type == pygame.WINDOWFOCUSGAINED
            elif event.type == pygame.CONTROLLERBUTTONDOWN and event.button in _BUTTONS:
                presses += [_BUTTONS[event.button]] if self._has_focus else []
        self._pads = [pad for pad in self._pads if pad.attached()]
        self.axes, before = self._read_axes(), self._pushed
        self.held = {
            name for pad in self._heard for code, name in _BUTTONS.items() if pad.get_button(code)
        }
        self._pushed = self._read_pushes()
        presses += sorted(self._pushed - before)
        presses += self._repeat(seconds, presses)
        return kept + [Event(pygame.KEYDOWN, key=0, scancode=0, mod=0, pad=p) for p in presses]

    @property
    def _heard(self) -> list[controller.Controller]:
        return self._pads if self._has_focus else []

    def _read_axes(self) -> Axes:
        return next((axes for axes in map(_axes, self._heard) if axes != AT_REST), AT_REST)

    def _read_pushes(self) -> set[str]:
        """Return the triggers that are pulled, and the one way that the left stick is pushed."""
        travel = {name: self.axes.left.dot(way) for name, way in _WAYS.items()}
        way = max(travel, key=lambda name: travel[name] + RELEASE * (name in self._pushed))
        travel = {way: travel[way], **dict(zip(("LT", "RT"), self.axes.triggers, strict=True))}
        return {n for n in travel if travel[n] > (RELEASE if n in self._pushed else PRESS)}

    def _repeat(self, seconds: float, fresh: list[str]) -> list[str]:
        """Return what has been held long enough to act again. A slow frame gives one repeat."""
        waits = {
            name: FIRST_REPEAT if name in fresh else self._repeats.get(name, math.inf) - seconds
            for name in sorted((self.held | self._pushed) & _REPEATING)
        }
        self._repeats = {name: wait if wait > 0 else REPEAT for name, wait in waits.items()}
        return [name for name, wait in waits.items() if wait <= 0]
