"""The arguments and the reports of Leela Zero's and KataGo's analysis commands."""

import time
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import Self

from engine.go.ai.lines import Line
from engine.go.ai.moves import legal_moves
from engine.go.ai.network import Evaluator, Opinion
from engine.go.ai.search import Budget, Search
from engine.go.ai.tree import WIDTH
from engine.go.board import PASS, all_points, point_name
from engine.go.gtp.console import Console
from engine.go.gtp.syntax import Refusal, color_of, integer, number, point_of
from engine.go.position import Position

LONGEST_LINE = 20
SHORTEST_INTERVAL = 0.01
IDLE_SECONDS = 0.02  # Between looks for the next command, once the tree is full.
# KataGo's other switches are taken, so that its clients work, and add nothing to a report.
IGNORED = {
    *("ownershipStdev", "movesOwnership", "movesOwnershipStdev"),
    *("pvVisits", "pvEdgeVisits", "noResultValue"),
}

_search = lru_cache(1)(Search)


@dataclass(frozen=True)
class Request:
    color: int
    is_kata: bool
    seconds: float = 1.0  # Between reports.
    most_moves: int = WIDTH
    avoided: frozenset[int] = frozenset()  # As the first move only.
    switches: dict[str, bool] = field(default_factory=dict)

    @classmethod
    def read(cls, words: Sequence[str], position: Position, *, is_kata: bool) -> Self:
        """Return what `[COLOR] [INTERVAL] [KEY VALUE]...` asks for, or raise Refusal."""
        request, rest = cls(position.turn, is_kata), list(words)
        if rest and rest[0].lower() in ("b", "black", "w", "white"):
            request = replace(request, color=color_of(rest.pop(0)))
        while rest:
            request, rest = request._with_option(rest, position.setup.size)
        return request

    def _with_option(self, words: list[str], size: int) -> tuple[Self, list[str]]:
        """Return the request with the first option in `words`, and the words after it."""
        match words:
            case ["minmoves", count, *rest]:
                integer(count)
                return self, rest
            case ["maxmoves", count, *rest]:
                return replace(self, most_moves=integer(count)), rest
            case ["avoid" | "allow" as kind, color, names, depth, *rest]:
                points = {point_of(name, size) for name in names.split(",") if name}
                if kind == "allow":
                    points = {PASS, *all_points(size).tolist()} - points
                applies = integer(depth) > 0 and color_of(color) == self.color
                return replace(self, avoided=self.avoided | points) if applies else self, rest
            case [name, "true" | "false" as state, *rest] if self.is_kata and (
                name in ("ownership", "rootInfo", *IGNORED)
            ):
                return replace(self, switches=self.switches | {name: state == "true"}), rest
            case ["interval", hundredths, *rest] | [hundredths, *rest]:
                return replace(self, seconds=max(number(hundredths) / 100, SHORTEST_INTERVAL)), rest
        raise Refusal("syntax error")


class Reporter:
    """A reporter watches a search, and writes its lines as often as the request asks."""

    def __init__(self, request: Request, size: int, console: Console) -> None:
        self._request, self._size, self._console = request, size, console
        self._due = time.perf_counter() + request.seconds
        self._unreported: tuple[Search, Opinion] | None = None

    def __call__(self, search: Search, opinion: Opinion) -> None:
        self._unreported = search, opinion
        if time.perf_counter() >= self._due:
            self.flush()

    def flush(self) -> None:
        """Report the search, unless it has read nothing since the last report."""
        if self._unreported:
            search, opinion = self._unreported
            lines = search.lines(WIDTH, LONGEST_LINE)
            if shown := lines[: self._request.most_moves]:
                moves = (self._move(line, order) for order, line in enumerate(shown))
                self._console.write(" ".join([*moves, *self._extras(lines, opinion)]) + "\n")
        self._due, self._unreported = time.perf_counter() + self._request.seconds, None

    def _move(self, line: Line, order: int) -> str:
        names = [point_name(point, self._size) for point in line.points]
        bound = max(line.win_rate - line.margin / 2, 0)
        shares = {"winrate": line.win_rate, "prior": line.prior, "lcb": bound}
        if self._request.is_kata:
            values = {"utility": line.value, "utilityLcb": line.value - line.margin}
            fields = _decimals(shares | values | {"scoreMean": line.lead, "scoreLead": line.lead})
        else:
            fields = " ".join(f"{name} {round(share * 10_000)}" for name, share in shares.items())
        return (
            f"info move {names[0]} visits {line.visits} {fields} order {order} pv {' '.join(names)}"
        )

    def _extras(self, lines: list[Line], opinion: Opinion) -> list[str]:
        extras, best = [], lines[0]
        if self._request.switches.get("rootInfo"):
            values = {"winrate": best.win_rate, "utility": best.value}
            fields = _decimals(values | {"scoreMean": best.lead, "scoreLead": best.lead})
            extras.append(f"rootInfo visits {1 + sum(line.visits for line in lines)} {fields}")
        if self._request.switches.get("ownership"):
            owners = opinion.ownership[all_points(self._size)]
            extras.append(" ".join(["ownership", *(f"{owner:.3f}" for owner in owners)]))
        return extras


def _decimals(fields: dict[str, float]) -> str:
    """Return names and numbers. Sabaki takes a number with no decimal point for Leela Zero's."""
    return " ".join(f"{name} {value:.6f}" for name, value in fields.items())


def analyze(network: Evaluator, position: Position, request: Request, console: Console) -> None:
    """Search every legal move, with reports, and return once the client speaks again."""
    stop, reporter = console.listen(), Reporter(request, position.setup.size, console)
    moves = [move for move in (*legal_moves(position), PASS) if move not in request.avoided]
    if moves and not stop[0]:
        opinion = network.opinion(position)
        _search(network).run(position, moves, opinion, Budget(), stop, watch=reporter)
        reporter.flush()
    while not stop[0]:
        time.sleep(IDLE_SECONDS)
