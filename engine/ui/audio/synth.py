"""The parts that sounds are made from. `t` is always the time of each sample, in seconds."""

from itertools import cycle

import numpy as np

from engine.render.space import Array, Vector

RATE = 44100


def times(seconds: float) -> Array:
    return np.arange(int(seconds * RATE)) / RATE


def glide(t: Array, values: Vector) -> Array:
    """Return a curve through `values`, evenly spaced over the whole sound."""
    return np.interp(t, np.linspace(0, t[-1], len(values)), values)


def angle(frequencies: Array) -> Array:
    return np.cumsum(frequencies) * 2 * np.pi / RATE


def hiss(t: Array, cutoff: float) -> Array:
    white = np.fft.rfft(np.random.default_rng(0).normal(size=len(t)))
    frequencies = np.fft.rfftfreq(len(t), 1 / RATE)
    noise = np.fft.irfft(white / (1 + (frequencies / cutoff) ** 2), len(t))
    return noise / noise.std()


def band(t: Array, centre: float, octaves: float, seed: int = 0) -> Array:
    """Return noise around a frequency. It is one period of a spectrum, so it loops."""
    frequencies = np.fft.rfftfreq(len(t), 1 / RATE) + 1e-9
    gain = np.exp(-0.5 * (np.log2(frequencies / centre) / octaves) ** 2)
    white = np.random.default_rng(seed).normal(size=(2, len(gain)))
    noise = np.fft.irfft((white[0] + 1j * white[1]) * gain, len(t))
    return noise / noise.std()


def grains(t: Array, per_second: float, seed: int = 0) -> Array:
    """Return an uneven flicker from 0 to 1, which turns a hiss into a crunch."""
    return glide(t, np.random.default_rng(seed).random(int(t[-1] * per_second) + 2) ** 3)


def swell(t: Array, attack: float, decay: float) -> Array:
    """Return a loudness that rises for about `attack` seconds, and falls at the rate `decay`."""
    return (1 - np.exp(-3 * t / attack)) * np.exp(-decay * t)


def struck(t: Array, *modes: tuple[float, float, float]) -> Array:
    """Return a struck thing's ring. Each mode is a frequency, a loudness and a rate of decay."""
    return np.sum([a * np.sin(2 * np.pi * f * t) * np.exp(-d * t) for f, a, d in modes], 0)


def voice(t: Array, pitch: Array, *formants: Vector) -> Array:
    """Return harmonics of `pitch`, louder near the gliding resonances of a mouth."""
    phase, peaks = angle(pitch), np.array([glide(t, formant) for formant in formants])
    wave = np.zeros_like(t)
    for harmonic in range(1, 11):
        gain = (1 / (1 + ((harmonic * pitch - peaks) / 260) ** 2)).sum(0)
        wave += (0.08 + gain) / harmonic**0.7 * np.sin(harmonic * phase)
    return wave


def tapered(wave: Array) -> Array:
    """Return a sound with its last moment faded out, so that it does not end in a click."""
    return wave * np.minimum(np.arange(len(wave))[::-1] / (0.01 * RATE), 1)


def sequence(sounds: list[Array], starts: Vector) -> Array:
    """Return the sounds mixed, each from its start. They are used again if there are too few."""
    timed = zip(cycle(map(tapered, sounds)), starts)
    notes = [np.pad(sound, (int(start * RATE), 0)) for sound, start in timed]
    length = max(map(len, notes))
    return np.sum([np.pad(note, (0, length - len(note))) for note in notes], 0)
