"""What a scene wants to be heard behind it."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Soundscape:
    """A piece of music, and each ambience's level from 0 to 1. The speaker fades between them."""

    music: str | None = None  # The name of a file in data/music.
    meadow: float = 0.0  # A breeze and birds.
    surf: float = 0.0
    crickets: float = 0.0
    wind: float = 0.0
