"""The sounds of the tables."""

import numpy as np

from engine.render.space import Array
from engine.ui.audio.synth import angle, band, glide, hiss, sequence, struck, swell, times

PINGS = (784, 880, 988, 1175, 1319, 1568, 1760, 1976)  # Pentatonic, so any run of them agrees.


def stone() -> Array:
    t = times(0.16)
    wood = struck(t, (410, 0.7, 42), (930, 0.8, 60), (1850, 0.7, 95), (3300, 0.5, 150))
    return wood + 0.5 * hiss(t, 6000) * np.exp(-420 * t)


def capture() -> Array:
    t, pitches = times(0.1), [(2500 + 370 * (n % 3), 4300 - 200 * n) for n in range(5)]
    clicks = [struck(t, (a, 0.85**n, 90), (b, 0.5, 140)) for n, (a, b) in enumerate(pitches)]
    return sequence(clicks, (0, 0.07, 0.115, 0.2, 0.24))


def charge() -> Array:
    t = times(0.85)
    whine = np.sin(angle(220 * 2 ** (2.4 * t)))
    return whine * (1 + 0.3 * np.sin(90 * t)) * glide(t, (0, 0.3, 0.6, 1, 0))


def laser() -> Array:
    t = times(1.0)
    phase = angle(330 + 2300 * np.exp(-13 * t))
    buzz = np.sin(phase + 1.6 * np.sin(0.503 * phase)) + 0.5 * np.sin(1.01 * phase)
    return buzz * glide(t, (1, 0.6, 0.55, 0.6, 0.6, 0))


def explosion() -> Array:
    t = times(1.1)
    thump = 2.2 * np.sin(angle(45 + 110 * np.exp(-16 * t))) * np.exp(-7 * t)
    roar = hiss(t, 420) * np.exp(-5 * t) + 0.6 * hiss(t, 4000) * np.exp(-20 * t)
    return sequence([np.tanh(thump + roar) * (1 - t / 1.1), 0.07 * _clatter()], (0, 0.35))


def pop() -> Array:
    t = times(0.35)
    return np.sin(angle(240 + 1500 * t + 40 * np.sin(150 * t))) * np.exp(-11 * t)


def slide() -> Array:
    t = times(0.4)
    return hiss(t, 1100) * glide(t, (0.5, 1, 0.6, 0.25, 0))


def refuse() -> Array:
    return sequence([struck(times(0.15), (pitch, 1, 28)) for pitch in (200, 165)], (0, 0.09))


def tick() -> Array:
    return struck(times(0.07), (1500, 1, 90), (2900, 0.5, 140))


def alarm() -> Array:
    return sequence([struck(times(0.5), (1320, 1, 9), (3150, 0.4, 16))], np.arange(9) / 14)


def fanfare() -> Array:
    t, notes = times(0.9), (523, 659, 784, 1047)
    chimes = [struck(t, (note, 1, 6), (2 * note, 0.3, 11)) for note in notes]
    return sequence(chimes, (0, 0.12, 0.24, 0.4))


def ping(step: int) -> Array:
    t, pitch = times(0.7), PINGS[step]
    modes = ((1, 1, 7), (1.004, 0.4, 6), (2.32, 0.35, 14), (4.25, 0.15, 30))
    return struck(t, *((ratio * pitch, gain, decay) for ratio, gain, decay in modes))


def thud() -> Array:
    t = times(0.25)
    weight = np.sin(angle(85 + 110 * np.exp(-45 * t))) * np.exp(-22 * t)
    return weight + struck(t, (290, 0.6, 38), (620, 0.35, 65), (1400, 0.15, 130))


def _clatter() -> Array:
    t, random = times(0.14), np.random.default_rng(3)
    chips = [
        0.87**n * struck(t, (pitch, 1, 55), (1.53 * pitch, 0.6, 80), (2.1 * pitch, 0.3, 120))
        for n, pitch in enumerate(random.uniform(1900, 4200, 14))
    ]
    return sequence(chips, 0.6 * np.sort(random.random(14)) ** 1.5)


def shards() -> Array:
    t = times(0.08)
    crack = hiss(t, 5000) * np.exp(-130 * t) + struck(t, (1250, 1.5, 70), (2150, 1.2, 90))
    return sequence([crack, _clatter()], (0, 0.02))


def count() -> Array:
    return struck(times(0.09), (1175, 1, 60), (2350, 0.25, 110), (587, 0.4, 70))


def sweep() -> Array:
    t = times(1.4)
    low, high = band(t, 700, 0.5), band(t, 2600, 0.5)
    air = low * glide(t, (0, 1, 0.6, 0.1, 0)) + high * glide(t, (0, 0.1, 0.6, 0.4, 0))
    chimes = sequence([ping(step) for step in range(8)], 0.1 + np.arange(8) / 12)
    return sequence([0.3 * air * swell(t, 0.3, 0), 0.5 * chimes], (0, 0))


def lens() -> Array:
    t = times(1.9)
    chimes = [
        struck(t, (pitch, 1, 2.8), (1.003 * pitch, 0.5, 2.6), (2 * pitch, 0.2, 6))
        for pitch in (392, 587, 784, 988, 1175, 1568)
    ]
    return sequence(chimes, (0, 0.1, 0.2, 0.3, 0.4, 0.62))
