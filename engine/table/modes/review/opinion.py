"""What the bot says of the position on the board, and what it draws there."""

from collections.abc import Mapping
from typing import Generic, NamedTuple

from engine.core.translation import _, sentences
from engine.match.analysis import Assessment, Effort
from engine.match.game_analysis import GameAnalysis, Turn, judge
from engine.match.markup import Marker, Reason, Tone
from engine.match.tree import Node, P
from engine.table import candidates
from engine.table.candidates import Choice
from engine.table.commentary import Commentary
from engine.table.verdicts import criticism, figure_of, praise


class Opinion(NamedTuple):
    words: str
    markup: tuple[Marker, ...] = ()  # For what the words speak of.
    choices: Mapping[str, Choice] = {}


class Critic(Generic[P]):
    def __init__(self, commentary: Commentary[P], analysis: GameAnalysis[P]) -> None:
        self._commentary, self._analysis = commentary, analysis

    def opinion(self, node: Node[P], *, is_tried: bool) -> Opinion:
        """Return the verdict on a move that was tried, or else what lies ahead in the game."""
        found, position = self._analysis.findings.assessment(node), node.position
        if found is None:
            return Opinion(
                _("This turn is not over yet.") if position.is_mid_turn else _("Thinking…")
            )
        mistake = None if is_tried else self._analysis.mistake_at(node)
        turn = judge(node, self._analysis.findings) if is_tried else None
        if turn and turn.effort >= Effort.LOOK:
            said = self._verdict(turn)
        elif mistake:
            said = self._warning(mistake)
        else:
            said = Reason(self._outlook(position, found))
        if found.effort < Effort.LOOK:
            return Opinion(*said)
        return Opinion(*said, candidates.choices(self._commentary, position, found, mistake))

    def _outlook(self, position: P, found: Assessment) -> str:
        commentary, best = self._commentary, None
        if found.line and found.effort >= Effort.LOOK:
            best = _("Best: {move}.").format(move=commentary.describe(position, found.line[0]))
        return sentences(commentary.standing(found), best)

    def _warning(self, mistake: Turn[P]) -> Reason:
        played = self._commentary.name(mistake.start.position, mistake.move.action)
        text, markup = criticism(
            self._commentary, mistake, self._analysis.stronger_rank(mistake.side)
        )
        return Reason(sentences(_("Next came {move}.").format(move=played), text), markup)

    def _verdict(self, turn: Turn[P]) -> Reason:
        commentary, position, action = self._commentary, turn.start.position, turn.move.action
        tone: Tone = "good" if turn.is_best else "fair" if turn.loss < commentary.slip else "bad"
        place = commentary.place(position, action)
        loss = "0" if turn.is_best else figure_of(commentary, turn)
        badge = (Marker("badge", place, loss, tone=tone),) if place else ()
        if turn.loss < commentary.slip / 2:
            return Reason(praise(commentary, turn), badge)
        text, markup = criticism(commentary, turn)
        came = _("Last came {move}.").format(move=commentary.name(position, action))
        return Reason(sentences(came, text), markup + badge)
