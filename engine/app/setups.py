"""The player's own Khet setups: keeping them, and choosing among all setups in New game."""

from collections.abc import Callable
from dataclasses import replace
from itertools import count
from pathlib import Path
from random import Random

from engine.app.setup_picture import SetupPicture
from engine.core.options import Form, Option, Values
from engine.core.settings import Settings
from engine.core.translation import N_, _
from engine.core.worker import Job, Worker
from engine.khet import setups
from engine.khet.position import SETUP_NAMES, Position
from engine.khet.record import FORM, SETUP
from engine.ui.dialog import Aside, Dialog, dismiss
from engine.ui.editor import Editor
from engine.ui.main_loop import MainLoop
from engine.ui.progress import ProgressDialog
from engine.ui.sheet import Button
from engine.ui.text_field import TextField

LONGEST_NAME = 40
ABOUT = {
    "classic": N_("The usual start, and the one to learn on."),
    "imhotep": N_("Pyramids crowd both wings, and one two-sided mirror stays at home."),
    "dynasty": N_("Each pharaoh stands a row forward, inside a fort."),
    "classic2": N_("Classic, with an Eye of Horus each to split the beam."),
    "imhotep2": N_("Imhotep, with an Eye of Horus each to split the beam."),
    "dynasty2": N_("Dynasty, with an Eye of Horus each to split the beam."),
    "osiris": N_("An Eye of Horus each, and a raider in the enemy's back row."),
    "isis": N_("An Eye of Horus each, and the pharaohs far out on the wings."),
}


class _SetupsForm(Form):
    def without_mistakes(self, values: Values) -> Values:
        """Drop only the setups that are damaged."""
        found = values.get("khet", [])
        listed = found if isinstance(found, list) else []
        sound = [each for each in listed if setups.is_own_setup(each) and each["name"]]
        return values if sound == found else values | {"khet": sound}


KEPT = _SetupsForm("setups", (Option("khet", "", (), []),))


class OwnSetups:
    """Holds the setups in `path`, and the dialogs that add, remove and find them."""

    def __init__(self, path: Path, loop: MainLoop, worker: Worker, random: Random) -> None:
        self._loop, self._worker, self._random = loop, worker, random
        self._file = Settings(path, [KEPT], loop.disk)

    @property
    def kept(self) -> list[Values]:
        return list(self._file[KEPT]["khet"])

    def offer_to_keep(self, position: Position) -> None:
        """Ask for a name, or raise IllegalMove if the position cannot be a setup."""
        unnamed, taken = setups.own_setup("", position), [each["name"] for each in self.kept]
        names = (_("My setup {number}").format(number=number) for number in count(1))
        usual = next(name for name in names if name not in taken)

        def keep(name: str) -> None:
            def edit(kept: list[Values]) -> list[Values]:
                return [*(each for each in kept if each["name"] != name), unnamed | {"name": name}]

            self._file.amend(KEPT, "khet", edit)
            last_used = self._loop.settings[FORM][SETUP.name]
            if not isinstance(last_used, str) and last_used["name"] == name:
                self._loop.settings.change(FORM, {SETUP.name: unnamed | {"name": name}})
            self._loop.toast(_("New game now offers {name}.").format(name=name))

        def check(text: str) -> None:
            name = "".join(filter(str.isprintable, text))[:LONGEST_NAME].strip() or usual
            if name not in taken:
                return keep(name)
            question = _("You already have a setup called {name}.").format(name=name)
            buttons = [dismiss(_("Cancel")), Button(_("Replace"), lambda: keep(name))]
            return self._loop.open(Dialog(_("Replace it?"), buttons, question))

        loop, note = self._loop, _("The name under which New game will offer it.")
        loop.open(Editor(lambda: loop.size, _("Keep as a setup"), note, TextField(usual), check))

    def offer_to_remove(self, setup: Values, then: Callable[[], None]) -> None:
        def remove() -> None:
            self._file.amend(KEPT, "khet", lambda kept: [each for each in kept if each != setup])
            if self._loop.settings[FORM][SETUP.name] == setup:
                self._loop.settings.change(FORM, {SETUP.name: SETUP.default})
            then()

        text = _("{name} will no longer be offered. The games that began from it stay.")
        buttons = [dismiss(_("Cancel")), Button(_("Remove"), remove)]
        self._loop.open(Dialog(_("Remove this setup?"), buttons, text.format(name=setup["name"])))

    def find_random(self, like: Position, take: Callable[[Values], None]) -> None:
        """Have the worker find a fair setup for the same rules, with an Eye if that has one."""

        def finish(job: Job) -> None:
            if job.error:
                text = _("The search failed: {cause}").format(cause=job.error)
                self._loop.open(Dialog(_("No setup was found"), [dismiss(_("OK"))], text))
            else:
                take(job.answer)

        terms = like.rules.value, setups.has_eye(like), self._random.getrandbits(31)
        job = Job("engine.khet.ai.random_setup:find", terms)
        words = _("Random setup"), _("Looking for one that is fair to both sides…")
        self._loop.open(ProgressDialog(*words, self._worker, job, finish))


class SetupChooser:
    """Gives New game its row of setups, and the picture beside it. `values` are the dialog's."""

    def __init__(self, own: OwnSetups, values: Values, change: Callable[[Values], None]) -> None:
        self._own, self._values, self._change = own, values, change
        self._choices: list[setups.Setup] = [*SETUP_NAMES, *own.kept]
        self._choices += [] if values["setup"] in self._choices else [values["setup"]]
        self.row = replace(SETUP, choices=self._choices)

    def _take_random(self, setup: Values) -> None:
        self._choices[:] = [*SETUP_NAMES, *self._own.kept, setup]
        self._change({"setup": setup})

    def _forget(self) -> None:
        self._choices.remove(self._values["setup"])
        self._change({"setup": SETUP.default})

    def aside(self) -> Aside:
        setup, own = self._values["setup"], self._own
        start = setups.start_of(self._values["rules"], setup)
        buttons = [Button(_("Random setup"), lambda: own.find_random(start, self._take_random))]
        if isinstance(setup, str):
            text = _(ABOUT[setup])
        elif setup["name"]:
            text = _("Your own. Set up a position at the table to make more.")
            buttons.append(Button(_("Remove…"), lambda: own.offer_to_remove(setup, self._forget)))
        elif setup["rules"] == start.rules:
            text = _("The same for both sides, and the engine finds it level.")
        else:
            text = _("The same for both sides, but it was found level under other rules.")
        return Aside(SetupPicture(start), text, tuple(buttons))
