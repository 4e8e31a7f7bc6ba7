"""A game's report in words: how each side played in each phase, and every mistake."""

from collections.abc import Callable, Sequence
from statistics import fmean
from typing import Generic, NamedTuple

from engine.core.translation import _, ngettext
from engine.match.analysis import BUILT_IN, network_name
from engine.match.game_analysis import GameAnalysis, Turn
from engine.match.tree import SIDES, P
from engine.table.commentary import Commentary
from engine.table.verdicts import figure_of

UNKNOWN = "\N{EN DASH}"


class Entry(NamedTuple):
    """One mistake."""

    phase: str
    color: str
    move: str
    best: str
    advice: str
    loss: str


class Report(Generic[P]):
    def __init__(self, analysis: GameAnalysis[P], commentary: Commentary[P]) -> None:
        self._analysis, self._commentary = analysis, commentary

    def source(self) -> str:
        """Return a sentence on the network and the effort that made the analysis."""
        found = [each for turn in self._analysis.turns for each in (turn.before, turn.after)]
        if not found:
            return _("No move has been analysed.")
        fewest = min(each.visits for each in found)
        text = ngettext(
            "Network: {network}. At least {count:,} visit to each position.",
            "Network: {network}. At least {count:,} visits to each position.",
            fewest,
        )
        names = sorted({network_name(each.network) for each in found})
        network = ", ".join(_("built-in") if name == BUILT_IN else name for name in names)
        return text.format(network=network, count=fewest)

    def summary(self) -> list[tuple[str, ...]]:
        """Return a table, in which each row has a heading and then a cell for each side."""
        analysis, commentary = self._analysis, self._commentary

        def row(
            heading: str, cell: Callable[[Sequence[Turn[P]]], str], phase: str = ""
        ) -> tuple[str, ...]:
            turns = [t for t in analysis.turns if not phase or commentary.phase(t.start) == phase]
            of_sides = ([turn for turn in turns if turn.side == side] for side in SIDES)
            return heading, *(cell(own) if own else UNKNOWN for own in of_sides)

        return [
            ("", *map(commentary.sides.name, SIDES)),
            *([(_("Estimated rank"), *map(self._rank, SIDES))] if commentary.has_ranks else []),
            row(_("Best move played"), lambda turns: f"{fmean(t.is_best for t in turns):.0%}"),
            row(_("Whole game"), self._tally),
            *(row(_(phase), self._tally, phase) for phase in commentary.phases),
        ]

    def _rank(self, side: int) -> str:
        if strength := self._commentary.sides.strength(side):  # A bot's is known.
            return strength
        if not (span := (self._analysis.ranks or {}).get(side)):
            return UNKNOWN
        low, middle, high = map(self._commentary.spell_rank, span)
        return _("{rank} (from {low} to {high})").format(rank=middle, low=low, high=high)

    def _tally(self, turns: Sequence[Turn[P]]) -> str:
        count = sum(self._analysis.mistake_at(turn.start) is not None for turn in turns)
        mistakes = ngettext("{count} mistake", "{count} mistakes", count).format(count=count)
        mean = fmean(map(self._commentary.counted_loss, turns))
        return f"{mistakes}, {_(self._commentary.loss_per_move).format(loss=mean)}"

    def entry(self, turn: Turn[P]) -> Entry:
        commentary, position, advice = self._commentary, turn.start.position, ""
        if turn.suggestion and (rank := self._analysis.stronger_rank(turn.side)) is not None:
            move, level = commentary.name(position, turn.suggestion), commentary.spell_rank(rank)
            is_best = turn.suggestion == turn.before.line[0]
            text = (
                _("a player of {rank} could see it") if is_best else _("{move} is easier to find")
            )
            advice = text.format(rank=level, move=move)
        return Entry(
            _(commentary.phase(turn.start)),
            commentary.sides.colors[turn.side],
            f"{turn.move.number}.  {commentary.name(position, turn.move.action)}",
            _("best {move}").format(move=commentary.name(position, turn.before.line[0])),
            advice,
            figure_of(commentary, turn, "-"),
        )
