"""Every sentence on screen passes through here, whole, on its way to the player.

Call `_` or `ngettext` when the text is shown, and fill in names and numbers afterwards:
`_("{name} passed.").format(name=name)`. Text in a constant is marked with `N_`, and given to `_`
where it is used. The language is English until `speak` is called, which only the window does.
"""

import gettext
import re
import sys
import time
from collections.abc import Callable, Iterable
from functools import lru_cache
from io import BytesIO
from string import Formatter
from typing import Any

import data
from engine.core.baking import baked

FOLDER = data.FOLDER / "locale"
ENGLISH = "en"
NAMES = {
    ENGLISH: "English",
    "de": "Deutsch",
    "es": "Español",
    "fr": "Français",
    "ja": "日本語",
    "ko": "한국어",
    "zh": "简体中文",
}
# What stands for English's point and comma in a number.
_SEPARATORS = {"de": ",.", "es": ",.", "fr": ",\N{NO-BREAK SPACE}"}
_WIDE_STOPS = tuple("。！？")  # noqa: RUF001
_language = ENGLISH


class _InContext(str):
    context: str


class _Numbers(Formatter):
    def format_field(self, value: Any, format_spec: str) -> str:
        is_number = isinstance(value, int | float)
        return number(value, format_spec) if is_number else format(value, format_spec)


class _Translated(str):
    """Text that fills in numbers as its language writes them, and can be translated anew."""

    again: Callable[[], str]

    def format(self, *listed: object, **values: object) -> str:
        def fill(text: str) -> str:
            fresh = {k: anew(v) if isinstance(v, str) else v for k, v in values.items()}
            return (_Numbers().format if _language in _SEPARATORS else str.format)(
                text, *listed, **fresh
            )

        return _remembered(lambda: fill(self.again()))

    def __reduce__(self) -> tuple[type, tuple[str]]:
        return str, (str(self),)  # It goes to and from the worker as plain text.


def _remembered(translate: Callable[[], str]) -> str:
    text = _Translated(translate())
    text.again = translate
    return text


def translated() -> list[str]:
    """Return the codes of the languages that have a catalogue."""
    return [code for code in NAMES if (FOLDER / f"{code}.po").exists()]


def best_of(locales: Iterable[str]) -> str:
    """Return the language of the first locale, such as "de_AT.UTF-8", that we can speak."""
    codes = (re.split(r"[-_.@]", locale)[0] for locale in locales)
    return next((code for code in codes if code in (ENGLISH, *translated())), ENGLISH)


def speak(code: str) -> None:
    global _language
    _language = code


def language() -> str:
    return _language


@lru_cache(maxsize=2)
def catalogue(code: str) -> gettext.NullTranslations:
    if code == ENGLISH:
        return gettext.NullTranslations()
    path = FOLDER / f"{code}.po"
    try:
        return gettext.GNUTranslations(BytesIO(_compiled(data.read_text(path))))
    except (ValueError, LookupError) as error:
        print(f"{path} cannot be read, so English stands in: {error}", file=sys.stderr)
        return gettext.NullTranslations()


@baked
def _compiled(source: str) -> bytes:
    from engine.core import po_files  # Here, so that only a first start waits for Babel.

    return po_files.compiled(source)


def _(message: str) -> str:
    if isinstance(message, _InContext):
        return _remembered(lambda: catalogue(_language).pgettext(message.context, str(message)))
    # The empty message stands for the catalogue's header.
    return message and _remembered(lambda: catalogue(_language).gettext(message))


def ngettext(one: str, many: str, count: int) -> str:
    return _remembered(lambda: catalogue(_language).ngettext(one, many, count))


def anew(text: str) -> str:
    """Return what was translated earlier in the language now spoken, and other text as it is."""
    return text.again() if isinstance(text, _Translated) else text


def number(value: float, spec: str = "g") -> str:
    """Return a number as the language writes it, for one that stands in no sentence."""
    return format(value, spec).translate(str.maketrans(".,", _SEPARATORS.get(_language, ".,")))


def dated(pattern: str, seconds: float) -> str:
    """Return a time by a pattern of strftime's. A day before its month's name has no leading 0."""
    return re.sub(r"^0(?=\d )", "", time.strftime(pattern, time.localtime(seconds)))


def sentences(*parts: str | None) -> str:
    """Return those that are not empty, one after another. No space follows a full-width stop."""

    def join() -> str:
        said = [anew(part) for part in parts if part]
        return "".join(s if s.endswith(_WIDE_STOPS) else f"{s} " for s in said[:-1]) + "".join(
            said[-1:]
        )

    return _remembered(join)


def N_(message: str) -> str:  # noqa: N802  The name that gettext's tools look for.
    """Mark text that is translated later."""
    return message


def NC_(context: str, message: str) -> str:  # noqa: N802
    """Mark text as `N_` does, and say which of its meanings `_` is to translate."""
    marked = _InContext(message)
    marked.context = context
    return marked
