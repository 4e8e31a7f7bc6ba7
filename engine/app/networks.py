"""Choosing the network with which Go is played, counted and reviewed."""

import re
from functools import partial
from math import inf
from pathlib import Path

from engine.core.settings import PREFERENCES
from engine.core.translation import _
from engine.core.worker import Job, Worker
from engine.go.ai.network_files import (
    SUFFIXES,
    BadNetwork,
    NetworkFile,
    installed_by_katrain,
    stem_of,
)
from engine.ui.dialog import Dialog, alert, dismiss
from engine.ui.main_loop import MainLoop
from engine.ui.progress import ProgressDialog
from engine.ui.sheet import Button

MOST_OFFERED = 8


def _name(path: Path) -> str:
    """Return a network's name, without its suffixes or the count of its training data."""
    return re.sub(r"-d\d{6,}$", "", stem_of(path))


class Networks:
    def __init__(self, loop: MainLoop, worker: Worker) -> None:
        self._loop, self._worker = loop, worker
        self._file: NetworkFile | None = None

    @property
    def caption(self) -> str:
        return _name(self._file.source) if self._file else _("Built in")

    def offer(self) -> None:
        known = installed_by_katrain()[:MOST_OFFERED]
        text = _(
            "Any of KataGo's can advise, count, review and play at full strength. "
            "Larger ones are stronger, and slower."
        )
        buttons = [
            Button(_("Built in"), partial(self.choose, None)),
            *(Button(_name(path), partial(self.choose, path)) for path in known),
            Button(_("Another file…"), self._browse),
            dismiss(_("Cancel")),
        ]
        self._loop.open(Dialog(_("Go network"), buttons, text, is_list=True))

    def _browse(self) -> None:
        from engine.ui.file_chooser import FileChooser, places  # Here, to keep it out of the start.

        folder = self._file.source.parent if self._file else places().get("Downloads", Path.home())
        self._loop.open(FileChooser(_("Go network"), folder, SUFFIXES, self.choose))

    def choose(self, path: Path | None) -> None:
        """Use a KataGo network, once it is converted, or with no path the built-in one."""
        if path is None:
            self._use(None)
            return
        try:
            file = NetworkFile.at(path)
        except BadNetwork as error:
            self._refuse(path, str(error))
            return
        if file.converted.exists():
            self._use(file)
            return
        job, finish = Job("engine.go.ai.loading:prepare", (file,), inf), partial(self._finish, file)
        self._loop.open(
            ProgressDialog(_("Preparing the network"), path.name, self._worker, job, finish)
        )

    def _finish(self, file: NetworkFile, job: Job) -> None:
        if cause := job.error or job.answer:
            self._refuse(file.source, cause)
        else:
            self._use(file)

    def _refuse(self, path: Path, cause: str) -> None:
        goes_on = _("{name} stays in use.") if self._file else _("The built-in one stays in use.")
        text = f"{path}: {cause}. {goes_on.format(name=self.caption)}"
        self._loop.open(alert(_("That network does not open"), text))

    def _use(self, file: NetworkFile | None) -> None:
        self._file = self._worker.settings["network_file"] = file
        self._loop.settings.change(PREFERENCES, {"network": str(file.source) if file else ""})
        self._loop.toast(_("Go network: {name}").format(name=self.caption))
