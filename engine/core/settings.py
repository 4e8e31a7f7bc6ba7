"""The player's choices, kept in one versioned JSON file."""

import json
import secrets
from collections.abc import Callable, Sequence
from copy import deepcopy
from pathlib import Path
from typing import Any

from engine.core.disk import Disk
from engine.core.files import write_atomically
from engine.core.options import Form, Option, Values, switch, text_option
from engine.core.translation import ENGLISH, N_, NAMES, _, translated

VERSION = 1


def _is_size(value: object) -> bool:
    return isinstance(value, list) and len(value) == 2 and all(type(n) is int for n in value)


SPEEDS = {0.5: N_("Slow"), 1.0: N_("Normal"), 1.5: N_("Brisk"), 2.5: N_("Fast")}
TEXT_SIZES = (100, 115, 130, 150)
SYSTEM = "system"
_LANGUAGES = (SYSTEM, ENGLISH, *translated())
_MODEL_MADE = N_("Translations are model-made. To help: docs/languages.md")
LANGUAGE = Option(
    "language",
    N_("Language"),
    _LANGUAGES,
    SYSTEM,
    lambda code: NAMES.get(code) or _("System"),
    lines=dict.fromkeys(_LANGUAGES, _MODEL_MADE),
)
NAME = text_option("name", N_("Your name"))
PREFERENCES = Form(
    "preferences",
    (
        LANGUAGE,
        Option("volume", N_("Volume"), range(0, 101, 10), 70, "{}%".format),
        Option("music", N_("Music"), range(0, 101, 10), 80, "{}%".format),  # Shares of the volume.
        Option("effects", N_("Sound effects"), range(0, 101, 10), 100, "{}%".format),
        switch("mute", N_("Mute")),
        Option("text_size", N_("Text size"), TEXT_SIZES, 100, "{}%".format),
        switch("reduced_motion", N_("Reduced motion")),
        switch("reduced_flashing", N_("Reduced flashing")),
        Option("speed", N_("Animation speed"), list(SPEEDS), 1.0, SPEEDS),
        switch("top_down", N_("Top-down view")),
        switch("beams", N_("Khet beam preview"), default=True),
        switch("atari", N_("Go atari warning"), default=True),
        switch("coach", N_("Coach for blunders")),
        switch("adapts", N_("Offer an even opponent"), default=True),
        switch("evens", "", default=True),
        NAME,
        text_option("engine", N_("Go engine")),
        text_option("own_engine", ""),
        text_option("network", N_("Go network")),
        Option("window", "", (), [1280, 720], check=_is_size),
    ),
)


class Settings:
    """Reads what is sound in the file, and tells the player what is not.

    Each change is applied to the file as it is then, so that two windows keep each other's.
    """

    def __init__(self, path: Path, forms: Sequence[Form], disk: Disk) -> None:
        self._path, self._forms, self._disk = path, forms, disk
        self._unsaved: list[Callable[[dict[str, Any]], None]] = []
        self._obstacle: OSError | None = None  # Why the file could not be read or set aside.
        saved = self._read()
        if self._obstacle:
            disk.notify(_("{path} cannot be read, so defaults stand in for it.").format(path=path))
        self._values = {form.name: form.defaults() | saved[form.name] for form in forms}
        if self._unsaved:
            self._save()

    def __getitem__(self, form: Form) -> Values:
        return self._values[form.name]

    def override(self, form: Form, changes: Values) -> None:
        """Change values until the program ends."""
        self._values[form.name] = form.changed(self[form], changes)

    def change(self, form: Form, changes: Values) -> None:
        """Change values and remember them."""
        before = self[form]
        self.override(form, changes)
        if news := {name: value for name, value in self[form].items() if value != before[name]}:
            self._unsaved.append(lambda saved: saved[form.name].update(news))
            self._save()

    def amend(self, form: Form, name: str, edit: Callable[[Any], Any]) -> None:
        """Replace a value by `edit` of it, starting from whatever other windows have made it."""

        def apply(saved: dict[str, Any]) -> None:
            saved[form.name][name] = edit(saved[form.name].get(name, form.defaults()[name]))

        self._unsaved.append(apply)
        latest = self._amended()[form.name][name]
        self.override(form, {name: edit(self[form][name]) if self._obstacle else latest})
        self._save()

    def collect(self, form: Form, name: str, item: str) -> None:
        """Add an item to a list that holds each once."""
        if item not in (known := self[form][name]):
            self.amend(form, name, lambda items: sorted({item, *known, *items}))

    def _amended(self) -> dict[str, Any]:
        saved = self._read()
        for apply in self._unsaved:
            apply(saved)
        return saved

    def _read(self) -> dict[str, Any]:
        saved: dict[str, Any] = {}
        self._obstacle, places = None, []
        try:
            saved, is_sound = dict(json.loads(self._path.read_bytes())), True
        except (FileNotFoundError, NotADirectoryError):
            is_sound = True
        except json.JSONDecodeError as error:
            is_sound = False
            places.append(_("line {number}: {cause}").format(number=error.lineno, cause=error.msg))
        except (IsADirectoryError, ValueError, TypeError, RecursionError):
            is_sound = False
        except OSError as error:  # A lock or a failing disk is no damage, and may pass.
            self._obstacle, is_sound = error, True
        for form in self._forms:
            found = saved.get(form.name, {})
            saved[form.name] = form.without_mistakes(found) if isinstance(found, dict) else {}
            is_sound &= saved[form.name] == found
            if isinstance(found, dict):
                places += [name for name in found if name not in saved[form.name]]
        if not is_sound:
            self._set_aside(deepcopy(saved), ", ".join(places))
        return saved

    def _set_aside(self, sound_part: dict[str, Any], places: str) -> None:
        kept = self._path.with_name(f"{self._path.stem}-damaged-{secrets.token_hex(3)}.json")
        try:
            self._path.rename(kept)
        except OSError as error:
            self._obstacle = error
        else:
            message = _("What was damaged in {name} is reset. The old file is {path}.")
            name = f"{self._path.name} ({places})" if places else self._path.name
            self._disk.notify(message.format(name=name, path=kept))
            self._unsaved.insert(0, lambda saved: saved.update(deepcopy(sound_part)))

    def _save(self) -> None:
        failure = _("{path} cannot be saved: {cause}.").replace("{path}", str(self._path))
        self._disk.write(self._write, failure)

    def _write(self) -> None:
        content = json.dumps({"version": VERSION} | self._amended(), indent=2).encode()
        if self._obstacle:  # Writing would replace what the file holds.
            raise self._obstacle
        write_atomically(self._path, content)
        self._unsaved.clear()
