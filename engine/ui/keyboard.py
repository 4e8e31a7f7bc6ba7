"""Which keys are down, what they mean on any layout, and whether they are typing."""

from collections.abc import Sequence
from string import ascii_lowercase

import pygame
from pygame import Rect

from engine.input.bindings import is_repeating
from engine.input.keys import is_shortcut

# What each scancode is on an American keyboard.
_AMERICAN = {
    **dict(enumerate(ascii_lowercase + "1234567890", pygame.KSCAN_A)),
    **dict(enumerate("-=[]\\#;'`,./", pygame.KSCAN_MINUS)),
}
_OTHER_ALPHABETS = range(0x370, 0x10000)  # From Greek and Cyrillic on, in Unicode.
# Greek and Hebrew have fewer letters, and put these stops on the keys that are left.
_STOPS = {(pygame.KSCAN_Q, ord(";")), (pygame.KSCAN_Q, ord("/")), (pygame.KSCAN_W, ord("'"))}


def in_latin(event: pygame.Event) -> pygame.Event:
    """Return a key of another alphabet as the Latin one in its place, so that shortcuts work.

    A Latin layout, such as AZERTY, keeps its own letters. Typed text comes in other events.
    """
    if event.type in (pygame.KEYDOWN, pygame.KEYUP) and (
        event.key in _OTHER_ALPHABETS or (event.scancode, event.key) in _STOPS
    ):
        key = ord(_AMERICAN.get(event.scancode, chr(event.key)))
        return pygame.Event(event.type, event.dict | {"key": key})
    return event


class Keyboard:
    def __init__(self) -> None:
        self.held: dict[int, int] = {}  # From each key held in this scene to its scancode.
        self._down: set[int] = set()
        self._released: set[int] = set()
        self._caret: Rect | None = None
        self._ignores_text = self._is_composing = False
        pygame.key.set_repeat(320, 70)
        pygame.key.stop_text_input()

    def type_at(self, caret: Rect | None) -> None:
        """Put an input method's candidates by `caret`, or with None switch text input off.

        Left on, a Chinese or Japanese input method would swallow the game's letter keys.
        """
        if caret and not self._caret:
            pygame.key.start_text_input()
        elif self._caret and not caret:
            pygame.key.stop_text_input()
            self._is_composing = False
        if caret and caret != self._caret:
            pygame.key.set_text_input_rect(caret)
        self._caret = caret

    def change_scene(self) -> None:
        """Keep the key that left one scene from steering in the next."""
        self.held.clear()

    def foresee(self, events: Sequence[pygame.Event]) -> None:
        """Note the keys that a frame's events let go of.

        Repeats come from a timer, which during a slow frame runs on past the key's release.
        """
        self._released = {event.key for event in events if event.type == pygame.KEYUP}

    def is_stale(self, event: pygame.Event) -> bool:
        """Follow an event, and return whether it is to be ignored.

        A held key may keep moving a cursor, but must not answer one question after another. The
        letter that opened a text field is not typed into it, nor is the one that X11 sends with
        Ctrl on a Russian layout. Keys pressed during a composition belong to the input method.
        """
        if event.type == pygame.WINDOWFOCUSLOST:
            self.held.clear()
            self._down.clear()
            self._ignores_text = self._is_composing = False
        elif event.type == pygame.KEYUP:
            self.held.pop(event.key, None)
            self._down.discard(event.key)
            self._ignores_text = False
        elif event.type == pygame.KEYDOWN:
            if not (is_repeat := event.key in self._down):
                self._down.add(event.key)
                self.held[event.key] = event.scancode
            self._ignores_text |= not self._caret or is_shortcut(event.mod)
            is_spent = is_repeat and (event.key in self._released or not is_repeating(event.key))
            return self._is_composing or is_spent
        elif event.type in (pygame.TEXTEDITING, pygame.TEXTINPUT):
            has_text = bool(self._caret and event.text)
            self._is_composing = has_text and event.type == pygame.TEXTEDITING
        return event.type == pygame.TEXTINPUT and self._ignores_text
