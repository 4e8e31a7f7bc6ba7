"""Plays sounds by name. With no sound device the game is silent."""

from functools import cached_property

import pygame

from engine.core.settings import PREFERENCES, Settings
from engine.ui.audio import sounds


class Speaker:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._sounds: dict[str, pygame.mixer.Sound] = {}
        self._due: list[str] = []
        self._looping: tuple[str, float] | None = None

    @cached_property
    def _has_device(self) -> bool:
        try:
            pygame.mixer.init(sounds.RATE, size=-16, channels=1, buffer=1024, allowedchanges=0)
        except pygame.error:
            return False
        return True

    @property
    def _volume(self) -> float:
        preferences = self._settings[PREFERENCES]
        return 0.0 if preferences["mute"] else (preferences["volume"] / 100) ** 2

    def _sound(self, name: str) -> pygame.mixer.Sound:
        if name not in self._sounds:
            self._sounds[name] = pygame.mixer.Sound(buffer=sounds.samples(name).tobytes())
        self._sounds[name].set_volume(self._volume)
        return self._sounds[name]

    def play(self, name: str) -> None:
        self._due.append(name)

    def update(self, ambience: str | None) -> None:
        """Start the sounds that are due, which may first have to be made, and loop `ambience`."""
        due, self._due = self._due, []
        if due and self._volume and self._has_device:
            for name in due:
                self._sound(name).play()
        self._loop(ambience)

    def _loop(self, name: str | None) -> None:
        wanted = (name, self._volume) if name and self._volume else None
        if wanted != self._looping and self._has_device:
            if self._looping:
                self._sounds[self._looping[0]].fadeout(400)
            if wanted:
                self._sound(wanted[0]).play(loops=-1, fade_ms=1200)
        self._looping = wanted

    def hush(self) -> None:
        self._due.clear()
        for name, sound in self._sounds.items():
            if not self._looping or name != self._looping[0]:
                sound.fadeout(80)
