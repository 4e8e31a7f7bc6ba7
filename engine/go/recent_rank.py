"""Estimates a player's rank from the moves of their recent games."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from engine.go.rank_range import Evidence, RankRange, rank_range
from engine.match.history import Entry

RECENT_GAMES = 10
ENOUGH_PLAIN_GAMES = 3


class RecentRank(NamedTuple):
    ranks: RankRange
    games: int
    has_blasts: bool


def recent_rank(findings: Sequence[tuple[Entry, Any]]) -> RecentRank | None:
    """Return what the stored evidence says, given with the latest first.

    The people whose moves were learnt had no blasts, so plain games are preferred.
    """
    recent = findings[:RECENT_GAMES]
    plain = [found for found in recent if found[0].terms["powers"] == "none"]
    games: list[Evidence] = []
    estimate, has_blasts = None, False
    for entry, stored in plain if len(plain) >= ENOUGH_PLAIN_GAMES else recent:
        # Another version may have stored its evidence in another shape.
        with suppress(TypeError, ValueError, LookupError, ArithmeticError):
            ranks = rank_range([*games, evidence := Evidence(*stored)])
            games.append(evidence)
            has_blasts |= entry.terms["powers"] != "none"
            estimate = ranks and RecentRank(ranks, len(games), has_blasts)
    return estimate
