"""Streams one piece of music at a time from its file, and fades from each to the next."""

from collections.abc import Callable
from concurrent.futures import Executor, Future

import pygame

from engine.core.files import cache_root
from engine.core.translation import _
from engine.ui.audio.recording import Recording, record

MOTIF = "motif_"
FROM_THE_TOP = ("ending", MOTIF)  # Any other piece goes on from where it was left.
FADE_MS, QUICK_FADE_MS = 1200, 300


class MusicPlayer:
    """The music player calls `notify` with a message for the first piece that it cannot play."""

    def __init__(self, background: Executor, notify: Callable[[str], None]) -> None:
        self._background, self._notify = background, notify
        self._recordings: dict[str, Future[Recording]] = {}
        self._places: dict[str, float] = {}  # The second that each piece starts from.
        self._silent: set[str] = set()
        self._volume: float | None = None
        self._is_fading = False
        self.playing: str | None = None
        self.motif: str | None = None  # It is played once, in place of the scene's piece.

    def update(self, piece: str | None, volume: float) -> None:
        if volume != self._volume:
            pygame.mixer.music.set_volume(volume)
            self._volume = volume
        if self.playing and not pygame.mixer.music.get_busy():
            self.motif = None if self.motif == self.playing else self.motif
            self.playing, self._is_fading = None, False
        if not volume or self.motif in self._silent:
            self.motif = None
        wanted = self.motif or (piece if volume and piece not in self._silent else None)
        if wanted and wanted not in self._recordings:
            self._recordings[wanted] = self._background.submit(record, wanted)
        if self.playing and self.playing != wanted and not self._is_fading:
            self._leave(self.playing)
        elif wanted and not self.playing and self._recordings[wanted].done():
            self._start(wanted)

    def _leave(self, piece: str) -> None:
        if not piece.startswith(FROM_THE_TOP):
            self._places[piece] = self._places.get(piece, 0) + pygame.mixer.music.get_pos() / 1000
        pygame.mixer.music.fadeout(QUICK_FADE_MS if self.motif else FADE_MS)
        self._is_fading = True

    def _start(self, piece: str) -> None:
        try:
            path, seconds = self._recordings[piece].result()
            pygame.mixer.music.load(path)
        except (OSError, pygame.error) as error:
            if not self._silent:
                text = _("Some music will be silent, because it cannot be kept in {path}: {cause}.")
                cause = getattr(error, "strerror", None) or error
                self._notify(text.format(path=cache_root(), cause=cause))
            self._silent.add(piece)
            return
        place = self._places.get(piece, 0) % seconds
        loops = 0 if piece == self.motif else -1
        pygame.mixer.music.play(loops, place, fade_ms=FADE_MS if place else 0)
        self.playing = piece
