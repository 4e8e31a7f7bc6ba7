"""The dialog for a game's details: who played, when and where."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from engine.core.options import Option, Values, text_option
from engine.core.translation import N_, _
from engine.match.match import Match
from engine.match.record import RANK_DETAILS
from engine.ui.dialog import Dialog, dismiss
from engine.ui.editor import Editor
from engine.ui.main_loop import MainLoop
from engine.ui.text_field import TextField

OCCASION, RESULT = (N_("Event"), N_("Date")), N_("Result")  # Keys of `Record.about`.
NOTES = {
    "Date": N_("Other programs expect the year, the month and the day: 2026-12-31."),
    RESULT: N_("Such as B+3.5, or W+R for a win by resignation."),
}


def open_details(
    loop: MainLoop, match: Match[Any], titles: Mapping[int, str], *, has_ranks: bool
) -> None:
    """Open the dialog. A bot keeps its name, and a game that was played out its result."""
    record = match.record
    sides = {titles[side]: side for side in record.seats if side not in record.bots}
    is_result_free = has_ranks and record.is_study and not match.tree.last().position.is_over
    details = [
        *(RANK_DETAILS.values() if has_ranks else ()),
        *OCCASION,
        *([RESULT] if is_result_free else []),
    ]

    def values() -> Values:
        names = {title: record.seats[side].name for title, side in sides.items()}
        return names | {key: record.about.get(key, "") for key in details}

    def ask(_dialog: Dialog, option: Option) -> None:
        def keep(text: str) -> None:
            if option.name in sides:
                match.describe({sides[option.name]: text.strip()}, {})
            else:
                match.describe({}, {option.name: text.strip()})

        field, note = TextField(values()[option.name]), NOTES.get(option.name)
        loop.open(Editor(lambda: loop.size, _(option.label), _(note) if note else "", field, keep))

    options = [text_option(key, key, captions=str) for key in (*sides, *details)]
    dialog = Dialog(_("Game details"), [dismiss(_("Done"))], options=options)
    loop.open(replace(dialog, values=values, ask_for_text=ask))
