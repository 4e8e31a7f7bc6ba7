"""The dialogs for settings and for a new game."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from engine.app.games import Game
from engine.core.options import Option, Values
from engine.core.programs import find_program
from engine.core.settings import NAME, PREFERENCES
from engine.core.translation import N_, _
from engine.input.commands import Anywhere
from engine.match.characters import HOST
from engine.ui.dialog import Dialog, dismiss
from engine.ui.editor import Editor
from engine.ui.main_loop import MainLoop
from engine.ui.sheet import Button
from engine.ui.text_field import TextField

NOTES = {
    "name": N_("It goes in the records of your games."),
    "own_engine": N_(
        "The command that starts it in GTP mode. Put quotes around a path with spaces."
    ),
}


def _ask_for_text(loop: MainLoop, dialog: Dialog, option: Option) -> None:
    def keep(text: str) -> None:
        dialog.change({option.name: text.strip()})

    field, note = TextField(dialog.values()[option.name]), _(NOTES.get(option.name, NOTES["name"]))
    loop.open(Editor(lambda: loop.size, _(option.label), note, field, keep))


def open_settings(loop: MainLoop) -> None:
    engines = {"": HOST.name}
    if find_program("gnugo"):
        engines["gnugo --mode gtp --positional-superko"] = "GNU Go"

    def options() -> list[Option]:
        values = loop.settings[PREFERENCES]
        own = [
            command
            for command in (values["own_engine"], values["engine"])
            if command not in engines
        ]
        captions = engines | dict.fromkeys(own, N_("Your own"))
        return [
            replace(o, choices=list(captions), captions=captions) if o.name == "engine" else o
            for o in PREFERENCES.options
            if o.label
        ]

    def change(changes: Values) -> None:
        typed = {"engine": changes["own_engine"]} if "own_engine" in changes else {}
        loop.settings.change(PREFERENCES, changes | typed)
        loop.speaker.play("stone")
        dialog.options = options()

    dialog = Dialog(
        Anywhere.SETTINGS.label(),
        [dismiss(_("Done"))],
        options=options(),
        values=lambda: loop.settings[PREFERENCES],
        change=change,
        ask_for_text=partial(_ask_for_text, loop),
    )
    loop.open(dialog)


def offer_game(loop: MainLoop, game: Game, start: Callable[[Values], None]) -> None:
    values, options = dict(loop.settings[game.form]), list(game.form.options)
    friend = next(option for option in options if option.name == "friend")
    options.insert(options.index(friend), replace(NAME, applies=friend.applies))

    def change(changes: Values) -> None:
        if NAME.name in changes:
            loop.settings.change(PREFERENCES, changes)
        else:
            values.update(game.form.changed(values, changes))

    loop.open(
        Dialog(
            _("New game of {game}").format(game=_(game.title)),
            [Button(_("Start"), partial(start, values)), dismiss(_("Cancel"))],
            options=options,
            values=lambda: loop.settings[PREFERENCES] | values,
            change=change,
            ask_for_text=partial(_ask_for_text, loop),
        )
    )
