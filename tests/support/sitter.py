"""Sits at an App in this process, with posted input and supplied time."""

import time
from unittest import mock

import pygame

from engine.table.ending_card import EndingCard


class Sitter:
    def __init__(self, app):
        self.app, self.loop = app, app.loop

    @property
    def scene(self):
        return self.loop.scene

    @property
    def table(self):
        return self.scene.table

    @property
    def board(self):
        return self.scene.board

    @property
    def mode(self):
        return self.table.modes.current

    @property
    def position(self):
        return self.table.match.position

    def send(self, kind, **details):
        self._step([pygame.Event(kind, details)])

    def _step(self, events):
        with self._without_answers():
            self.loop.step(events, 0)

    def _without_answers(self):
        """The worker's answers come only in `wait_until`, so that no test races with them."""
        return mock.patch.object(self.app.worker, "collect")

    def keys(self, *keys, mod=0):
        for key in keys:
            self.send(pygame.KEYDOWN, key=key, scancode=0, mod=mod)
            self.send(pygame.KEYUP, key=key, scancode=0, mod=mod)

    def hover(self, pixel, buttons=(0, 0, 0)):
        self.send(pygame.MOUSEMOTION, pos=self._mouse(pixel), buttons=buttons)

    def press(self, pixel, button=1):
        self.send(pygame.MOUSEBUTTONDOWN, pos=self._mouse(pixel), button=button)

    def release(self, pixel, button=1):
        self.send(pygame.MOUSEBUTTONUP, pos=self._mouse(pixel), button=button)

    def click(self, pixel, button=1):
        self.hover(pixel)
        self.press(pixel, button)
        self.release(pixel, button)

    def _mouse(self, pixel):
        return tuple(int(axis / self.loop.window.density) for axis in pixel)

    def push(self, label):
        """Click the button with this label."""
        self._step([])
        self.click(next(a for b, a in self.loop.interface.buttons() if b.label == label).center)

    def prompt(self):
        """The words of the prompt, of any remark and of the ending card."""
        words = [getattr(panel, "text", "") for panel in self.scene.panels()]
        if card := self.ending_card():
            words += [card.result, card.turning_point, card.next_steps.note]
        return " ".join(words)

    def ending_card(self):
        return next((each for each in self.scene.panels() if isinstance(each, EndingCard)), None)

    def finish_show(self):
        with self._without_answers():
            self.scene.update(60)

    def wait_until(self, condition):
        """Real waiting, for the thinking process. No time passes in the game."""
        deadline = time.monotonic() + 90
        while not condition():
            assert time.monotonic() < deadline
            self.scene.update(0)
            self.app.worker.wait(0.02)

    def resign(self):
        self.keys(pygame.K_r, pygame.K_RETURN)

    def let_cat_play(self):
        self.wait_until(lambda: not self.table.match.is_bots_turn)
        self.finish_show()
