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


def open_air(darkness: float, shore: float = 0.0, exposure: float = 0.0) -> Soundscape:
    """Return the planet's sounds. Each argument runs from 0 to 1.

    `shore` is how near the sea is, and `exposure` how high and bare the place is.
    """
    life = (1 - 0.6 * shore) * (1 - exposure)
    return Soundscape(
        "night" if darkness > 0.5 else "day",
        meadow=life * (1 - darkness),
        surf=shore,
        crickets=life * darkness,
        wind=exposure,
    )
