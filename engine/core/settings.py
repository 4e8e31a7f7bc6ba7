"""The player's choices, kept in one versioned JSON file."""

import json
import secrets
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from engine.core.files import DiskAlarm, write_atomically
from engine.core.options import Form, Option, Values, switch

VERSION = 1

PREFERENCES = Form(
    "preferences",
    (
        Option("volume", "Volume", range(0, 101, 10), 70, {n: f"{n}%" for n in range(101)}),
        switch("mute", "Mute"),
        Option(
            "speed",
            "Animation speed",
            (0.5, 1.0, 1.5, 2.5),
            1.0,
            {0.5: "Slow", 1.0: "Normal", 1.5: "Brisk", 2.5: "Fast"},
        ),
        switch("reduced_flashing", "Reduced flashing"),
        switch("top_down", "Top-down view"),
        Option("beams", "Khet beam preview", (False, True), default=True),
        Option("atari", "Go atari warning", (False, True), default=True),
        switch("coach", "Coach for blunders"),
        Option("adapts", "Offer an even level", (False, True), default=True),
        Option("engine", "Go engine", (), "", check=lambda command: isinstance(command, str)),
        Option(
            "own_engine", "The last typed", (), "", check=lambda command: isinstance(command, str)
        ),
    ),
)


class Settings:
    """Reads what is sound in the file, and says through `notify` what is not."""

    def __init__(self, path: Path, forms: Sequence[Form], notify: Callable[[str], None]) -> None:
        self._path, self._forms, self._notify = path, forms, notify
        self._alarm = DiskAlarm(notify, f"{path} cannot be saved")
        saved = self._read()
        self._values = {form.name: form.defaults() | saved[form.name] for form in forms}

    def __getitem__(self, form: Form) -> Values:
        return self._values[form.name]

    def override(self, form: Form, changes: Values) -> None:
        """Change values until the program ends."""
        self._values[form.name] = form.changed(self[form], changes)

    def change(self, form: Form, changes: Values) -> None:
        """Change values and remember them, along with what other windows have saved meanwhile."""
        before = self[form]
        self.override(form, changes)
        if news := {name: value for name, value in self[form].items() if value != before[name]}:
            saved = self._read()
            saved[form.name] |= news
            self._write(saved)

    def collect(self, form: Form, name: str, item: str) -> None:
        """Add to a list, to which other windows may have added too."""
        self.change(
            form, {name: sorted({item, *self[form][name], *self._read()[form.name].get(name, [])})}
        )

    def _read(self) -> dict[str, Any]:
        saved: dict[str, Any] = {}
        try:
            saved, is_sound = dict(json.loads(self._path.read_bytes())), True
        except (FileNotFoundError, NotADirectoryError):
            is_sound = True
        except (OSError, ValueError, TypeError, RecursionError):
            is_sound = False
        for form in self._forms:
            found = saved.get(form.name, {})
            saved[form.name] = form.without_mistakes(found) if isinstance(found, dict) else {}
            is_sound &= saved[form.name] == found
        if not is_sound:
            self._set_aside(saved)
        return saved

    def _set_aside(self, sound_part: dict[str, Any]) -> None:
        kept = self._path.with_name(f"{self._path.stem}-damaged-{secrets.token_hex(3)}.json")
        try:
            self._path.rename(kept)
        except OSError:
            self._notify(f"{self._path} cannot be read, so defaults stand in for it.")
        else:
            self._notify(f"What was damaged in {self._path.name} is reset. The old file is {kept}.")
            self._write(sound_part)

    def _write(self, saved: dict[str, Any]) -> None:
        content = json.dumps({"version": VERSION} | saved, indent=2).encode()
        with self._alarm.watching():
            write_atomically(self._path, content)
