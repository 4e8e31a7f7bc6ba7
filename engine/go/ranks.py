"""Kyu and dan ranks. As a number, 1 dan is 1, 1 kyu is 0 and 25 kyu is -24."""

import re

from engine.match.levels import STEPS_PER_LEVEL

RANKS = range(-28, 8)  # Those of the people whose games were learnt from: 29 kyu to 7 dan.
PLAYED_RANKS = range(-24, 5)  # Those at which the bot has been measured against such people.
FIRST_KYU_LEVEL = 8  # A rank is a step, so level 2 is 25 kyu and level 9 is 4 dan.


def parse_rank(text: str) -> int:
    """Return the number of a rank such as "12k" or "2d", or raise ValueError."""
    if not (found := re.fullmatch(r"([1-9]\d?)\s*(k|kyu|d|dan)", text.strip().lower())):
        raise ValueError(f"{text!r} is not a rank such as 12k or 2d")
    return int(found[1]) if found[2][0] == "d" else 1 - int(found[1])


def level_of(rank: float) -> float:
    return FIRST_KYU_LEVEL + rank / STEPS_PER_LEVEL


def rank_of(level: float) -> float:
    return (level - FIRST_KYU_LEVEL) * STEPS_PER_LEVEL


def spell_rank(rank: int) -> str:
    return f"{rank}d" if rank > 0 else f"{1 - rank}k"
