"""Reads a translator's .po file, and keeps out of the game any text that it could not fill in."""

from io import BytesIO, StringIO
from string import Formatter

from babel.messages import Catalog, Message, mofile, pofile


def parse(source: str, *, is_strict: bool = False) -> Catalog:
    """Return the catalogue. Unless it `is_strict`, a line that makes no sense is passed over."""
    catalogue = pofile.read_po(StringIO(source, newline=None), abort_invalid=is_strict)
    catalogue.charset = "utf-8"
    return catalogue


def compiled(source: str) -> bytes:
    """Return the content of a .mo file, without the translations whose placeholders are wrong."""
    catalogue = parse(source)
    for message in catalogue:
        if message.id and placeholder_fault(message):
            message.flags.add("fuzzy")
    mofile.write_mo(content := BytesIO(), catalogue)
    return content.getvalue()


def forms(text: object) -> tuple[str, ...]:
    """Return the plural forms of a message or of its translation, or else its only form."""
    return tuple(text) if isinstance(text, tuple | list) else (str(text or ""),)


def _placeholders(text: str) -> set[tuple[str | None, ...]]:
    return {field[1:] for field in Formatter().parse(text) if field[1] is not None}


def _without_commas(fields: set[tuple[str | None, ...]]) -> set[tuple[str | None, ...]]:
    return {(name, spec and spec.replace(",", ""), how) for name, spec, how in fields}


def placeholder_fault(message: Message) -> str:
    """Return what is wrong with a translation's placeholders, or nothing.

    A singular may drop one, and any form may drop the comma between thousands.
    """
    try:
        english = list(map(_placeholders, forms(message.id)))
        found = list(map(_placeholders, forms(message.string)))
    except ValueError:
        return "a stray brace"
    allowed = english[0] | english[-1]
    has_all = _without_commas(english[-1]) <= _without_commas(found[-1])
    has_no_other = all(each <= allowed | _without_commas(allowed) for each in found)
    return "" if has_all and has_no_other else "wrong placeholders"
