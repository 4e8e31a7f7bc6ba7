"""Plays sounds by name. With no sound device the game is silent."""

from functools import cached_property

import pygame

from engine.core.settings import PREFERENCES, Settings
from engine.ui import sounds


class Speaker:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._sounds: dict[str, pygame.mixer.Sound] = {}

    @cached_property
    def _has_device(self) -> bool:
        try:
            pygame.mixer.init(sounds.RATE, size=-16, channels=1, buffer=1024, allowedchanges=0)
        except pygame.error:
            return False
        return True

    def play(self, name: str) -> None:
        preferences = self._settings[PREFERENCES]
        if preferences["mute"] or not preferences["volume"] or not self._has_device:
            return
        if name not in self._sounds:
            self._sounds[name] = pygame.mixer.Sound(buffer=sounds.samples(name).tobytes())
        self._sounds[name].set_volume((preferences["volume"] / 100) ** 2)
        self._sounds[name].play()

    def hush(self) -> None:
        for sound in self._sounds.values():
            sound.fadeout(80)
