"""The words with which a problem's comments call a line right or wrong."""

import re

_LEAD_IN = r"(?:(?:this|that|it)(?: is|['\u2019]s) )?(?:also )?"
_GOES_ON = r"(?!\s+\w+\s+(?:is|was|would|here)\b)"  # As in "Correct play is at A".
_OPENING, _SENTENCE, _CLOSE = r"\A\W*", r"(?:^|[.!?]\s+)", r"\s*(?:[.,:;!(-]|$)"


def _pattern(keywords: str, openers: str, alone: str, elsewhere: str) -> re.Pattern[str]:
    """Return a pattern for four ways of saying it.

    `keywords` count anywhere in capitals, `openers` at the start of the comment, `alone` as a
    clause of their own, and the words from `elsewhere` at the start of a line.
    """
    ways = (
        rf"(?-i:{keywords})",
        rf"{_OPENING}{_LEAD_IN}(?:{openers})\b{_GOES_ON}",
        rf"{_SENTENCE}{_LEAD_IN}(?:{openers}|{alone}){_CLOSE}",
        rf"^[^\w\n]*(?:{elsewhere})",
    )
    return re.compile("|".join(ways), re.IGNORECASE | re.MULTILINE)


# goproblems.com's keywords are often run together with the text.
_RIGHT = _pattern(
    r"(?<![A-Z])RIGHT(?![A-Z])",
    "correct",
    r"right|success|solved|solution|\+",
    "正解|正确|正確|정해|정답",
)
_WRONG = _pattern(
    r"WRONG|NOTTHIS", "wrong|incorrect", "fail|fails|failed|failure", "失败|失敗|不正解|실패|오답"
)
_KEYWORDS = re.compile(r"(?:(?<![A-Z])RIGHT(?![A-Z])|WRONG|NOTTHIS|CHOICE|FORCE(?![A-Z]))[.:!]?")
_LINK = re.compile(r"^ *https?://\S+ *$", re.MULTILINE)


def grade_of(comment: str) -> bool | None:
    """Return True if the comment calls its line right, False if wrong, and otherwise None."""
    return False if _WRONG.search(comment) else True if _RIGHT.search(comment) else None


def spoken(comment: str) -> str:
    """Return the comment as one paragraph, without the keywords and links meant for programs."""
    return " ".join(_KEYWORDS.sub("", _LINK.sub("", comment)).split())
