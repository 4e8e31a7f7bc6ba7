"""The sounds of paws, and of things on the planet."""

import numpy as np

from engine.render.space import Array
from engine.ui.audio.synth import angle, band, glide, grains, hiss, sequence, struck, swell, times


def _paw(t: Array) -> Array:
    return struck(t, (130, 1, 55), (210, 0.5, 70))


def step_grass() -> Array:
    t = times(0.14)
    return _paw(t) + 0.5 * band(t, 2600, 0.7) * (0.4 + grains(t, 260)) * swell(t, 0.02, 32)


def step_sand() -> Array:
    t = times(0.18)
    return 0.6 * _paw(t) + 0.6 * band(t, 1200, 0.9) * (0.6 + grains(t, 900)) * swell(t, 0.04, 26)


def step_rock() -> Array:
    t = times(0.08)
    claw = struck(t, (1700, 0.5, 190), (2900, 0.35, 260), (640, 0.4, 120))
    return sequence([_paw(t) + claw, 0.5 * claw], (0, 0.022))


def step_snow() -> Array:
    t = times(0.2)
    crunch = (band(t, 800, 0.5) + 0.5 * band(t, 2300, 0.5)) * grains(t, 420, seed=2)
    return 0.6 * _paw(t) + crunch * glide(t, (0, 0.8, 1, 0.5, 0.15, 0))


def splash() -> Array:
    t, drop, random = times(0.6), times(0.08), np.random.default_rng(1)
    spray = band(t, 2200, 0.9) * (0.5 + grains(t, 120)) * swell(t, 0.03, 9)
    plunge = np.sin(angle(170 + 900 * t)) * swell(t, 0.01, 20)
    bubbles = [
        0.85**n * np.sin(angle(pitch * (1 + 9 * drop))) * swell(drop, 0.004, 60)
        for n, pitch in enumerate(random.uniform(500, 1500, 9))
    ]
    return sequence([0.6 * spray + 1.2 * plunge, *bubbles], (0, *np.linspace(0.06, 0.45, 9)))


def paddle() -> Array:
    t = times(0.3)
    lap = band(t, 1300, 0.8) * (0.5 + grains(t, 90)) * swell(t, 0.07, 15)
    return lap + 0.9 * np.sin(angle(330 + 2200 * t)) * swell(t, 0.02, 30)


def _knock() -> Array:
    return struck(times(0.2), (110, 1.6, 26), (260, 1.2, 40), (570, 0.6, 70))


def push() -> Array:
    t = times(0.5)
    scrape = band(t, 190, 0.7) + 0.9 * band(t, 800, 0.8) * grains(t, 110)
    return sequence([scrape * glide(t, (0, 0.9, 1, 0.9, 0.7, 0)), _knock()], (0, 0.43))


def turn() -> Array:
    t = times(0.42)
    grind = band(t, 420, 0.6) * (0.6 + 0.4 * np.sin(120 * t)) * glide(t, (0, 0.7, 0.8, 0.5, 0))
    notch = struck(times(0.05), (900, 1, 110), (1700, 0.6, 170))
    return sequence([grind, notch, notch, notch, _knock()], (0, 0.08, 0.18, 0.28, 0.39))


def flutter() -> Array:
    t = times(0.9)
    wings = [
        band(t, 700 + 250 * n, 0.7, seed=n) * np.sin(angle(beats * (1 - 0.25 * t)) / 2) ** 6
        for n, beats in enumerate((15, 18, 21))
    ]
    return sequence([wing * swell(t, 0.05, 4.5) for wing in wings], (0, 0.07, 0.18))


def hop() -> Array:
    t = times(0.2)
    return np.sin(angle(300 + 1600 * t)) * glide(t, (0, 1, 0.6, 0.2, 0))


def sniff() -> Array:
    t = times(0.11)
    breath = (hiss(t, 5000) - hiss(t, 900)) * glide(t, (0, 0.6, 1, 0))
    return sequence([breath], (0, 0.16, 0.32, 0.62))


def dig() -> Array:
    t = times(0.13)
    scrapes = [hiss(t, cutoff) * glide(t, (1, 0.5, 0.2, 0)) for cutoff in (700, 1000)]
    return sequence(scrapes, np.arange(9) / 6)
