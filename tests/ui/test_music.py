import numpy as np
import pytest
from support.loudness import loudest_click, loudness, overall

from engine.ui.audio import recording, score
from engine.ui.audio.instruments import INSTRUMENTS, RATE
from engine.ui.audio.score import Chord, Note

PIECES = sorted(path.stem for path in score.FOLDER.glob("*.toml"))
MOTIFS = [piece for piece in PIECES if piece.startswith("motif_")]
CLICK = 0.002


def performed(notes):
    return np.concatenate(list(recording.perform(notes)))


def test_a_length_holds_until_the_next_is_written():
    assert score.read_line("C4:2 r | E4+G4:1 F#4:3", bar=4) == [
        Chord(0, 2, ["C4"]),
        Chord(2, 4, []),
        Chord(4, 5, ["E4", "G4"]),
        Chord(5, 8, ["F#4"]),
    ]
    assert [score.pitch(name) for name in ("C4", "A4", "F#2", "Bb3")] == [60, 69, 42, 58]


def test_a_slip_of_the_pen_is_named():
    with pytest.raises(ValueError, match="'E4:3' is not 4 eighths"):
        score.read_line("C4:4 | E4:3", bar=4)
    with pytest.raises(ValueError, match="'H4' is not a note"):
        score.pitch("H4")


def test_a_figure_picks_from_the_chord_in_force():
    chords = score.read_line("C3+E3:4 | F3+A3:3 G3+B3:1", bar=4)
    picked = score.picked(chords, score.read_line("1:2 2", bar=4))
    assert list(picked) == score.read_line("C3:2 E3 | F3 A3:1 B3", bar=4)


@pytest.mark.parametrize("name", INSTRUMENTS)
def test_an_instrument_is_in_tune_and_neither_starts_nor_stops_with_a_click(name):
    wave = INSTRUMENTS[name].play(69, 1.0)
    assert abs(np.fft.rfft(wave, 4 * RATE)).argmax() / 4 == pytest.approx(440, abs=1.5)
    assert loudest_click(np.pad(wave, 99)[:, None]) < CLICK


def test_a_note_cut_short_would_be_heard_as_a_click():
    wave = INSTRUMENTS["flute"].play(69, 1.0)
    assert loudest_click(np.pad(wave[: wave.argmax()], 99)[:, None] / 10) > CLICK


@pytest.mark.parametrize("piece", PIECES)
def test_a_piece_is_quiet_and_even_and_joins_its_own_start_cleanly(piece):
    wave = performed(score.read(piece))
    levels = loudness(wave, RATE)
    assert len(wave) / RATE < 11 if piece in MOTIFS else len(wave) / RATE > 120
    assert abs(wave).max() < 0.7
    assert -26 < overall(levels) < -19
    assert levels.max() < overall(levels) + 8
    assert levels[:-10].min() > -50
    assert loudest_click(np.concatenate([wave, wave[:RATE]])) < CLICK


@pytest.mark.parametrize("motif", MOTIFS)
def test_the_ending_quotes_each_motif_on_its_own_instrument(motif):
    notes = score.read(motif)
    lead = score.written(motif)["sections"][0]["parts"][0]["instrument"]

    def tune(notes):
        return bytes(note.pitch for note in notes if note.instrument == lead)

    assert tune(notes)[:8] in tune(score.read("ending"))


def test_a_piece_is_recorded_once_and_again_if_its_file_is_damaged(tmp_path, monkeypatch):
    reads = []
    monkeypatch.setattr(recording, "cache_folder", lambda kind, sources: tmp_path)
    monkeypatch.setattr(
        score, "read", lambda piece: reads.append(piece) or [Note(0, 1, "harp", 60, 1, 0)]
    )
    first = recording.record("day")
    content = first.path.read_bytes()
    assert (recording.record("day"), reads) == (first, ["day"])
    for damaged in (b"", b"not music", content[:1000], content[:40] + bytes(4)):
        first.path.write_bytes(damaged)
        assert recording.record("day").path.read_bytes() == content
