"""Every sentence on screen passes through here, whole, on its way to the player.

Call `_` or `ngettext` when the text is shown, and fill in names and numbers afterwards:
`_("{name} passed.").format(name=name)`. Text in a constant is marked with `N_`, and given to `_`
where it is used. The language is English until `speak` is called, which only the window does.
"""

import gettext
import re
from collections.abc import Iterable
from functools import cache
from io import BytesIO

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
_language = ENGLISH


class _InContext(str):
    context: str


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


@cache
def catalogue(code: str) -> gettext.NullTranslations:
    if code == ENGLISH:
        return gettext.NullTranslations()
    return gettext.GNUTranslations(BytesIO(_compiled((FOLDER / f"{code}.po").read_bytes())))


@baked
def _compiled(source: bytes) -> bytes:
    """Return the content of a .po file as that of a .mo file."""
    from babel.messages import mofile, pofile  # Here, so that only a first start waits for it.

    mofile.write_mo(compiled := BytesIO(), pofile.read_po(BytesIO(source)))
    return compiled.getvalue()


def _(message: str) -> str:
    if isinstance(message, _InContext):
        return catalogue(_language).pgettext(message.context, str(message))
    return message and catalogue(_language).gettext(message)  # The empty one is the header.


def ngettext(one: str, many: str, count: int) -> str:
    return catalogue(_language).ngettext(one, many, count)


def N_(message: str) -> str:  # noqa: N802  The name that gettext's tools look for.
    """Mark text that is translated later."""
    return message


def NC_(context: str, message: str) -> str:  # noqa: N802
    """Mark text as `N_` does, and say which of its meanings `_` is to translate."""
    marked = _InContext(message)
    marked.context = context
    return marked
