"""The Settings dialog."""

from dataclasses import replace

from engine.core.options import Option, Values
from engine.core.programs import find_program
from engine.core.settings import PREFERENCES
from engine.ui.dialog import Dialog, dismiss
from engine.ui.editor import Editor
from engine.ui.sheet import Button
from engine.ui.stage import Stage
from engine.ui.text_field import TextField


def _with_engines(option: Option, values: Values) -> Option:
    captions = {"": "OmegaGo"}
    if find_program("gnugo"):
        captions["gnugo --mode gtp --positional-superko"] = "GNU Go"
    for command in (values["own_engine"], values["engine"]):
        captions.setdefault(command, "Your own")
    return replace(option, choices=list(captions), captions=captions)


def open_settings(stage: Stage) -> None:
    values = stage.settings[PREFERENCES]
    options = [
        _with_engines(option, values) if option.name == "engine" else option
        for option in PREFERENCES.options
        if option.name not in ("own_engine", "window")
    ]

    def change(changes: Values) -> None:
        stage.settings.change(PREFERENCES, changes)
        stage.speaker.play("stone")

    def keep(command: str) -> None:
        change(dict.fromkeys(("engine", "own_engine"), command.strip()))
        open_settings(stage)

    def ask_for_engine() -> None:
        note = "The command that starts it in GTP mode. Put quotes around a path with spaces."
        field = TextField(values["own_engine"])
        stage.modal = Editor(lambda: stage.size, "Your own Go engine", note, field, keep)

    stage.dialog = Dialog(
        "Settings",
        [dismiss("Done"), Button("Your own Go engine…", ask_for_engine)],
        options=options,
        values=lambda: stage.settings[PREFERENCES],
        change=change,
    )
