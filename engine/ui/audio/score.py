"""Reads a piece from data/music, as notes in time. docs/sound.md explains the notation."""

import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import data

FOLDER = data.FOLDER / "music"
SLOWING = 0.1  # A section's last bar is this much longer, as a player would make it.
LET_RING = {"guitar", "harp", "piano"}  # In a figure, their notes last as long as the chord.
_SEMITONES = dict(zip("CDEFGAB", (0, 2, 4, 5, 7, 9, 11), strict=True))


class Note(NamedTuple):
    start: float  # In seconds.
    seconds: float
    instrument: str
    pitch: int  # As in MIDI, where 60 is middle C.
    level: float
    rank: int  # How many notes of its chord are struck below it.


class Chord(NamedTuple):
    start: float  # In eighth notes.
    end: float
    names: list[str]  # A rest has none.


def pitch(name: str) -> int:
    if not (match := re.fullmatch(r"([A-G])([#b]?)(\d)", name)):
        raise ValueError(f"{name!r} is not a note")
    letter, accidental, octave = match.groups()
    return 12 * (int(octave) + 1) + _SEMITONES[letter] + {"#": 1, "b": -1, "": 0}[accidental]


def read_line(text: str, bar: int) -> list[Chord]:
    """Return a line's notes, chords and rests, or raise ValueError if a bar is not full."""
    chords, now, length = [], 0.0, 1.0
    for number, written in enumerate(text.split("|"), 1):
        for word in written.split():
            names, _, new_length = word.partition(":")
            length = float(new_length or length)
            chords.append(Chord(now, now + length, [] if names == "r" else names.split("+")))
            now += length
        if now != number * bar:
            raise ValueError(f"the bar {written.strip()!r} is not {bar} eighths long")
    return chords


def picked(chords: list[Chord], figure: list[Chord]) -> Iterator[Chord]:
    """Yield the figure in every bar, each number replaced by that note of the chord in force."""
    for bar in range(0, int(chords[-1].end), int(figure[-1].end)):
        for stroke in figure:
            for chord in chords:
                start, end = max(bar + stroke.start, chord.start), min(bar + stroke.end, chord.end)
                if start < end and chord.names:
                    yield Chord(start, end, [chord.names[int(n) - 1] for n in stroke.names])


def path_of(piece: str) -> Path:
    return FOLDER / f"{piece}.toml"


@cache
def written(piece: str) -> dict[str, Any]:
    return data.read_toml(path_of(piece))


def _line(piece: str, names: str) -> list[Chord]:
    """Return the named lines end to end. "day.theme" is a line of another piece."""
    found = (name.rpartition(".") for name in names.split())
    text = "|".join(written(other or piece)["lines"][name] for other, _, name in found)
    return read_line(text, written(piece)["bar"])


def _section(piece: str, section: dict[str, Any], begins: float) -> tuple[list[Note], float]:
    """Return a section's notes, and the second at which it ends."""
    bar, tempo = written(piece)["bar"], section.get("tempo", written(piece)["tempo"])
    lines = [_line(piece, part["line"]) for part in section["parts"]]
    length = lines[0][-1].end
    if any(line[-1].end != length for line in lines):
        raise ValueError(f"the parts of {section['name']!r} differ in length")

    def second(eighth: float) -> float:
        return begins + (eighth + SLOWING * max(eighth - length + bar, 0) ** 2 / bar) * 30 / tempo

    notes = []
    for part, line in zip(section["parts"], lines, strict=True):
        figure = part.get("figure")
        for start, end, names in picked(line, read_line(figure, bar)) if figure else line:
            if figure and part["instrument"] in LET_RING:
                end = next(chord.end for chord in line if chord.end > start)
            stress = 1.0 if start % bar == 0 else 0.9 if start % 2 == 0 else 0.8
            phrase = 1 - 0.4 * abs(start / bar % 4 / 4 - 0.5)  # Each four bars swell and fall.
            level = part.get("level", 1.0) * stress * phrase / max(len(names), 1) ** 0.3
            when = second(start), second(end) - second(start)
            pitches = (pitch(name) + part.get("transpose", 0) for name in names)
            notes += [Note(*when, part["instrument"], p, level, n) for n, p in enumerate(pitches)]
    return notes, second(length)


def read(piece: str) -> list[Note]:
    """Return all the notes of a piece, in order of time."""
    notes, now = list[Note](), 0.0
    for section in written(piece)["sections"]:
        more, now = _section(piece, section, now)
        notes += more
    return sorted(notes)
