"""Putting marks and labels on a position."""

from itertools import count
from string import ascii_uppercase

from engine.match.markup import Marker

Markup = tuple[Marker, ...]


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
