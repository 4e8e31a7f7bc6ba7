"""Reads, updates and checks the .po files."""

from collections.abc import Iterator

from babel.messages import Catalog, Message, pofile

import data
from engine.core.po_files import forms, parse, placeholder_fault
from engine.core.translation import FOLDER, NAMES
from engine.render.writing import can_draw
from tools.translations.texts import gather

HEADER = """\
# Laserpaws in {name}. These translations are model-made.
# docs/languages.md says how to improve them."""
MOST_NOTES = 4


def updated(code: str) -> Catalog:
    """Return a language's catalogue with just the texts of today, in order of their place."""
    old = Catalog(code, project="Laserpaws", version="", charset="utf-8")
    old.header_comment = HEADER.format(name=NAMES[code])
    old.msgid_bugs_address = old.last_translator = old.language_team = ""
    if (path := FOLDER / f"{code}.po").exists():
        old = parse(data.read_text(path), is_strict=True)
    new = Catalog(code, header_comment=old.header_comment, fuzzy=False)
    new.mime_headers = old.mime_headers
    for text in gather():
        message = new.add(text.words, locations=[(text.file, 0)], context=text.context)
        message.auto_comments = [*dict.fromkeys([*message.auto_comments, text.note])][:MOST_NOTES]
        message.flags.discard("python-format")  # A per cent sign is no placeholder of ours.
        known = old.get(text.words, text.context)
        if known and known.id == message.id:
            message.string, message.user_comments = known.string, known.user_comments
            message.flags |= known.flags & {"fuzzy"}
    return new


def save(code: str, catalogue: Catalog) -> None:
    FOLDER.mkdir(exist_ok=True)
    with (FOLDER / f"{code}.po").open("wb") as file:
        pofile.write_po(file, catalogue, width=0, include_lineno=False)


def is_missing(message: Message) -> bool:
    return message.fuzzy or not all(forms(message.string))


def fault(message: Message) -> str:
    """Return what is wrong with a translation, or nothing."""
    if is_missing(message):
        return "missing"
    if wrong := placeholder_fault(message):
        return wrong
    texts = forms(message.string)
    if "%b" in texts[0]:
        return "%b gives the month in English, so use %m"
    lacking = sorted(letter for letter in set("".join(texts)) - {"\n"} if not can_draw(letter))
    return f"no glyph for {' '.join(lacking)}" if lacking else ""


def faults(catalogue: Catalog) -> Iterator[str]:
    for message in catalogue:
        if message.id and (found := fault(message)):
            yield f"{found}: {forms(message.id)[0]!r}"
