"""Run as a program, it plays a stone through the renderer's GPU path on any driver, and reports."""

import json
import sys
from contextlib import closing
from pathlib import Path

from support.sitter import Sitter

from engine.app.app import App
from engine.app.games import GO
from engine.planet.view import land
from engine.render import gl, window


def play_a_stone(folder):
    """Save the picture after it as stone.png, and return what OpenGL has to say."""
    with closing(App(folder, (640, 480), seed=1)) as app:
        app.start(GO, {"size": 9, "two_players": True})
        app.loop.after_next_frame, sitter = None, Sitter(app)
        sitter.click((320, 300))
        sitter.finish_show()
        app.loop.screenshot(folder / "stone.png")
        return {
            "driver": gl.text(gl.GL_RENDERER).split()[0],
            "framebuffers": sum(bool(gl.glIsFramebuffer(name)) for name in range(1, 20)),
            "error": int(gl.glGetError()),
        }


if __name__ == "__main__":
    window.SOFTWARE_RENDERERS = ()
    land.GPU = land.SOFTWARE  # Or its grass would be thicker.
    print(json.dumps(play_a_stone(Path(sys.argv[1]))))
