"""The event loop, scenes, panels and sound. Start with main_loop.py."""

import engine.render  # noqa: F401  It sets up the environment that pygame reads on import.
