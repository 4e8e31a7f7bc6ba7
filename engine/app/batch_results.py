"""What the `review` command prints: each game's moves, and each player's play in all of them."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field
from itertools import chain
from pathlib import Path
from statistics import fmean
from typing import Any

from engine.go.rank_range import Evidence, rank_range
from engine.go.ranks import spell_rank
from engine.match.game_analysis import GameAnalysis
from engine.match.tree import SIDES, is_move
from engine.table.commentary import Commentary
from engine.table.report import Report

LISTED = 3  # Mistakes for each side of a game.


@dataclass
class _Player:
    games: int = 0
    # Under the words for their unit, since one name may have played both games.
    losses: dict[str, list[float]] = field(default_factory=lambda: defaultdict(list))
    evidence: list[Evidence] = field(default_factory=list)

    def summary(self) -> dict[str, Any]:
        span = rank_range(self.evidence)
        mean_loss = round(fmean([*chain(*self.losses.values())] or [0]), 2)
        return {
            "games": self.games,
            "mean_loss": mean_loss,
            "rank": span and spell_rank(span.middle),
        }


def _moves(analysis: GameAnalysis[Any], commentary: Commentary[Any]) -> list[dict[str, Any]]:
    """Return a row for each move. One that cannot be judged, being out of turn, has no best."""
    turns, rows = {turn.move: turn for turn in analysis.turns}, []
    for end in analysis.stops[1:]:
        move, after = end.turn()[0], analysis.findings.assessment(end)
        if is_move(move.action) and after:
            turn = turns.get(move)
            rows.append(
                {
                    "number": move.number,
                    "move": commentary.name(move.before, move.action),
                    "best": turn and commentary.name(move.before, turn.before.line[0]),
                    "loss": round(turn.loss, 2) if turn else 0.0,
                    "lead": round(after.lead, 2),
                }
            )
    return rows


class Results:
    def __init__(self) -> None:
        self._games: list[dict[str, Any]] = []
        self._lines: list[str] = []
        self._players: dict[str, _Player] = defaultdict(_Player)

    def add(
        self,
        path: Path,
        analysis: GameAnalysis[Any],
        commentary: Commentary[Any],
        evidence: Mapping[int, Evidence],
    ) -> None:
        self._games.append({"file": str(path), "moves": _moves(analysis, commentary)})
        seats, report = commentary.sides.record.seats, Report(analysis, commentary)
        names = {side: seats[side].name or commentary.titles[side] for side in SIDES}
        self._lines.append(f"{path}: {names[1]} vs {names[2]}")
        for name in set(names.values()):
            self._players[name].games += 1
        for side, name in names.items():
            player = self._players[name]
            own = (turn for turn in analysis.turns if turn.side == side)
            player.losses[commentary.loss_per_move] += map(commentary.counted_loss, own)
            player.evidence += [evidence[side]] if side in evidence else []
            for entry in map(report.entry, analysis.ranked_mistakes(side)[:LISTED]):
                title = commentary.titles[side]
                self._lines.append(f"  {title:7}{entry.move:12}{entry.loss:>6}  {entry.best}")

    def summary(self) -> dict[str, Any]:
        players = {name: player.summary() for name, player in sorted(self._players.items())}
        return {"games": self._games, "players": players}

    def describe(self) -> list[str]:
        lines = [*self._lines, *([""] if self._lines else [])]
        for name, facts in self.summary()["players"].items():
            games = f"{facts['games']} game{'' if facts['games'] == 1 else 's'}"
            rank = f", about {facts['rank']}" if facts["rank"] else ""
            losses = self._players[name].losses.items()
            means = " and ".join(words.format(loss=fmean(each or [0])) for words, each in losses)
            lines.append(f"{name}: {games}, losing {means}{rank}")
        return lines
