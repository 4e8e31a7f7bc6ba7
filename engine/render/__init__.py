"""The only code that calls OpenGL. Start with renderer.py."""

import os
import sys

# All of these are read once, when pygame or PyOpenGL is first imported.
os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
os.environ.setdefault("PYOPENGL_ERROR_CHECKING", "0")  # It adds a second call to every one.
os.environ.setdefault("PYOPENGL_USE_ACCELERATE", "0")
os.environ.setdefault("SDL_MOUSE_FOCUS_CLICKTHROUGH", "1")
os.environ.setdefault("SDL_IME_SHOW_UI", "1")  # An input method shows its own candidates.
os.environ.setdefault("SDL_WINDOWS_DPI_SCALING", "1")  # Sizes are in points, as on a Mac.
if sys.platform == "linux":
    os.environ.setdefault("SDL_VIDEO_X11_WMCLASS", "laserpaws")
    os.environ.setdefault("SDL_VIDEO_WAYLAND_WMCLASS", "laserpaws")
    if "WAYLAND_DISPLAY" in os.environ:
        # Left alone, PyOpenGL forces SDL to Wayland with no way back.
        os.environ.setdefault("SDL_VIDEODRIVER", "wayland,x11")
