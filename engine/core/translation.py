"""Every sentence on screen passes through here, whole, on its way to the player.

Call `_` or `ngettext` when the text is shown, and fill in names and numbers afterwards:
`_("{name} passed.").format(name=name)`. Text in a constant is marked with `N_`, and given to `_`
where it is used.
"""

import gettext

import data

_catalogue = gettext.translation("laserpaws", data.FOLDER / "locale", fallback=True)


def install(catalogue: gettext.NullTranslations) -> None:
    global _catalogue
    _catalogue = catalogue


def _(message: str) -> str:
    return message and _catalogue.gettext(message)  # The empty message is the catalogue's header.


def ngettext(one: str, many: str, count: int) -> str:
    return _catalogue.ngettext(one, many, count)


def N_(message: str) -> str:  # noqa: N802  The name that gettext's tools look for.
    """Mark text that is translated later."""
    return message
