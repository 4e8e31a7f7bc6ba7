"""Bytes to text. It comes before grammar, as a Shift-JIS character can end in a bracket's byte."""

import codecs
import re
from contextlib import suppress
from itertools import pairwise

from engine.core.translation import _

# Files keep the name of an old character set while using its successor's characters.
SUPERSETS = {
    "ascii": "cp1252",
    "iso8859-1": "cp1252",
    "gb2312": "gb18030",
    "gbk": "gb18030",
    "big5": "cp950",
    "shift_jis": "cp932",
    "euc_kr": "cp949",
}
_LABEL = re.compile(rb"CA(?<![A-Za-z]CA)\s{0,9}\[\s*([\w.-]{1,40})\s*\]")
_GRAMMAR = "(;B[\\]])"
_BEFORE_PROPERTY = re.compile(r"[^\0-\x7f](?=[\s;()]*[A-Z]{1,2}\[|[\s)]*\)\s*\Z)")


def decode(content: bytes) -> tuple[str, list[str]]:
    """Return the text, and the character sets that some of its bytes did not fit."""
    parts = [(part, _declared(label)) for part, label in _parts(content)]
    undeclared = b"".join(part for part, name in parts if not name)
    detected = _detected(undeclared) if undeclared else "utf-8"  # Once, since it is slow.
    texts, misfits = [], []
    for part, declared in parts:
        text, fits = text_in(part, name := declared or detected)
        texts.append(text)
        if not fits:
            misfits.append(name)
    return "".join(texts), misfits


def name_of(content: bytes, label: bytes) -> str:
    """Return the character set of a server's file, which an editor may have made UTF-8."""
    with suppress(UnicodeDecodeError):
        content.decode()
        return "utf-8"
    return _declared(label) or _detected(content)


def text_in(content: bytes, name: str) -> tuple[str, bool]:
    """Return the text in that character set, and whether all of the bytes fit it."""
    codec = SUPERSETS.get(codecs.lookup(name).name, name)
    text = _with_brackets_restored(content.decode(codec, errors="replace"), codec)
    return text, text.count("\ufffd") <= content.decode(codec, errors="ignore").count("\ufffd")


def misfit_warning(name: str) -> str:
    return _("Some text does not fit its character set, {name}.").format(name=name)


def _parts(content: bytes) -> list[tuple[bytes, bytes]]:
    """Split the file into parts, each with its declared character set.

    Games that were joined into one file may each declare a character set of their own.
    """
    if content.startswith(codecs.BOM_UTF8):  # An editor has converted it, whatever it declares.
        return [(content, b"utf-8")]
    found = list(_LABEL.finditer(content))
    starts, labels = [0], [found[0][1] if found else b""]
    for earlier, label in pairwise(found):
        start = content.rfind(b"(", earlier.end(), label.start())
        if label[1] != labels[-1] and start > 0:
            starts.append(start)
            labels.append(label[1])
    spans = pairwise([*starts, len(content)])
    return [(content[start:end], label) for (start, end), label in zip(spans, labels, strict=True)]


def _declared(label: bytes) -> str | None:
    """Return the codec that a CA label names, or None if it is unknown or cannot be right."""
    try:
        name = codecs.lookup(label.decode()).name
        return name if _GRAMMAR.encode(name, "replace") == _GRAMMAR.encode() else None
    except (LookupError, ValueError):
        return None


def _detected(content: bytes) -> str:
    with suppress(UnicodeDecodeError):
        if not re.search(r"[\0\x1b]", content.decode()):  # These would be UTF-16 or ISO 2022.
            return "utf-8"
    import chardet  # Here, since it costs a start 25 ms, and its first use 25 MB.

    first = re.search(rb"[^\n\r -~]", content)  # It looks at only so much, and moves tell nothing.
    start = max(first.start() - 500, 0) if first else 0
    return chardet.detect(content[start:])["encoding"] or "utf-8"


def _with_brackets_restored(text: str, codec: str) -> str:
    """Return the text with any closing bracket that a cut character took.

    Half a character, left where a server cut a name short, must not swallow the next move.
    """
    if codec.lower().startswith("utf"):
        return text
    return _BEFORE_PROPERTY.sub(
        lambda found: "\ufffd]" if found[0].encode(codec, "replace")[1:] == b"]" else found[0], text
    )
