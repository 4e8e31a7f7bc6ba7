"""The dialog for settings, and those that it opens."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from engine.app.networks import Networks
from engine.core.options import Option, Values
from engine.core.programs import find_program, program_name
from engine.core.settings import PREFERENCES
from engine.core.translation import N_, _
from engine.input.commands import Anywhere
from engine.match.characters import HOST
from engine.ui.dialog import Dialog, dismiss
from engine.ui.editor import Editor
from engine.ui.main_loop import MainLoop
from engine.ui.sheet import Button
from engine.ui.text_field import TextField

GNU_GO = "gnugo --mode gtp --positional-superko"
NAME_NOTE = N_("It goes in the records of your games.")
ENGINE_NOTE = N_("The command that starts it in GTP mode. Put quotes around a path with spaces.")


def _edit(loop: MainLoop, title: str, note: str, text: str, keep: Callable[[str], None]) -> None:
    loop.open(
        Editor(lambda: loop.size, title, _(note), TextField(text), lambda new: keep(new.strip()))
    )


def ask_for_name(loop: MainLoop, dialog: Dialog, option: Option) -> None:
    name = dialog.values()[option.name]
    _edit(loop, _(option.label), NAME_NOTE, name, lambda new: dialog.change({option.name: new}))


def engine_caption(command: str) -> str:
    return "GNU Go" if command == GNU_GO else program_name(command) if command else HOST.name


def _offer_engines(loop: MainLoop) -> None:
    def seat(command: str, **more: str) -> None:
        loop.settings.change(PREFERENCES, {"engine": command, **more})

    def type_own() -> None:
        values = loop.settings[PREFERENCES]
        own = values["own_engine"] or values["engine"]
        _edit(loop, _("Your own engine"), ENGINE_NOTE, own, lambda new: seat(new, own_engine=new))

    known = ["", GNU_GO] if find_program("gnugo") else [""]
    buttons = [Button(engine_caption(command), partial(seat, command)) for command in known]
    buttons += [Button(_("Your own…"), type_own), dismiss(_("Cancel"))]
    loop.open(Dialog(_("Go engine"), buttons, _("Who plays across the Go table."), is_list=True))


def open_settings(loop: MainLoop, networks: Networks, on_language: Callable[[], None]) -> None:
    """Open the settings. A change of language closes them, and `on_language` takes over."""
    captions = {"engine": engine_caption, "network": lambda path: networks.caption}

    def change(changes: Values) -> None:
        loop.settings.change(PREFERENCES, changes)
        if "language" in changes and loop.front:
            loop.front.close()
            on_language()
        loop.speaker.play("stone")

    def ask(dialog: Dialog, option: Option) -> None:
        if option.name == "engine":
            _offer_engines(loop)
        elif option.name == "network":
            networks.offer()
        else:
            ask_for_name(loop, dialog, option)

    shown = [option for option in PREFERENCES.options if option.label]
    loop.open(
        Dialog(
            Anywhere.SETTINGS.label(),
            [dismiss(_("Done"))],
            options=[replace(o, captions=captions.get(o.name, o.captions)) for o in shown],
            values=lambda: loop.settings[PREFERENCES],
            change=change,
            ask_for_text=ask,
        )
    )
