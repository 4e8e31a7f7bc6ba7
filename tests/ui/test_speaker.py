import json
import wave
from concurrent.futures import Future
from random import Random
from unittest import mock

import numpy as np
import pygame
import pytest
from support.loudness import loudness, overall

from engine.core.files import cache_root
from engine.core.settings import PREFERENCES, Settings
from engine.ui.audio import ambience, music, sounds
from engine.ui.audio.recording import Recording
from engine.ui.audio.soundscape import Soundscape, open_air
from engine.ui.audio.speaker import Speaker
from engine.ui.audio.synth import RATE


class Background:
    """Stands in for the thread, and works only when told to."""

    def __init__(self, *args):
        self.jobs = []

    def submit(self, *job):
        self.jobs.append((future := Future(), *job))
        return future

    def finish(self):
        while self.jobs:
            future, function, argument = self.jobs.pop()
            try:
                future.set_result(function(argument))
            except OSError as error:
                future.set_exception(error)


def speaker_with(folder, notify=print, **preferences):
    (folder / "settings.json").write_text(json.dumps({"version": 1, "preferences": preferences}))
    with mock.patch("engine.ui.audio.speaker.ThreadPoolExecutor", Background):
        return Speaker(Settings(folder / "settings.json", [PREFERENCES], mock.Mock()), notify)


@pytest.fixture
def notices():
    return []


@pytest.fixture
def speaker(tmp_path, monkeypatch, notices):
    """A speaker that takes the dummy device for a real one. Every piece is a minute of silence."""
    with wave.open(str(path := tmp_path / "piece.wav"), "wb") as file:
        file.setparams((1, 2, 8000, 0, "NONE", ""))
        file.writeframes(bytes(2 * 8000 * 60))
    monkeypatch.setattr(music, "record", lambda piece: Recording(path, 60))
    monkeypatch.setattr(pygame.mixer, "get_driver", lambda: "real")
    monkeypatch.setattr(pygame.mixer.music, "fadeout", lambda ms: pygame.mixer.music.stop())
    yield speaker_with(tmp_path, notices.append)
    pygame.mixer.music.unload()
    pygame.mixer.stop()


def heard(speaker, piece):
    """Return what plays once the speaker has had time to settle on a scene's piece."""
    for _ in range(3):
        speaker.update(Soundscape(piece), 0.1)
        speaker._background.finish()
    return speaker.music.playing


def test_no_frame_waits_for_music_or_ambience(speaker):
    for _ in range(3):
        speaker.update(Soundscape("day", surf=1), 0.1)
    assert (speaker.music.playing, len(speaker._background.jobs)) == (None, 2)
    assert heard(speaker, "day") == "day"
    assert pygame.mixer.music.get_busy()


def test_nothing_long_is_made_for_the_dummy_device(tmp_path):
    speaker = speaker_with(tmp_path)
    speaker.update(open_air(0.5, 0.5, 0.5), 0.1)
    assert not speaker._background.jobs


def test_a_piece_goes_on_from_where_it_was_left_but_the_ending_starts_over(speaker, monkeypatch):
    monkeypatch.setattr(pygame.mixer.music, "get_pos", lambda: 40_000)
    play = mock.Mock(wraps=pygame.mixer.music.play)
    monkeypatch.setattr(pygame.mixer.music, "play", play)
    for piece in ("day", "ending", "day", "ending", "day"):
        assert heard(speaker, piece) == piece
    assert [call.args[1] for call in play.call_args_list] == [0, 0, 40, 0, 20]


def test_a_motif_is_played_once_in_place_of_the_music(speaker):
    heard(speaker, "day")
    speaker.play("motif_owl")
    assert heard(speaker, "day") == "motif_owl"
    pygame.mixer.music.stop()
    assert heard(speaker, "day") == "day"


def test_a_motif_that_was_muted_is_not_kept_for_later(speaker):
    heard(speaker, "day")
    speaker._settings.override(PREFERENCES, {"mute": True})
    speaker.play("motif_owl")
    assert (heard(speaker, "day"), pygame.mixer.music.get_volume()) == (None, 0)
    speaker._settings.override(PREFERENCES, {"mute": False})
    assert heard(speaker, "day") == "day"


def test_a_piece_that_cannot_be_cached_is_left_out_with_one_notice(speaker, monkeypatch, notices):
    heard(speaker, "day")
    monkeypatch.setattr(music, "record", record := mock.Mock(side_effect=OSError(28, "Full")))
    speaker.play("motif_owl")
    heard(speaker, "day")
    assert [heard(speaker, piece) for piece in ("day", "go", "go")] == ["day", None, None]
    assert record.call_count == 2
    assert len(notices) == 1
    assert notices[0].endswith(f"{cache_root()}: Full.")


def test_a_neighbour_with_no_motif_leaves_the_music_playing(speaker, notices):
    heard(speaker, "day")
    speaker.play("motif_badger")
    assert (heard(speaker, "day"), notices) == ("day", [])


def test_a_released_volume_still_rules_everything(tmp_path):
    speaker = speaker_with(tmp_path, volume=30)
    assert speaker.volume("effects") == pytest.approx(0.3**2)
    assert 0 < speaker.volume("music") < speaker.volume("effects")
    for silence in ({"volume": 0}, {"mute": True}):
        speaker = speaker_with(tmp_path, **silence)
        assert speaker.volume("music") == speaker.volume("effects") == 0


def test_music_and_effects_have_their_own_volumes(tmp_path):
    speaker = speaker_with(tmp_path, volume=100, music=0, effects=50)
    assert (speaker.volume("music"), speaker.volume("effects")) == (0, 0.25)
    assert speaker_with(tmp_path, volume=10, music=10).volume("music") * 128 >= 1


@pytest.mark.parametrize("name", sounds.SOUNDS)
def test_an_effect_is_audible_and_ends_without_a_click(name):
    wave = sounds.samples(name)
    assert -45 < loudness(np.c_[wave, wave] / 32768, RATE).max() < -6
    assert abs(wave).max() < 30_000
    assert abs(wave[-3:]).max() < 30


@pytest.mark.parametrize("field", ["meadow", "surf", "crickets", "wind"])
def test_ambience_is_soft_and_has_no_gaps_or_edges(field, monkeypatch):
    mix, now = np.zeros((40 * RATE, 2), np.float32), 0

    def sound(buffer):
        take = np.asarray(buffer) / 32768
        assert abs(take[[0, -1]]).max() < 0.0005

        def play():
            mix[now * RATE // 2 :][: len(take)] += take

        return mock.Mock(play=play)

    monkeypatch.setattr(pygame.mixer, "Sound", sound)
    player = ambience.AmbiencePlayer(background := Background(), Random(0))
    for now in range(60):  # noqa: B007  `play` reads it.
        player.update(Soundscape(**{field: 1}), 1, 0.5)
        background.finish()
    levels = loudness(mix[3 * RATE : 29 * RATE], RATE)
    assert -42 < overall(levels) < -26
    assert levels.min() > overall(levels) - 18


def test_crickets_take_over_from_birds_at_night():
    assert open_air(darkness=0) == Soundscape("day", meadow=1)
    assert open_air(darkness=1) == Soundscape("night", crickets=1)
    assert open_air(darkness=1, exposure=1) == Soundscape("night", wind=1)
