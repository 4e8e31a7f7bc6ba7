"""Ends a drag when the window loses the focus, since its release may go to another window."""

import pygame
from pygame import Event

MOUSE_EVENTS = (pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP)
_OUTSIDE, _NO_BUTTONS = (-1, -1), (0, 0, 0)


class Mouse:
    def __init__(self) -> None:
        self._held: set[int] = set()
        self._is_abandoned = False  # Until the next press, whatever the system says is held.

    def follow(self, event: Event) -> list[Event]:
        """Return the events that the game is to see in the place of this one."""
        if event.type == pygame.MOUSEBUTTONDOWN:
            self._held.add(event.button)
            self._is_abandoned = False
        elif event.type == pygame.MOUSEBUTTONUP:
            self._held.discard(event.button)
        elif event.type == pygame.MOUSEMOTION and self._is_abandoned:
            return [Event(event.type, event.dict | {"buttons": _NO_BUTTONS})]
        elif event.type == pygame.WINDOWFOCUSLOST and self._held:
            # Moving with no button cancels a drag, which a release alone would complete.
            cancel = Event(pygame.MOUSEMOTION, pos=_OUTSIDE, rel=(0, 0), buttons=_NO_BUTTONS)
            releases = [Event(pygame.MOUSEBUTTONUP, pos=_OUTSIDE, button=b) for b in self._held]
            self._held, self._is_abandoned = set(), True
            return [cancel, *releases, event]
        return [event]
