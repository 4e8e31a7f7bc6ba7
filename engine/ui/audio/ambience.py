"""Wind, water and wildlife. None is a loop: a few takes of each overlap at random moments."""

from collections.abc import Callable
from concurrent.futures import Executor, Future
from random import Random
from typing import NamedTuple

import numpy as np
import pygame

from engine.core.baking import baked
from engine.render.space import Array
from engine.ui.audio.soundscape import Soundscape
from engine.ui.audio.synth import RATE, angle, band, glide, grains, sequence, times

GUST_SECONDS = 2**18 / RATE  # About six, and a quick length for an FFT.
FADE_MS = 900


def _arch(t: Array) -> Array:
    return np.sin(np.pi * t / t[-1]) ** 2


def breeze(take: int) -> Array:
    t = times(GUST_SECONDS)
    leaves = band(t, 2400, 0.7, take) * grains(t, 14, take) * _arch(t)
    return (band(t, 240 + 50 * take, 0.9, take) + 0.25 * leaves) * _arch(t)


def bird(take: int) -> Array:
    """Return a song: a call repeated as it rises or falls, and then a flourish."""
    random = np.random.default_rng(take)

    def call(seconds: float, pitches: Array) -> Array:
        t = times(seconds)
        return np.sin(angle(glide(t, pitches))) * _arch(t)

    pitch, seconds, count = random.uniform(2300, 3500), random.uniform(0.06, 0.17), 2 + take % 4
    shape, drift = pitch * random.uniform(0.8, 1.25, 3), random.uniform(0.95, 1.04)
    calls = [(0.6 + 0.1 * n) * call(seconds, shape * drift**n) for n in range(count)]
    flourish = 0.7 * call(0.24, pitch * random.uniform(0.8, 1.3, 3 + take))
    return sequence([*calls, flourish], np.arange(count + 1) * (seconds + 0.06))


def breaker(take: int) -> Array:
    """Return a wave that gathers, breaks and drains away through the sand."""
    t = times(GUST_SECONDS)
    body = band(t, 260 + 40 * take, 0.9, take) * glide(t, (0, 0.5, 1, 0.75, 0.5, 0.35, 0.2, 0)) ** 2
    crash = band(t, 1000, 0.9, take + 10) * glide(t, (0, 0.2, 0.9, 0.9, 0.6, 0.4, 0.2, 0)) ** 2
    foam = band(t, 3400, 0.7, take + 20) * (0.7 + 0.5 * grains(t, 200, take))
    return body + 0.7 * crash + 0.3 * foam * glide(t, (0, 0, 0.5, 1, 0.9, 0.7, 0.4, 0)) ** 2


def cricket(take: int) -> Array:
    t = times(3.0 + 0.4 * take)
    pulses, period = 28 + 3 * take, 11 + 2 * take  # Of each period's pulses, four are sounded.
    chirps = np.sin(np.pi * pulses * t) ** 2 * (pulses * t % period < 4)
    return np.sin(2 * np.pi * (3700 + 260 * take) * t) * chirps * np.sqrt(_arch(t))


def gale(take: int) -> Array:
    t = times(GUST_SECONDS)
    low, high = (band(t, (420 + 70 * take) * ratio, 0.09, take) for ratio in (1, 1.3))
    whistle = low * (1 - _arch(t)) + high * _arch(t) ** 2
    return (band(t, 300, 1.0, take + 5) + 0.7 * whistle) * _arch(t)


class Source(NamedTuple):
    field: str  # The one in a Soundscape that gives its level.
    make: Callable[[int], Array]
    takes: int
    peak: float
    gaps: tuple[float, float]  # The least and the most seconds from one take to the next.


SOURCES = {
    "breeze": Source("meadow", breeze, 3, 0.07, (1.8, 3.2)),
    "bird": Source("meadow", bird, 8, 0.035, (2.5, 9.0)),
    "breaker": Source("surf", breaker, 3, 0.17, (2.4, 4.0)),
    "cricket": Source("crickets", cricket, 4, 0.032, (1.0, 2.4)),
    "gale": Source("wind", gale, 3, 0.11, (1.8, 3.2)),
}


@baked
def samples(name: str, take: int) -> Array:
    """Return left and right samples. Each take comes from a direction of its own."""
    source = SOURCES[name]
    wave, turn = source.make(take), np.pi / 2 * (0.2 + 0.6 * take / (source.takes - 1))
    wave *= 32767 * source.peak / abs(wave).max()
    return np.outer(wave, (np.cos(turn), np.sin(turn))).round().astype(np.int16)


def _takes(name: str) -> list[pygame.mixer.Sound]:
    return [pygame.mixer.Sound(buffer=samples(name, n).data) for n in range(SOURCES[name].takes)]


class AmbiencePlayer:
    def __init__(self, background: Executor, random: Random) -> None:
        self._background, self._random = background, random
        self._takes: dict[str, Future[list[pygame.mixer.Sound]]] = {}
        self._levels = dict.fromkeys(SOURCES, 0.0)
        self._waits = dict.fromkeys(SOURCES, 0.0)

    def update(self, soundscape: Soundscape, volume: float, seconds: float) -> None:
        for name, source in SOURCES.items():
            level = round(128 * volume * getattr(soundscape, source.field)) / 128  # SDL's steps.
            if level and name not in self._takes:
                self._takes[name] = self._background.submit(_takes, name)
            if name in self._takes and self._takes[name].done():
                self._follow(name, level, seconds)

    def _follow(self, name: str, level: float, seconds: float) -> None:
        takes = self._takes[name].result()
        if level != self._levels[name]:
            for take in takes:
                if level:
                    take.set_volume(level)
                else:
                    take.fadeout(FADE_MS)
        self._levels[name] = level
        self._waits[name] -= seconds
        if level and self._waits[name] <= 0:
            takes.append(takes.pop(self._random.randrange(len(takes) - 1)))  # Any but the last.
            takes[-1].play()
            self._waits[name] = self._random.uniform(*SOURCES[name].gaps)
