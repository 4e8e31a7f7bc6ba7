"""How a game puts a bot's assessments into words and markup."""

import math
from abc import ABC, abstractmethod
from bisect import bisect
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any, ClassVar, Generic

from engine.core.translation import N_, _, ngettext
from engine.core.worker import Job
from engine.match.analysis import BUILT_IN, AnalysisMethod, Assessment, Effort
from engine.match.findings import Findings, Notation
from engine.match.game_analysis import GameAnalysis, Turn
from engine.match.markup import Marker, Reason, Tone
from engine.match.record import Record, Seat
from engine.match.scale import Scale
from engine.match.tree import Node, P
from engine.table.diagram import Diagram
from engine.table.sides import Sides


class Commentary(ABC, Generic[P]):
    method: ClassVar[AnalysisMethod]
    has_territory: ClassVar[bool] = False
    has_win_rates: ClassVar[bool] = True
    titles: ClassVar[Mapping[int, str]]
    colors: ClassVar[Mapping[int, str]]
    phases: ClassVar = N_("Opening"), N_("Middle game"), N_("Endgame")
    scale = Scale()
    notation: Notation[P]
    slip: ClassVar[float]  # The least loss that is worth a word.
    winning_lead: ClassVar[float] = math.inf  # It stands for a forced win.
    loss_per_move: ClassVar[str]  # Untranslated words for a mean {loss}, with its unit.
    review_help: ClassVar[str] = N_(
        "The graph shows who led, and its blue line the chance of winning. On the board, each "
        "number is what a move loses: green with a white rim is {name}'s choice, and a red square "
        "a mistake that was played. Point at one to see its line. Any move of your own starts a "
        "variation, and gets a verdict."
    )

    def __init__(self, record: Record[P], *, is_impersonal: bool = False) -> None:
        """Speak of this record. If `is_impersonal`, as in an export, use names and not "you"."""
        if is_impersonal:
            record = replace(record, seats={side: Seat(s.name) for side, s in record.seats.items()})
        self.sides = Sides(record, self.titles, self.colors, self.scale)

    def analysis(
        self, settings: Mapping[str, Any] = {}, min_visits: int = Effort.LOOK
    ) -> GameAnalysis[P]:
        """Return what is known of the record's main line, for a worker with those settings."""
        tree = self.sides.record.tree
        findings = Findings(tree, self.notation, self.network(settings), self.network({}))
        line, blunder = [tree.root, *tree.root.main_line()], self.blunder(tree.root.position)
        return GameAnalysis(line, findings, self.slip, blunder, min_visits)

    def network(self, settings: Mapping[str, Any]) -> str:
        """Return the identity of the network that a worker with those settings assesses with."""
        return BUILT_IN

    def spell_rank(self, rank: int) -> str:
        return str(rank)

    @property
    def has_ranks(self) -> bool:
        return bool(self.method.weigh_moves)

    def phase(self, node: Node[P]) -> str:
        return self.phases[bisect(self.method.phase_starts(node.position), node.number)]

    @abstractmethod
    def blunder(self, position: P) -> float:
        """Return the loss at which the coach speaks up. It also sets the scale of the graph."""

    @abstractmethod
    def name(self, position: P, action: Any) -> str:
        """Return the action's notation, or nothing for one that goes without saying."""

    def describe(self, position: P, action: Any) -> str:
        """Return the action in words, for someone who does not know the notation."""
        return self.name(position, action)

    @abstractmethod
    def markup(self, position: P, action: Any, tone: Tone) -> tuple[Marker, ...]: ...

    @abstractmethod
    def place(self, position: P, action: Any) -> str:
        """Return where an action's badge or ghost lies, or nothing if it is not on the board."""

    def pointer(self, position: P, action: Any, tone: Tone) -> tuple[Marker, ...]:
        """Return what leads the eye to that place, in a game whose pieces move."""
        return ()

    def moved_piece(self, position: P, action: Any) -> str:
        """Return the notation of the piece as the action leaves it, in a game whose pieces move."""
        return ""

    def decoys(self, position: P, action: Any, count: int) -> list[Any]:
        """Return up to `count` other moves among which a hint can hide this one."""
        return []

    def counted_loss(self, turn: Turn[P]) -> float:
        """Return what a turn adds to a mean loss."""
        return min(turn.loss, self.method.worst_loss)

    @abstractmethod
    def reason(self, position: P, assessment: Assessment) -> Reason:
        """Return a sentence on why the assessment's first action is good."""

    @abstractmethod
    def consequence(self, turn: Turn[P]) -> Reason | None:
        """Return a sentence on the pieces that a bad turn puts at stake, if it puts any."""

    @abstractmethod
    def clue(self, position: P, action: Any) -> Reason:
        """Return a nudge toward that action, which does not give it away."""

    @abstractmethod
    def loss(self, amount: float) -> str:
        """Return a sentence on what a move has given up."""

    @abstractmethod
    def lead(self, side: int, amount: float) -> str:
        """Return a sentence on how far that side is ahead."""

    def standing(self, assessment: Assessment) -> str:
        if abs(assessment.lead) < self.slip / 2:
            return _("The game looks even.")
        return self.lead(1 if assessment.lead > 0 else 2, abs(assessment.lead))

    def readout(self, lead: float, win_rate: float, visits: int) -> tuple[str, str, str]:
        """Return three short lines on the side that leads: its lead, its chance and a footnote."""
        side, chance = (1, win_rate) if lead >= 0 else (2, 1 - win_rate)
        standing = _("{side} wins") if abs(lead) >= self.winning_lead else _("{side} +{lead:.1f}")
        name = _(self.titles[side])
        return (
            standing.format(side=name, lead=abs(lead)),
            _("{side}: {chance:.0%} to win").format(side=name, chance=chance),
            ngettext("{count:,} visit", "{count:,} visits", visits).format(count=visits),
        )

    @abstractmethod
    def diagram(self, position: P) -> Diagram: ...

    def grade(self, turn: Turn[P], *, is_mistake: bool) -> None:
        """Give the turn's nodes whatever marks the game's file format has for analysis."""

    def danger(self, position: P) -> tuple[str, tuple[Marker, ...]]:
        """Return what the side to move stands to lose at once, for players who want warning."""
        return "", ()

    def numbers(self, node: Node[P]) -> tuple[Marker, ...]:
        """Return move numbers, in a game whose pieces stay where they were put."""
        return ()

    def assessing(
        self,
        line: Sequence[Node[P]],
        depths: Sequence[int],
        effort: int,
        *,
        is_advice: bool = False,
    ) -> Job:
        """Return the job that assesses these places in a line, which runs from the root."""
        actions = [node.action for node in line[1 : max(depths) + 1]]
        start, usual = line[0].position, self.method.advise if is_advice else self.method.assess
        return Job(self.method.variant_assess(start) or usual, (start, actions, depths, effort))
