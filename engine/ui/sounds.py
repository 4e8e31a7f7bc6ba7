"""Every sound in the game, synthesised."""

from itertools import cycle

import numpy as np

from engine.core.baking import baked
from engine.render.space import Array, Vector

RATE = 44100


def _times(seconds: float) -> Array:
    return np.arange(int(seconds * RATE)) / RATE


def _glide(times: Array, values: Vector) -> Array:
    """Return a curve through `values`, evenly spaced over the whole sound."""
    return np.interp(times, np.linspace(0, times[-1], len(values)), values)


def _phase(frequencies: Array) -> Array:
    return np.cumsum(frequencies) * 2 * np.pi / RATE


def _hiss(times: Array, cutoff: float) -> Array:
    white = np.fft.rfft(np.random.default_rng(0).normal(size=len(times)))
    frequencies = np.fft.rfftfreq(len(times), 1 / RATE)
    noise = np.fft.irfft(white / (1 + (frequencies / cutoff) ** 2), len(times))
    return noise / noise.std()


def _struck(times: Array, *modes: tuple[float, float, float]) -> Array:
    """Return a struck thing's ring. Each mode is a frequency, a loudness and a rate of decay."""
    return np.sum([a * np.sin(2 * np.pi * f * times) * np.exp(-d * times) for f, a, d in modes], 0)


def _voice(times: Array, pitch: Array, *formants: Vector) -> Array:
    """Return harmonics of `pitch`, louder near the gliding resonances of a mouth."""
    phase, peaks = _phase(pitch), np.array([_glide(times, formant) for formant in formants])
    wave = np.zeros_like(times)
    for harmonic in range(1, 11):
        gain = (1 / (1 + ((harmonic * pitch - peaks) / 260) ** 2)).sum(0)
        wave += (0.08 + gain) / harmonic**0.7 * np.sin(harmonic * phase)
    return wave


def _run(sounds: list[Array], starts: Vector) -> Array:
    """Return the sounds mixed, each from its start. They are used again if there are too few."""
    notes = [np.pad(sound, (int(start * RATE), 0)) for sound, start in zip(cycle(sounds), starts)]
    return np.sum([np.pad(note, (0, len(notes[-1]) - len(note))) for note in notes], 0)


def stone() -> Array:
    t = _times(0.16)
    wood = _struck(t, (410, 0.7, 42), (930, 0.8, 60), (1850, 0.7, 95), (3300, 0.5, 150))
    return wood + 0.5 * _hiss(t, 6000) * np.exp(-420 * t)


def capture() -> Array:
    t, pitches = _times(0.1), [(2500 + 370 * (n % 3), 4300 - 200 * n) for n in range(5)]
    clicks = [_struck(t, (a, 0.85**n, 90), (b, 0.5, 140)) for n, (a, b) in enumerate(pitches)]
    return _run(clicks, (0, 0.07, 0.115, 0.2, 0.24))


def charge() -> Array:
    t = _times(0.85)
    whine = np.sin(_phase(220 * 2 ** (2.4 * t)))
    return whine * (1 + 0.3 * np.sin(90 * t)) * _glide(t, (0, 0.3, 0.6, 1, 0))


def laser() -> Array:
    t = _times(1.0)
    phase = _phase(330 + 2300 * np.exp(-13 * t))
    buzz = np.sin(phase + 1.6 * np.sin(0.503 * phase)) + 0.5 * np.sin(1.01 * phase)
    return buzz * _glide(t, (1, 0.6, 0.55, 0.6, 0.6, 0))


def explosion() -> Array:
    t = _times(1.1)
    thump = 2.2 * np.sin(_phase(45 + 110 * np.exp(-16 * t))) * np.exp(-7 * t)
    roar = _hiss(t, 420) * np.exp(-5 * t) + 0.6 * _hiss(t, 4000) * np.exp(-20 * t)
    return np.tanh(thump + roar) * (1 - t / 1.1)


def pop() -> Array:
    t = _times(0.35)
    return np.sin(_phase(240 + 1500 * t + 40 * np.sin(150 * t))) * np.exp(-11 * t)


