"""Putting marks and labels on a position, and calling a problem's ending correct."""

import re
from itertools import count
from string import ascii_uppercase

from engine.match.markup import Marker

Markup = tuple[Marker, ...]
RIGHT = "RIGHT"  # As goproblems.com has it.
_RIGHT = re.compile(rf"\s*\b{RIGHT}\b")


def without(markup: Markup, place: str) -> Markup:
    return tuple(marker for marker in markup if marker.place != place)


def toggled(markup: Markup, marker: Marker) -> Markup:
    """Return the markup with the marker in place of any there. The same shape again removes it."""
    is_there = any((old.place, old.shape) == (marker.place, marker.shape) for old in markup)
    return without(markup, marker.place) + (() if is_there else (marker,))


def next_letter(markup: Markup) -> str:
    used = {marker.text for marker in markup}
    return next((letter for letter in ascii_uppercase if letter not in used), "?")


def next_number(markup: Markup) -> str:
    used = {marker.text for marker in markup}
    return next(number for number in map(str, count(1)) if number not in used)


def says_right(comment: str) -> bool:
    return bool(_RIGHT.search(comment))


def with_right_toggled(comment: str) -> str:
    return (_RIGHT.sub("", comment) if says_right(comment) else f"{comment}\n{RIGHT}").strip()
