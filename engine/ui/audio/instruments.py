"""The instruments. Each is a sum of sine waves, and turns a pitch and a length into a wave."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import partial
from math import log, pi, sin

import numpy as np

from engine.render.space import Array

RATE = 22050  # These mellow instruments need no more, and it halves the work and the files.
BOOMY, HIGHEST = 170, 7000  # Hertz. Lower partials are weakened, as a small soundboard does.
FAINTEST = 0.0005  # A partial that has died down to this is not worth making.
Partial = tuple[float, float, float]  # A multiple of the pitch, a loudness and a rate of decay.


def _ringing(partials: Iterable[Partial], t: Array, hertz: float) -> Array:
    """Return a struck or plucked sound. High notes die sooner, as they do on real strings."""
    wave = np.zeros_like(t)
    for ratio, gain, decay in partials:
        if ratio * hertz < HIGHEST:
            rate = decay * (hertz / 262) ** 0.5
            heard = t[: int(max(log(abs(gain) / FAINTEST), 0) / rate * RATE)]
            ring = np.sin(2 * pi * ratio * hertz * heard) * np.exp(-rate * heard)
            wave[: len(heard)] += gain * min(ratio * hertz / BOOMY, 1) * ring
    return wave


def _string(place: float, softness: float, decay: float) -> list[Partial]:
    """Return the partials of a slightly stiff string, plucked at `place` along its length."""
    shape = {n: sin(n * pi * place) / sin(pi * place) / n**softness for n in range(1, 13)}
    partials = [(n + 0.0001 * (n**3 - n), a, decay * (0.6 + 0.4 * n)) for n, a in shape.items()]
    # A string also swings in a second plane, a little out of tune and for longer.
    return partials + [(1.0015 * ratio, 0.25 * a, 0.5 * d) for ratio, a, d in partials[:3]]


def _blown(harmonics: Iterable[float], vibrato: float, t: Array, hertz: float) -> Array:
    """Return a wind's note. It scoops up to its pitch, and then grows a vibrato and some edge."""
    wobble = np.sin(2 * pi * 4.9 * t) * (2 * t - 0.4).clip(0, 1)
    phase = 2 * pi * hertz * (t + vibrato * wobble / (2 * pi * 4.9) + 0.0003 * np.exp(-35 * t))
    edge, wave = 1 - 0.6 * np.exp(-9 * t), np.zeros_like(t)
    for n, gain in enumerate(harmonics, 1):
        if n * hertz < HIGHEST:
            wave += gain * np.sin(n * phase) * (edge if n > 1 else 1)
    puffs = np.random.default_rng(int(hertz)).normal(size=len(t) // 24 + 2)
    breath = np.interp(t * (RATE / 24), np.arange(len(puffs)), puffs) * np.sin(2 * phase)
    wave += breath * (0.015 + 0.06 * np.exp(-14 * t))
    return wave * (1 + 0.06 * wobble) * (0.7 + 0.3 * np.exp(-0.9 * t))


def _bowed(t: Array, hertz: float) -> Array:
    """Return three players on one note, never quite in tune."""
    wave = np.zeros_like(t)
    for player, (tuning, gain) in enumerate(((1, 1), (0.9972, 0.4), (1.0034, 0.35))):
        phase = 2 * pi * hertz * tuning * t + 2 * player
        for n in range(1, 6):
            wave += gain / n**1.6 * np.sin(n * phase)
    return wave


@dataclass(frozen=True)
class Instrument:
    tone: Callable[[Array, float], Array]
    gain: float
    pan: float  # From -1 on the left to 1 on the right.
    attack: float  # Seconds.
    release: float  # How long a note takes to stop, after its written length.

    def play(self, pitch: int, seconds: float) -> Array:
        t = np.arange(int((seconds + self.release) * RATE), dtype=np.float32) / RATE
        wave = self.gain * self.tone(t, 440 * 2 ** ((pitch - 69) / 12))
        rise, fall = int(self.attack * RATE), int(self.release * RATE)
        wave[:rise] *= np.sin(t[:rise] * (pi / 2 / self.attack)) ** 2
        wave[-fall:] *= (1 - t[:fall] / self.release) ** 3
        return wave


_TINE = [(1, 1, 2.2), (2, 0.12, 5), (3, 0.05, 9), (5.9, 0.16, 22)]
_BAR = [(1, 0.8, 1.1), (1.002, 0.2, 0.7), (2, 0.16, 2), (4, 0.12, 5), (6.8, 0.04, 14)]
_SKIN = [(1, 1, 20), (1.59, 0.6, 28), (2.14, 0.45, 36), (2.65, 0.3, 48), (4.1, 0.2, 70)]
_FLUTE, _CLARINET = (1, 0.26, 0.11, 0.035, 0.015), (1, 0.05, 0.42, 0.06, 0.18, 0.03, 0.06)

INSTRUMENTS = {
    "guitar": Instrument(partial(_ringing, _string(0.18, 1.8, 2.0)), 0.105, -0.35, 0.005, 0.35),
    "harp": Instrument(partial(_ringing, _string(0.3, 1.7, 1.3)), 0.150, -0.3, 0.006, 0.9),
    "koto": Instrument(partial(_ringing, _string(0.14, 1.9, 1.2)), 0.165, 0.2, 0.003, 1.0),
    "oud": Instrument(partial(_ringing, _string(0.12, 1.75, 2.2)), 0.155, 0.25, 0.003, 0.35),
    "piano": Instrument(partial(_ringing, _string(0.125, 2.4, 0.95)), 0.150, 0.05, 0.007, 0.5),
    "bass": Instrument(partial(_ringing, _string(0.22, 2.0, 2.4)[:5]), 0.135, 0.0, 0.012, 0.2),
    "kalimba": Instrument(partial(_ringing, _TINE), 0.215, 0.25, 0.003, 0.7),
    "celesta": Instrument(partial(_ringing, _BAR), 0.165, 0.35, 0.003, 1.4),
    "drum": Instrument(partial(_ringing, _SKIN), 0.190, -0.1, 0.003, 0.2),
    "flute": Instrument(partial(_blown, _FLUTE, 0.005), 0.125, 0.15, 0.06, 0.14),
    "clarinet": Instrument(partial(_blown, _CLARINET, 0.0015), 0.125, -0.15, 0.05, 0.14),
    "strings": Instrument(_bowed, 0.040, 0.0, 0.55, 1.1),
}
