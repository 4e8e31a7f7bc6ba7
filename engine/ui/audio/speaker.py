"""Plays effects by name, over a scene's music and ambience. With no sound device it is silent."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import cached_property
from random import Random

import numpy as np
import pygame

from engine.core.settings import PREFERENCES, Settings
from engine.ui.audio import score, sounds
from engine.ui.audio.ambience import AmbiencePlayer
from engine.ui.audio.music import MOTIF, MusicPlayer
from engine.ui.audio.soundscape import Soundscape
from engine.ui.audio.synth import RATE

CHANNELS = 32
QUIETEST = 1 / 128  # SDL rounds any lower volume down to silence.


class Speaker:
    def __init__(self, settings: Settings, notify: Callable[[str], None]) -> None:
        self._settings, self._random = settings, Random()
        self._sounds: dict[tuple[str, float], pygame.mixer.Sound] = {}
        self._due: list[str] = []
        self._background = ThreadPoolExecutor(1, "audio")  # It makes whatever is long.
        self.music = MusicPlayer(self._background, notify)
        self._ambience = AmbiencePlayer(self._background, self._random)

    @cached_property
    def _has_device(self) -> bool:
        try:
            pygame.mixer.init(RATE, size=-16, channels=2, buffer=1024, allowedchanges=0)
        except pygame.error:
            return False
        pygame.mixer.set_num_channels(CHANNELS)
        return True

    @cached_property
    def _is_heard(self) -> bool:
        """Whether anyone could be listening. Tests and tools use SDL's dummy device."""
        return self._has_device and pygame.mixer.get_driver() != "dummy"

    def volume(self, kind: str) -> float:
        """Return the gain of "music" or "effects", from 0 to 1."""
        preferences = self._settings[PREFERENCES]
        share = 0 if preferences["mute"] else preferences["volume"] * preferences[kind] / 100**2
        return max(share**2, QUIETEST) if share else 0.0

    def play(self, name: str) -> None:
        """Play an effect or a neighbour's motif, once the frame has been shown."""
        if not name.startswith(MOTIF):
            self._due.append(name)
        elif score.path_of(name).exists():  # A neighbour need not have a motif.
            self.music.motif = name

    def update(self, soundscape: Soundscape, seconds: float) -> None:
        """Start the effects that are due, and keep `soundscape` going behind them."""
        due, self._due, volume = self._due, [], self.volume("effects")
        if due and volume and self._has_device:
            for name in due:
                self._start(name, volume)
        if self._is_heard:
            self._ambience.update(soundscape, volume, seconds)
            self.music.update(soundscape.music, self.volume("music"))

    def _start(self, name: str, volume: float) -> None:
        speed = self._random.choice(sounds.speeds(name))
        if (name, speed) not in self._sounds:
            wave = sounds.samples(name)
            wave = np.interp(np.arange(0, len(wave), speed), np.arange(len(wave)), wave)
            stereo = wave.astype(np.int16).repeat(2)
            self._sounds[name, speed] = pygame.mixer.Sound(buffer=stereo.data)
        self._sounds[name, speed].set_volume(volume)
        self._sounds[name, speed].play()

    def hush(self) -> None:
        """Cut the effects short."""
        self._due.clear()
        for sound in self._sounds.values():
            sound.fadeout(80)

    def close(self) -> None:
        self._background.shutdown(wait=False, cancel_futures=True)
