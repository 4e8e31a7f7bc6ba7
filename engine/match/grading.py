"""The words with which a problem's comments call a line right or wrong."""

import re
from typing import Any

from engine.match.tree import Node

RIGHT = "RIGHT"  # As goproblems.com has it.
_LEAD_IN = r"(?:(?:this|that|it)(?: is|['\u2019]s) )?(?:also )?"
_GOES_ON = r"(?!\s+\w+\s+(?:is|was|would|here)\b)"  # As in "Correct play is at A".
_ASKS = r"(?![^.,:;!?\n]{0,20}\?)"
# As in "Correct reply" or "Wrong for White", which speak of one move and not of the whole line.
_OF_A_MOVE = r"(?! +(?!(?:and|but|too|though|solution|variation|line|sequence)\b)(?-i:[a-z]))"
_OPENING, _SENTENCE = r"\A\W*", r"(?:^|(?<=[.!?])\s+)"
_CLOSE = r"(?=\s*(?:[.,:;!(-]|$))"


def _pattern(openers: str, alone: str, elsewhere: str, *, is_solvers: bool) -> re.Pattern[str]:
    """Return a pattern for three ways of saying it in ordinary words.

    `openers` count at the start of the comment, `alone` as a clause of their own, and the words
    from `elsewhere` at the start of a line.
    """
    unless = _GOES_ON + _ASKS + ("" if is_solvers else _OF_A_MOVE)
    ways = (
        rf"{_OPENING}{_LEAD_IN}(?:{openers})\b{unless}",
        rf"{_SENTENCE}{_LEAD_IN}(?:{openers}|{alone}){_CLOSE}",
        rf"^[^\w\n]*(?:{elsewhere})(?![?\uff1f])",
    )
    return re.compile(f"(?:{'|'.join(ways)})[.,:;!]?", re.IGNORECASE | re.MULTILINE)


_RIGHT_WORDS = "correct", r"right|success|solved|solution|\+", "正解|正确|正確|정해|정답"
_WRONG_WORDS = "wrong|incorrect", "fail|fails|failed|failure", "失败|失敗|不正解|실패|오답"
# Each by whether the move is the solver's.
_RIGHT = {own: _pattern(*_RIGHT_WORDS, is_solvers=own) for own in (True, False)}
_WRONG = {own: _pattern(*_WRONG_WORDS, is_solvers=own) for own in (True, False)}

# goproblems.com's keywords are often run together with the text. "TOP RIGHT corner" has none.
_NO_DIRECTION = "".join(
    rf"(?<!\b(?i:{word})[ -])" for word in ("top", "bottom", "upper", "lower", "the", "not")
)
_RIGHT_KEYWORD = re.compile(
    rf"(?<![A-Z]){_NO_DIRECTION}{RIGHT}(?![A-Z?]|[ -](?i:corner|side|edge|hand)\b)[.:!]?"
)
_WRONG_KEYWORD = re.compile(r"(?:WRONG|NOTTHIS)(?!\?)[.:!]?")
_KEYWORDS = re.compile(
    rf"{_RIGHT_KEYWORD.pattern}|{_WRONG_KEYWORD.pattern}|(?:CHOICE|FORCE(?![A-Z]))[.:!]?"
)
_LINK = re.compile(r"^ *https?://\S+ *$", re.MULTILINE)


def grade_of(comment: str, *, is_solvers: bool = True) -> bool | None:
    """Return True if a move's comment calls the solver's line right, False if wrong, or else None.

    A keyword in capitals outranks ordinary words.
    """
    ways = (
        (_WRONG_KEYWORD, False),
        (_RIGHT_KEYWORD, True),
        (_WRONG[is_solvers], False),
        (_RIGHT[is_solvers], True),
    )
    return next((grade for pattern, grade in ways if pattern.search(comment)), None)


def _is_solvers(node: Node[Any]) -> bool:
    return node.turn()[0].before.turn == node.line()[0].position.turn


def says_right(node: Node[Any]) -> bool:
    """Return whether the node's comment calls its line right, for the side that moves first."""
    return bool(node.comment and grade_of(node.comment, is_solvers=_is_solvers(node)))


def with_right_toggled(node: Node[Any]) -> str:
    """Return the node's comment without the words that call it right, or else with `RIGHT`."""
    if not says_right(node):
        return f"{_WRONG_KEYWORD.sub('', node.comment).strip()}\n{RIGHT}".strip()
    comment, is_solvers = _RIGHT_KEYWORD.sub("", node.comment), _is_solvers(node)
    while grade_of(comment, is_solvers=is_solvers):
        comment = _RIGHT_KEYWORD.sub("", _RIGHT[is_solvers].sub("", comment))
    return comment.strip()


def spoken(comment: str) -> str:
    """Return the comment as one paragraph, without the keywords and links meant for programs."""
    return " ".join(_KEYWORDS.sub("", _LINK.sub("", comment)).split())
