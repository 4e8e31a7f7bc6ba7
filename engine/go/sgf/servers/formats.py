"""Tells a server's format by its content, since pasted text has no file name."""

import json
import re

from engine.go.sgf import charsets, grammar, limits
from engine.go.sgf.servers import gib, ngf, ugf
from engine.go.sgf.servers.converted import Converted

_HEAD_BYTES = 8192
_LINE_END = re.compile(r"\r{0,2}\n|\r")


def convert(content: bytes) -> Converted | None:
    """Return the game in a server's file, or None for any other file. May raise ValueError."""
    encoding: str = json.detect_encoding(content)
    head = _LINE_END.sub("\n", content[:_HEAD_BYTES].decode(encoding, "replace"))
    head = grammar.before_first_game(head.encode()).decode()  # An SGF comment may quote anything.
    reader = next((kind.convert for kind in (gib, ugf, ngf) if kind.SIGNATURE.search(head)), None)
    if not reader:
        return None
    limits.check_lines(content)
    if encoding == "utf-8":  # Or an editor has converted it, whatever it declares.
        declared = ugf.CHARSET.search(content[:_HEAD_BYTES])
        encoding = charsets.name_of(content, declared[1] if declared else b"")
    text, fits = charsets.text_in(content, encoding)
    game = reader([line.strip(" \t\0\x1a") for line in _LINE_END.split(text)])
    if not fits:
        game.warnings.append(charsets.misfit_warning(encoding))
    return game
