"""The player's own Khet setups: their file, and the dialogs that add, remove and find them."""

from collections.abc import Callable
from itertools import count
from pathlib import Path
from random import Random

from engine.core.options import Form, Option, Values
from engine.core.settings import Settings
from engine.core.translation import _
from engine.core.worker import Job, Worker
from engine.khet import setups
from engine.khet.position import Position
from engine.khet.record import FORM, SETUP
from engine.ui.dialog import Dialog, alert, dismiss
from engine.ui.editor import Editor
from engine.ui.main_loop import MainLoop
from engine.ui.progress import ProgressDialog
from engine.ui.sheet import Button
from engine.ui.text_field import TextField

LONGEST_NAME = 40


class _SetupsForm(Form):
    def without_mistakes(self, values: Values) -> Values:
        """Drop only the setups that are damaged."""
        found = values.get("khet", [])
        listed = found if isinstance(found, list) else []
        sound = [each for each in listed if setups.is_own_setup(each) and each["name"]]
        return values if sound == found else values | {"khet": sound}


KEPT = _SetupsForm("setups", (Option("khet", "", (), []),))


class OwnSetups:
    """Holds the setups in `path`."""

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
                self._loop.open(alert(_("No setup was found"), text))
            else:
                take(job.answer)

        terms = like.rules.value, setups.has_eye(like), self._random.getrandbits(31)
        job = Job("engine.khet.ai.random_setup:find", terms)
        words = _("Random setup"), _("Looking for a fair one. The first search takes longest.")
        self._loop.open(ProgressDialog(*words, self._worker, job, finish))
