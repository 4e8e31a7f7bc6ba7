"""SDL's virtual controller, which the game cannot tell from one that is plugged in."""

import ctypes

import psutil
import pygame

BUTTONS = [
    "A",
    "B",
    "X",
    "Y",
    "Select",
    "Guide",
    "Start",
    "L3",
    "R3",
    "LB",
    "RB",
    "Up",
    "Down",
    "Left",
    "Right",
]
AXES = ["left_x", "left_y", "right_x", "right_y", "LT", "RT"]
GAME_CONTROLLER = 1


def _sdl():
    """Return the copy of SDL that pygame has loaded."""
    paths = (each.path for each in psutil.Process().memory_maps())
    return ctypes.CDLL(next(path for path in paths if "/libSDL2-" in path))


class VirtualPad:
    def __init__(self, sitter):
        self._sitter, self._sdl = sitter, _sdl()
        sitter.loop.gamepads.start()
        self._sdl.SDL_SetHintWithPriority(b"SDL_JOYSTICK_ALLOW_BACKGROUND_EVENTS", b"1", 2)
        self._sdl.SDL_JoystickOpen.restype = ctypes.c_void_p
        self._index = self._sdl.SDL_JoystickAttachVirtual(
            GAME_CONTROLLER, len(AXES), len(BUTTONS), 0
        )
        self._joystick = ctypes.c_void_p(self._sdl.SDL_JoystickOpen(self._index))
        self.run()
        self.tilt(LT=-1, RT=-1)  # Where a trigger rests.

    def run(self, seconds=0):
        """Run a frame on what SDL says of gamepads, and return how long the next can wait."""
        events = [e for e in pygame.event.get() if "oy" in (n := name(e)) or "ontroller" in n]
        with self._sitter._without_answers():
            return self._sitter.loop.step(events, seconds)

    def set(self, **axes):
        for axis, travel in axes.items():
            value = ctypes.c_int16(round(travel * 32767))
            self._sdl.SDL_JoystickSetVirtualAxis(self._joystick, AXES.index(axis), value)

    def tilt(self, **axes):
        self.set(**axes)
        self.run()

    def hold(self, button, is_down=True):
        self._sdl.SDL_JoystickSetVirtualButton(self._joystick, BUTTONS.index(button), is_down)
        self.run()

    def press(self, *buttons):
        for button in buttons:
            self.hold(button)
            self.hold(button, False)

    def choose(self, label):
        """Take a command from the menu of them all."""
        self.press("Start")
        entries = self._sitter.loop.front.panel().entries
        x, y = next(entry.box[:2] for entry in entries if entry.button.label == label)
        for _ in range(20):
            left, top = entries[self._sitter.loop.front.panel().focus].box[:2]
            if left != x:
                self.press("Right" if left < x else "Left")
            elif top != y:
                self.press("Down" if top < y else "Up")
        self.press("A")

    def unplug(self):
        self._sdl.SDL_JoystickDetachVirtual(self._index)
        self.run()


def name(event):
    return pygame.event.event_name(event.type)
