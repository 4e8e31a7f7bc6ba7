"""Text in any script. A font for Chinese, Japanese or Korean is loaded when such text is met."""

import re
from functools import cache, lru_cache
from itertools import groupby

import pygame
from pygame import Surface

from engine.core.translation import language
from engine.render.painting import font

_LATIN = re.compile(r"[\0-\u052f\u2010-\u2027]*")  # With Greek, Cyrillic and punctuation.
_KANA, _HANGUL = r"[\u3040-\u30ff]", r"[\uac00-\ud7af]"
_UNDRAWN = re.compile(r"[\0-\t\v-\x1f\x7f\ud800-\udfff]")
_OWN_SCRIPTS = {"zh": "SC", "ja": "JP", "ko": "KR"}
_OPENING = "(（「『【《〈“‘"  # noqa: RUF001
_CLOSING = ",.:;!?)%、。，．：；！？）％」』】》〉”’…—・～ー々ぁぃぅぇぉっゃゅょァィゥェォッャュョ"  # noqa: RUF001
# A line may break after a word, or a Chinese or Japanese letter, with the marks that cling to it.
_PIECE = rf"[{_OPENING}]*(?:[^ \t{_OPENING}\u2e80-\u9fff\uf900-\uffef]+|.)[{_CLOSING}]* *"

Run = tuple[pygame.font.Font, str]


def write(text: str, size: int, color: str, *, bold: bool = False, wrap: int = 0) -> Surface:
    """Return a picture of the text, with lines broken at `wrap` pixels, if that is not 0."""
    text, face = _UNDRAWN.sub(" ", text), font(size, bold=bold)
    if _LATIN.fullmatch(text):
        text = text if face.size(text)[0] else " "  # pygame refuses text of no width.
        return face.render(text, True, color, None, wrap)
    scripts = _scripts(text)
    lines = [
        _runs(line, scripts, size, bold)
        for paragraph in text.split("\n")
        for line in (lines_of(paragraph, size, wrap, bold=bold) if wrap else [paragraph])
    ]
    width = max(map(_width, lines))
    surface = Surface((max(width, 1), face.get_linesize() * len(lines)), pygame.SRCALPHA)
    for number, runs in enumerate(lines):
        left, baseline = 0, number * face.get_linesize() + face.get_ascent()
        for each, words in runs:
            if advance := each.size(words)[0]:
                surface.blit(each.render(words, True, color), (left, baseline - each.get_ascent()))
                left += advance
    return surface


@lru_cache(maxsize=4096)
def width_of(line: str, size: int, *, bold: bool = False) -> int:
    line = _UNDRAWN.sub(" ", line)
    if _LATIN.fullmatch(line):
        return font(size, bold=bold).size(line)[0]
    return _width(_runs(line, _scripts(line), size, bold))


def _width(runs: list[Run]) -> int:
    return sum(face.size(words)[0] for face, words in runs)


def lines_of(paragraph: str, size: int, wrap: int, *, bold: bool = False) -> list[str]:
    """Return the paragraph's lines, each with its closing spaces, so that they join up again."""
    lines, room = [""], wrap
    for piece in re.findall(_PIECE, paragraph):
        for part in piece if wrap < width_of(piece, size, bold=bold) else [piece]:
            if lines[-1] and width_of(part.rstrip(), size, bold=bold) > room:
                lines.append("")
                room = wrap
            lines[-1] += part
            room -= width_of(part, size, bold=bold)
    return lines


_paragraph = lru_cache(maxsize=4096)(lines_of)  # So that a key stroke breaks only its own.


@lru_cache(maxsize=4)
def wrapped(text: str, size: float, width: float, scale: float) -> list[str]:
    """Return lines that join up to `text` again: each keeps its closing spaces or newline."""
    lines: list[str] = []
    for paragraph in text.split("\n"):
        lines += _paragraph(paragraph, round(size * scale), int(width * scale))
        lines[-1] += "\n"
    lines[-1] = lines[-1][:-1]
    return lines


def can_draw(letter: str) -> bool:
    return any(_has(script, letter) for script in _scripts(letter))


def _scripts(text: str) -> tuple[str, ...]:
    """Return the fonts to try. They draw shared letters differently, so their order matters."""
    own = "JP" if re.search(_KANA, text) else "KR" if re.search(_HANGUL, text) else "SC"
    return "", _OWN_SCRIPTS.get(language(), own), "SC", "JP", "KR"


def _runs(line: str, scripts: tuple[str, ...], size: int, bold: bool) -> list[Run]:
    grouped = groupby(line, lambda letter: next((s for s in scripts if _has(s, letter)), ""))
    return [(font(size, bold=bold, script=script), "".join(run)) for script, run in grouped]


@cache
def _has(script: str, letter: str) -> bool:
    """Return whether a font has a letter. pygame does not say, but draws all it lacks alike."""
    face = font(16, script=script)
    if not face.size(letter)[0]:
        return True
    drawn, missing = (face.render(each, True, "white") for each in (letter, "\U0010fffd"))
    return pygame.image.tobytes(drawn, "RGBA") != pygame.image.tobytes(missing, "RGBA")
