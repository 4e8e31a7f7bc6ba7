"""Sounds that go on and on."""

import numpy as np

from engine.render.space import Array
from engine.ui.audio.synth import RATE, angle, glide, hiss, times


def meadow() -> Array:
    """Return a breeze and some birds. The noise is one period of a spectrum, so it loops."""
    t, note = times(12), times(0.09)
    breeze = hiss(t, 260) * (0.6 + 0.25 * np.sin(np.pi * t / 3) + 0.15 * np.sin(np.pi * t / 2))
    for start, pitch, notes in ((1.2, 3100, 3), (4.6, 2500, 2), (5.4, 3600, 4), (9.1, 2900, 5)):
        trill = np.sin(angle(pitch + 9000 * note)) * glide(note, (0, 1, 0.7, 0))
        song = np.tile(np.pad(trill, (0, 1500)), notes)
        breeze[int(start * RATE) :][: len(song)] += 1.3 * song
    return breeze
