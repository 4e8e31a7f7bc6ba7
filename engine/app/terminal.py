"""Text from files, on its way to a terminal."""

import sys


def printable(text: str) -> str:
    """Return the text such that it neither steers the terminal nor fails to encode."""
    plain = "".join(letter if letter.isprintable() else " " for letter in text)
    return plain.encode(sys.stdout.encoding, "replace").decode(sys.stdout.encoding)


def refusal(file: object, error: Exception) -> str:
    return printable(f"Cannot read {file}: {error}.")