def slide() -> Array:
    t = _times(0.4)
    return _hiss(t, 1100) * _glide(t, (0.5, 1, 0.6, 0.25, 0))


def meow() -> Array:
    t = _times(0.62)
    pitch = _glide(t, (520, 700, 790, 770, 690, 560, 470)) * (1 + 0.012 * np.sin(45 * t))
    wave = _voice(t, pitch, (450, 900, 1350, 1150, 650), (2900, 2800, 2100, 1500, 1050))
    return wave * _glide(t, (0, 0.55, 1, 1, 0.85, 0.5, 0))


def chirp() -> Array:
    t = _times(0.28)
    wave = _voice(t, _glide(t, (430, 480, 620, 860)), (500, 700, 1200), (1900, 2500))
    return wave * (1 + 0.6 * np.sin(190 * t)) * _glide(t, (0, 0.8, 1, 0.9, 0))


def bark() -> Array:
    t = _times(0.17)

    def woof(n: int) -> Array:
        pitch = _glide(t, (250, 430, 380, 290, 210)) * (1 + 0.08 * n)
        wave = _voice(t, pitch, (500, 900, 750, 450), (1100, 1600, 1200)) + 0.3 * _hiss(t, 1500)
        return np.tanh(1.8 * wave) * _glide(t, (0, 1, 0.9, 0.6, 0.3, 0.1, 0))

    return _run([woof(0), woof(1)], (0, 0.22))


def refuse() -> Array:
    return _run([_struck(_times(0.15), (pitch, 1, 28)) for pitch in (200, 165)], (0, 0.09))


def tick() -> Array:
    return _struck(_times(0.07), (1500, 1, 90), (2900, 0.5, 140))


def alarm() -> Array:
    return _run([_struck(_times(0.5), (1320, 1, 9), (3150, 0.4, 16))], np.arange(9) / 14)


def fanfare() -> Array:
    t, notes = _times(0.9), (523, 659, 784, 1047)
    chimes = [_struck(t, (note, 1, 6), (2 * note, 0.3, 11)) for note in notes]
    return _run(chimes, (0, 0.12, 0.24, 0.4))


def hop() -> Array:
    t = _times(0.2)
    return np.sin(_phase(300 + 1600 * t)) * _glide(t, (0, 1, 0.6, 0.2, 0))


def sniff() -> Array:
    t = _times(0.11)
    breath = (_hiss(t, 5000) - _hiss(t, 900)) * _glide(t, (0, 0.6, 1, 0))
    return _run([breath], (0, 0.16, 0.32, 0.62))


def dig() -> Array:
    t = _times(0.13)
    scrapes = [_hiss(t, cutoff) * _glide(t, (1, 0.5, 0.2, 0)) for cutoff in (700, 1000)]
    return _run(scrapes, np.arange(9) / 6)


def meadow() -> Array:
    """Return a breeze and some birds. The noise is one period of a spectrum, so it loops."""
    t, note = _times(12), _times(0.09)
    breeze = _hiss(t, 260) * (0.6 + 0.25 * np.sin(np.pi * t / 3) + 0.15 * np.sin(np.pi * t / 2))
    for start, pitch, notes in ((1.2, 3100, 3), (4.6, 2500, 2), (5.4, 3600, 4), (9.1, 2900, 5)):
        trill = np.sin(_phase(pitch + 9000 * note)) * _glide(note, (0, 1, 0.7, 0))
        song = np.tile(np.pad(trill, (0, 1500)), notes)
        breeze[int(start * RATE) :][: len(song)] += 1.3 * song
    return breeze


# Each with the height of its loudest sample.
SOUNDS = {
    make.__name__: (make, peak)
    for peak, makers in {
        0.8: (stone, explosion),
        0.5: (capture, pop, meow, bark, fanfare),
        0.3: (laser, chirp, refuse, dig, tick, alarm),
        0.15: (charge, slide, hop, sniff, meadow),
    }.items()
    for make in makers
}


@baked
def samples(name: str) -> Array:
    make, peak = SOUNDS[name]
    wave = make()
    return np.asarray(wave * (32767 * peak / abs(wave).max())).astype(np.int16)
