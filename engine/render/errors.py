"""Why the game cannot draw."""

DRIVER_CURE = (
    "Update your graphics driver; on Debian or Ubuntu, install libgl1 and libgl1-mesa-dri."
)


class NoGraphics(Exception):
    """The message names the cure."""
