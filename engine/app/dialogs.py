"""The dialogs for settings and for a new game."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from engine.app.games import Game
from engine.app.networks import Networks
from engine.core.options import Option, Values
from engine.core.programs import find_program, program_name
from engine.core.settings import NAME, PREFERENCES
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


def _ask_for_name(loop: MainLoop, dialog: Dialog, option: Option) -> None:
    name = dialog.values()[option.name]
    _edit(loop, _(option.label), NAME_NOTE, name, lambda new: dialog.change({option.name: new}))


def _opponent(command: str) -> str:
    return "GNU Go" if command == GNU_GO else program_name(command) if command else HOST.name


def _offer_engines(loop: MainLoop) -> None:
    def seat(command: str, **more: str) -> None:
        loop.settings.change(PREFERENCES, {"engine": command, **more})

    def type_own() -> None:
        values = loop.settings[PREFERENCES]
        own = values["own_engine"] or values["engine"]
        _edit(loop, _("Your own engine"), ENGINE_NOTE, own, lambda new: seat(new, own_engine=new))

    known = ["", GNU_GO] if find_program("gnugo") else [""]
    buttons = [Button(_opponent(command), partial(seat, command)) for command in known]
    buttons += [Button(_("Your own…"), type_own), dismiss(_("Cancel"))]
    loop.open(Dialog(_("Go engine"), buttons, _("Who plays across the Go table."), is_list=True))


def open_settings(loop: MainLoop, networks: Networks) -> None:
    captions = {"engine": _opponent, "network": lambda path: networks.caption}

    def change(changes: Values) -> None:
        loop.settings.change(PREFERENCES, changes)
        loop.speaker.play("stone")

    def ask(dialog: Dialog, option: Option) -> None:
        if option.name == "engine":
            _offer_engines(loop)
        elif option.name == "network":
            networks.offer()
        else:
            _ask_for_name(loop, dialog, option)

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


def offer_game(loop: MainLoop, game: Game, start: Callable[[Values], None]) -> None:
    values = loop.settings[game.form] | {NAME.name: loop.settings[PREFERENCES][NAME.name]}
    options = list(game.form.options)
    names = [option.name for option in options]
    if game.engine_job and (command := loop.settings[PREFERENCES]["engine"]):
        captions = {False: _opponent(command), True: N_("A friend")}
        place = names.index("two_players")
        options[place] = replace(options[place], captions=captions)
    place = names.index("friend")
    options.insert(place, replace(NAME, applies=options[place].applies))

    def begin() -> None:
        loop.settings.change(PREFERENCES, {NAME.name: values.pop(NAME.name)})
        start(values)

    loop.open(
        Dialog(
            _("New game of {game}").format(game=_(game.title)),
            [Button(_("Start"), begin), dismiss(_("Cancel"))],
            options=options,
            values=lambda: values,
            change=lambda changes: values.update(game.form.changed(values, changes)),
            ask_for_text=partial(_ask_for_name, loop),
        )
    )
