"""Performs a piece in a small hall, and keeps the result in the cache as a WAV file."""

import wave
from collections.abc import Iterator
from contextlib import suppress
from functools import cache, lru_cache
from math import cos, pi, sin
from pathlib import Path
from random import Random
from typing import NamedTuple

import numpy as np

from engine.core.files import cache_folder, replacing
from engine.render.space import Array
from engine.ui.audio import score
from engine.ui.audio.instruments import INSTRUMENTS, RATE, Instrument

ECHO = 2 * RATE  # Samples.
FFT_SIZE = 2**17
BLOCK = FFT_SIZE - ECHO  # A block at a time, so that a long piece needs little memory.
WETNESS = 0.38
STRUM_SECONDS = 0.016  # From one note of a chord to the next.


class Recording(NamedTuple):
    path: Path
    seconds: float


@cache
def _hall() -> Array:
    """Return the spectrum of what each ear hears of a click: the click, and a darkening echo."""
    t, random = np.arange(ECHO) / RATE, np.random.default_rng(5)
    hertz, echo = np.fft.rfftfreq(ECHO, 1 / RATE), np.zeros((2, ECHO))
    for low, high, decay in ((140, 900, 3.4), (900, 2800, 4.6), (2800, 7000, 9)):
        noise = np.fft.rfft(random.normal(size=(2, ECHO))) * ((low <= hertz) & (hertz < high))
        echo += np.fft.irfft(noise) * np.exp(-decay * t) * ((t - 0.015) / 0.03).clip(0, 1)
    spectrum = np.fft.rfft(echo, FFT_SIZE)
    spectrum *= WETNESS / np.sqrt(np.mean(abs(spectrum[:, 1200:5000]) ** 2))  # 200 to 840 Hz.
    return (1 + spectrum).astype(np.complex64)


def _played(notes: list[score.Note]) -> list[score.Note]:
    """Return the notes as hands would play them: chords spread, and nothing quite even."""
    random = Random(0)
    return sorted(
        note._replace(
            start=note.start + STRUM_SECONDS * note.rank + random.uniform(0, 0.012),
            level=note.level * random.uniform(0.92, 1.08),
        )
        for note in notes
    )


def perform(notes: list[score.Note]) -> Iterator[Array]:
    """Yield the sound in blocks of left and right samples, until the last echo has died."""
    due, hall, play = _played(notes)[::-1], _hall(), lru_cache(32)(Instrument.play)
    ends = [note.start + note.seconds + INSTRUMENTS[note.instrument].release for note in due]
    length, longest = int(max(ends) * RATE) + ECHO, max(note.seconds for note in notes) + 2
    dry = np.zeros((2, BLOCK + int(longest * RATE)), np.float32)
    tail: Array = np.zeros((2, ECHO), np.float32)
    for first in range(0, length, BLOCK):
        while due and (at := int(due[-1].start * RATE) - first) < BLOCK:
            note = due.pop()
            instrument = INSTRUMENTS[note.instrument]
            sound = play(instrument, note.pitch, round(note.seconds, 2))
            turn = (instrument.pan + 1) * pi / 4
            for side, share in zip(dry, (cos(turn), sin(turn)), strict=True):
                side[at : at + len(sound)] += sound * (share * note.level)
        wet = np.fft.irfft(np.fft.rfft(dry[:, :BLOCK], FFT_SIZE) * hall)
        wet[:, :ECHO] += tail
        yield wet[:, : min(BLOCK, length - first)].T
        dry, tail = np.pad(dry[:, BLOCK:], ((0, 0), (0, BLOCK))), wet[:, BLOCK:]


def _open(path: Path) -> Recording:
    with wave.open(str(path)) as file:
        if not 0 < 4 * file.getnframes() < path.stat().st_size:
            raise EOFError
        return Recording(path, file.getnframes() / RATE)


def record(piece: str) -> Recording:
    """Return a piece's file, which may first have to be made. Raise OSError if it cannot be."""
    sources = [*Path(__file__).parent.glob("*.py"), *score.FOLDER.glob("*.toml")]
    path = cache_folder("music", sources) / f"{piece}.wav"
    with suppress(OSError, EOFError, wave.Error):
        return _open(path)
    with replacing(path) as draft, wave.open(draft, "wb") as file:
        file.setparams((2, 2, RATE, 0, "NONE", ""))
        for block in perform(score.read(piece)):
            file.writeframes((block.clip(-1, 1) * 32767).round().astype(np.int16).tobytes())
    return _open(path)
