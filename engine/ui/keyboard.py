"""Which keys are down, and whether they are typing."""

import pygame

from engine.ui.keys import REPEATING_KEYS


class Keyboard:
    def __init__(self) -> None:
        self.held: dict[int, int] = {}  # From each key that is down to its scancode.
        self._is_typing = True  # As SDL begins.
        self._predates_typing = False
        pygame.key.set_repeat(320, 70)

    def allow_typing(self, is_allowed: bool, window_size: tuple[int, int]) -> None:
        """Left on, a Chinese or Japanese input method would swallow the game's letter keys."""
        if is_allowed and not self._is_typing:
            pygame.key.set_text_input_rect((window_size[0] // 3, window_size[1] // 2, 1, 24))
            pygame.key.start_text_input()
        elif self._is_typing and not is_allowed:
            pygame.key.stop_text_input()
        self._is_typing = is_allowed

    def is_stale(self, event: pygame.Event) -> bool:
        """A held key may keep moving a cursor, but must not answer one question after another.

        Nor is the letter that opened a text field to be typed into it.
        """
        if event.type == pygame.KEYUP:
            self.held.pop(event.key, None)
            self._predates_typing = False
        elif event.type == pygame.KEYDOWN:
            is_repeat = event.key in self.held
            self.held[event.key] = event.scancode
            self._predates_typing |= not self._is_typing
            return is_repeat and event.key not in REPEATING_KEYS
        return event.type == pygame.TEXTINPUT and self._predates_typing
