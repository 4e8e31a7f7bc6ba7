"""The animals' voices."""

import numpy as np

from engine.render.space import Array, Vector
from engine.ui.audio.synth import angle, band, glide, hiss, sequence, times, voice


def meow() -> Array:
    t = times(0.62)
    pitch = glide(t, (520, 700, 790, 770, 690, 560, 470)) * (1 + 0.012 * np.sin(45 * t))
    wave = voice(t, pitch, (450, 900, 1350, 1150, 650), (2900, 2800, 2100, 1500, 1050))
    return wave * glide(t, (0, 0.55, 1, 1, 0.85, 0.5, 0))


def chirp() -> Array:
    t = times(0.28)
    wave = voice(t, glide(t, (430, 480, 620, 860)), (500, 700, 1200), (1900, 2500))
    return wave * (1 + 0.6 * np.sin(190 * t)) * glide(t, (0, 0.8, 1, 0.9, 0))


def bark() -> Array:
    t = times(0.17)

    def woof(n: int) -> Array:
        pitch = glide(t, (250, 430, 380, 290, 210)) * (1 + 0.08 * n)
        wave = voice(t, pitch, (500, 900, 750, 450), (1100, 1600, 1200)) + 0.3 * hiss(t, 1500)
        return np.tanh(1.8 * wave) * glide(t, (0, 1, 0.9, 0.6, 0.3, 0.1, 0))

    return sequence([woof(0), woof(1)], (0, 0.22))


def _squeak(seconds: float, pitches: Vector) -> Array:
    t = times(seconds)
    return voice(t, glide(t, pitches), (1100, 1400), (2600,)) * glide(t, (0, 1, 0.8, 0.4, 0))


def rabbit() -> Array:
    squeaks = [_squeak(0.08, (880, 1050)), _squeak(0.08, (990, 1180)), rabbit_short()]
    return sequence(squeaks, (0, 0.12, 0.26))


def rabbit_short() -> Array:
    return _squeak(0.15, (950, 1100, 1400, 1480))


def _hoot(seconds: float, pitches: Vector) -> Array:
    t = times(seconds)
    phase = angle(glide(t, pitches) * (1 + 0.012 * np.sin(70 * t)))
    wave = np.sin(phase) + 0.14 * np.sin(2 * phase) + 0.05 * band(t, 800, 0.5)
    return wave * glide(t, (0, 0.9, 1, 0.8, 0.5, 0.2, 0))


def owl() -> Array:
    hoots = [owl_short(), 0.7 * _hoot(0.12, (340, 370)), _hoot(0.55, (350, 392, 380, 360, 330))]
    return sequence(hoots, (0, 0.42, 0.58))


def owl_short() -> Array:
    return _hoot(0.28, (340, 400, 392, 350))


def _yip(seconds: float, pitch: float) -> Array:
    t = times(seconds)
    wave = voice(t, pitch * glide(t, (0.7, 1.1, 1, 0.75)), (900, 1700, 1200), (3000, 2400))
    return np.tanh(1.5 * wave + 0.15 * band(t, 2500, 0.6)) * glide(t, (0, 1, 0.7, 0.3, 0))


def fennec() -> Array:
    yips = [_yip(0.08, 760), _yip(0.08, 840), _yip(0.08, 800), _yip(0.24, 940)]
    return sequence(yips, (0, 0.1, 0.2, 0.33))


def fennec_short() -> Array:
    return _yip(0.14, 880)


def _honk(seconds: float, pitches: Vector) -> Array:
    t = times(seconds)
    wave = voice(t, glide(t, pitches), (800, 1150, 950), (1900, 2200))
    return np.tanh(2 * wave) * (1 + 0.45 * np.sin(260 * t)) * glide(t, (0, 1, 0.9, 0.9, 0.6, 0))


def penguin() -> Array:
    honks = [_honk(0.11, (260, 300)), _honk(0.11, (270, 310)), _honk(0.4, (290, 390, 380, 300))]
    return sequence(honks, (0, 0.16, 0.33))


def penguin_short() -> Array:
    return _honk(0.18, (280, 360, 320))
