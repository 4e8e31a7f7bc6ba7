"""The dialog for settings, and those that it opens."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from engine.app.networks import Networks
from engine.core.options import Option, Values, text_option
from engine.core.programs import find_program, program_name
from engine.core.settings import PREFERENCES
from engine.core.translation import N_, _
from engine.input.commands import Anywhere
from engine.match.characters import HOST
from engine.ui.dialog import Dialog, dismiss
from engine.ui.editor import Editor
from engine.ui.key_settings import KeySettings
from engine.ui.main_loop import MainLoop
from engine.ui.sheet import Button
from engine.ui.text_field import TextField

GNU_GO = "gnugo --mode gtp --positional-superko"
NAME_NOTE = N_("It goes in the records of your games.")
ENGINE_NOTE = N_("The command that starts it in GTP mode. Put quotes around a path with spaces.")
TABS = {
    "general": N_("General"),
    "sound": N_("Sound"),
    "play": N_("Games"),
    "access": N_("Accessibility"),
}
TAB_OF = {  # Any other setting is a general one.
    **dict.fromkeys(("text_size", "reduced_motion", "reduced_flashing"), "access"),
    **dict.fromkeys(("volume", "music", "effects", "mute"), "sound"),
    **dict.fromkeys(("beams", "atari", "coach", "adapts", "engine", "network"), "play"),
}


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
    tabs = Option("tab", "", list(TABS), "general", TABS)
    keys = text_option("keys", N_("Keys"), captions={"": N_("Change…")})
    page = {tabs.name: tabs.default, keys.name: ""}

    def on_its_tab(option: Option) -> Option:
        return replace(
            option,
            captions=captions.get(option.name, option.captions),
            applies=lambda values: values[tabs.name] == TAB_OF.get(option.name, tabs.default),
        )

    def change(changes: Values) -> None:
        if tabs.name in changes:
            page.update(changes)
            return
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
        elif option.name == keys.name:
            KeySettings(loop).open()
        else:
            ask_for_name(loop, dialog, option)

    shown = [option for option in PREFERENCES.options if option.label]
    loop.open(
        Dialog(
            Anywhere.SETTINGS.label(),
            [dismiss(_("Done"))],
            options=[tabs, *map(on_its_tab, [*shown, keys])],
            values=lambda: loop.settings[PREFERENCES] | page,
            change=change,
            ask_for_text=ask,
            tabs=tabs,
            _focus=1,  # On the language, for whoever cannot read the rest.
        )
    )
