"""The Settings dialog."""

import shlex
import shutil
from dataclasses import replace
from typing import TYPE_CHECKING

from engine.core.options import Option, Values
from engine.core.settings import PREFERENCES
from engine.ui.dialog import Dialog, dismiss
from engine.ui.editor import Editor
from engine.ui.sheet import Button
from engine.ui.text_field import TextField

if TYPE_CHECKING:
    from engine.ui.stage import Stage


def _with_engines(option: Option, chosen: str) -> Option:
    captions = {"": "OmegaGo"}
    if gnu_go := shutil.which("gnugo") or shutil.which("/usr/games/gnugo"):  # As Debian has it.
        captions[f"{shlex.quote(gnu_go)} --mode gtp --positional-superko"] = "GNU Go"
    captions.setdefault(chosen, "Your own")
    return replace(option, choices=list(captions), captions=captions)


def open_settings(stage: "Stage") -> None:
    engine = stage.settings[PREFERENCES]["engine"]

    def change(changes: Values) -> None:
        stage.settings.change(PREFERENCES, changes)
        stage.speaker.play("stone")

    def keep(command: str) -> None:
        change({"engine": command.strip()})
        open_settings(stage)

    def ask_for_engine() -> None:
        note = "The command that starts it in GTP mode. Put quotes around a path with spaces."
        field = TextField(stage.settings[PREFERENCES]["engine"])
        stage.modal = Editor(lambda: stage.size, "Your own Go engine", note, field, keep)

    stage.dialog = Dialog(
        "Settings",
        [dismiss("Done"), Button("Your own Go engine…", ask_for_engine)],
        options=[
            _with_engines(o, engine) if o.name == "engine" else o for o in PREFERENCES.options
        ],
        values=lambda: stage.settings[PREFERENCES],
        change=change,
    )
