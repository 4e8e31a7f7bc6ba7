"""Why the game cannot draw."""

DRIVER_CURE = (
    "Update your graphics driver; on Debian or Ubuntu, install libgl1 and libgl1-mesa-dri."
)


class NoGraphics(SystemExit):
    """It ends the program, wherever it is raised, with a message that names the cure."""
