"""What the tools' command lines share."""

import argparse


def parser_for(manual: str | None) -> argparse.ArgumentParser:
    """Return a parser whose help keeps the lines of `manual`, so that an example can be copied."""
    return argparse.ArgumentParser(
        description=manual, formatter_class=argparse.RawDescriptionHelpFormatter
    )


def positive(text: str) -> int:
    if not text.isdecimal() or int(text) == 0:
        raise argparse.ArgumentTypeError(f"{text!r} is not a whole number above zero")
    return int(text)
