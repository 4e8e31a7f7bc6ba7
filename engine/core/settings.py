"""The player's choices, kept in one versioned JSON file."""

import json
import time
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

from engine.core.files import write_atomically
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
    ),
)


class Settings:
    """Reads what is sound in the file, and says through `notify` what is not."""

    def __init__(self, path: Path, forms: Iterable[Form], notify: Callable[[str], None]) -> None:
        self._path, self._notify = path, notify
        self._saved: dict[str, Any] = {}
        self._values = {form.name: form.defaults() for form in forms}
        try:
            self._saved = dict(json.loads(path.read_bytes()))
            is_sound = all([self._take(form) for form in forms])  # noqa: C419  Read every form.
        except FileNotFoundError:
            return
        except (OSError, ValueError, TypeError, RecursionError):
            is_sound = False
        if not is_sound:
            self._set_aside()

    def _take(self, form: Form) -> bool:
        saved = self._saved.get(form.name, {})
        if not isinstance(saved, dict):
            del self._saved[form.name]
            return False
        unsound = [o.name for o in form.options if not o.allows(saved.get(o.name, o.default))]
        for name in unsound:
            del saved[name]
        self._values[form.name] |= {o.name: saved[o.name] for o in form.options if o.name in saved}
        return not unsound

    def _set_aside(self) -> None:
        kept = self._path.with_name(f"settings-damaged-{time.strftime('%Y%m%d-%H%M%S')}.json")
        try:
            self._path.rename(kept)
        except OSError:
            self._notify(f"{self._path} cannot be read, so some settings are at their defaults.")
        else:
            self._notify(f"Some settings were damaged and are reset. The old file is {kept}.")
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
        news = {name: value for name, value in self[form].items() if value != before[name]}
        if news:
            self._saved[form.name] = self._saved.get(form.name, {}) | news
            self._save()

    def _save(self) -> None:
        try:
            content = json.dumps(self._saved | {"version": VERSION}, indent=2)
            write_atomically(self._path, content.encode())
        except OSError as error:
            self._notify(f"Settings cannot be saved to {self._path}: {error.strerror}.")
