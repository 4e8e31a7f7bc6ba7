"""What the page of the player's rating says of a history, in words and charts."""

import math
from collections import Counter
from dataclasses import dataclass

import numpy as np

from engine.app.games import GO, KHET, Game
from engine.app.rating_charts import DRAWN, LOST, WON, Bar, BarChart, Point, RatingChart
from engine.core.translation import N_, NC_, _, dated, ngettext, number
from engine.go.ranks import PLAYED_RANKS
from engine.go.recent_rank import recent_rank
from engine.go.scale import rank_caption
from engine.match.history import Entry, History
from engine.match.losses import mean_losses
from engine.match.rating import on_scale

GAMES_CHARTED = 200
MOST_TICKS = 6
MOST_OPPONENTS = 7
OPPONENTS_HEIGHT = 22 * MOST_OPPONENTS
COLORS = {1: WON, 0.5: DRAWN, 0: LOST, None: "paper"}
PHASES = N_("Opening"), NC_("phase of a game", "Middle"), NC_("phase of a game", "End")
LOSS_TITLES = {GO: N_("Points lost per move"), KHET: N_("Pieces lost per move")}
STUDYING = N_("Looking over your moves…")


@dataclass(frozen=True)
class Figure:
    title: str
    value: str
    note: str


@dataclass(frozen=True)
class Section:
    title: str
    aside: str
    chart: BarChart | None
    when_empty: str


@dataclass(frozen=True)
class Report:
    figures: tuple[Figure, ...]
    chart: RatingChart | None
    sections: tuple[Section, Section]


def report_on(game: Game, history: History, *, is_studying: bool) -> Report | None:
    """Return the page's content, or None if there is nothing to tell yet."""
    if not history.entries:
        return None
    figures = [_rating(history), *([_rank_by_moves(history, is_studying)] if game.rank_job else [])]
    sections = _opponents(history), _losses(game, history, is_studying)
    return Report(tuple(figures), _chart(history), sections)


def _rating(history: History) -> Figure:
    title, scale = _("By your results"), history.scale
    if not (rating := history.rating):
        return Figure(title, _("Not rated yet"), _("It takes a game on even powers, with no help."))
    levels = rating.level, *rating.likely
    level, low, high = (scale.caption(scale.nearest(each)) for each in levels)
    note = _("Likely between {low} and {high}.")
    if history.ratings()[-1][0].points is None:
        title = _("By your own word")
    return Figure(title, level[:1].upper() + level[1:], note.format(low=low, high=high))


def _rank_by_moves(history: History, is_studying: bool) -> Figure:
    title = _("By your moves")
    if not (found := recent_rank(history.findings("evidence"))):
        note = _(STUDYING) if is_studying else _("It takes a longer game, with no hints or undos.")
        return Figure(title, _("Not known yet"), note)
    ends, weakest = (found.ranks.low, found.ranks.high), PLAYED_RANKS[0]
    low, high = (rank_caption(max(rank, weakest)) for rank in ends)
    note = ngettext("From {count} recent game.", "From {count} recent games.", found.games)
    if found.has_blasts:
        note = ngettext(
            "From {count} game. Blasts make it rougher.",
            "From {count} games. Blasts make it rougher.",
            found.games,
        )
    value = _("{high} or below") if found.ranks.low < weakest else _("{low} to {high}")
    return Figure(title, value.format(low=low, high=high), note.format(count=found.games))


def _date(entry: Entry) -> str:
    if not entry.time:
        return _(NC_("date unknown", "Earlier"))
    return dated(_("%d %b %Y"), entry.time)


def _chart(history: History) -> RatingChart | None:
    if not (course := history.ratings()[-GAMES_CHARTED:]):
        return None
    points = [
        Point(
            on_scale(rating.likely[0]), rating.level, on_scale(rating.likely[1]), COLORS[e.points]
        )
        for e, rating in course
    ]
    low, high = min(point.low for point in points), max(point.high for point in points)
    pitch = next(step for step in (0.5, 1, 2) if (high - low) / step <= MOST_TICKS - 1)
    ends = math.floor(low / pitch), math.ceil(high / pitch)
    levels = [on_scale(step * pitch) for step in range(ends[0], ends[1] + 1)]
    ticks = tuple((level, history.scale.caption(level)) for level in levels)
    first, last = _date(course[0][0]), _date(course[-1][0])
    return RatingChart(tuple(points), ticks, (first, "" if last == first else last))


def _opponents(history: History) -> Section:
    """Return the results against each opponent. Neighbours share a bar if there are many."""
    results = [entry for entry in history.entries if entry.points is not None]
    levels, bars = sorted({entry.level for entry in results}, reverse=True), []
    for band in np.array_split(levels, min(len(levels), MOST_OPPONENTS)) if levels else ():
        high, low = (history.scale.caption(float(band[end])) for end in (0, -1))
        caption = low if low == high else _("{low} to {high}").format(low=low, high=high)
        tally = Counter(entry.points for entry in results if band[-1] <= entry.level <= band[0])
        figure = _("won {wins} of {games}").format(wins=tally[1], games=tally.total())
        bars.append(Bar(caption, tuple((tally[n], COLORS[n]) for n in (1, 0.5, 0)), figure))
    count = ngettext("{count} game", "{count} games", len(results)).format(count=len(results))
    chart = BarChart(tuple(bars), min(40, OPPONENTS_HEIGHT / len(bars))) if bars else None
    when_empty = _("Your wins and losses will be counted here.")
    return Section(_("Results by opponent"), count if bars else "", chart, when_empty)


def _losses(game: Game, history: History, is_studying: bool) -> Section:
    games = [losses for _entry, losses in history.findings("losses")]
    means = mean_losses(games)
    worst = max(mean or 0 for mean in means)
    digits = 1 if worst >= 1 else 2
    bars = tuple(
        Bar(
            _(phase),
            ((mean or 0, "accent" if mean == worst else "#a8794a"),),
            _("no moves") if mean is None else number(mean, f".{digits}f"),
        )
        for phase, mean in zip(PHASES, means, strict=True)
    )
    chart = BarChart(bars, 40) if any(mean is not None for mean in means) else None
    count = ngettext("{count} recent game", "{count} recent games", len(games))
    aside = _(STUDYING) if is_studying else count.format(count=len(games))
    when_empty = _("Finish a game with no hints or undos, and see which part of it costs you most.")
    if is_studying:
        when_empty = _(STUDYING)
    return Section(_(LOSS_TITLES[game]), aside if chart else "", chart, when_empty)
