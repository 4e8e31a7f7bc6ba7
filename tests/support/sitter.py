"""Sits at an App in this process, with posted input and supplied time."""

import time

import pygame


class Sitter:
    def __init__(self, app):
        self.app, self.stage = app, app.stage

    @property
    def table(self):
        return self.stage.scene

    @property
    def position(self):
        return self.table.match.position

    def send(self, kind, **details):
        self.stage.step([pygame.Event(kind, details)], 0)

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
        return tuple(int(axis / self.stage.window.density) for axis in pixel)

    def push(self, label):
        """Click the button with this label."""
        self.stage.step([], 0)
        self.click(next(a for b, a in self.stage.interface.buttons() if b.label == label).center)

    def prompt(self):
        return " ".join(getattr(panel, "text", "") for panel in self.table.panels())

    def finish_show(self):
        self.table.update(60)

    def wait_until(self, condition):
        """Real waiting, for the thinking process. No time passes in the game."""
        deadline = time.monotonic() + 90
        while not condition():
            assert time.monotonic() < deadline
            self.table.update(0)
            time.sleep(0.005)

    def let_cat_play(self):
        self.wait_until(lambda: not self.table.match.is_cats_turn)
        self.finish_show()
