"""Tree search over the network. It reads plain Go, and blasts.py weighs its lines for blasts."""

import time
from collections.abc import Collection
from dataclasses import dataclass

import numpy as np

from engine.core.worker import Stop
from engine.go.ai.features import NO_MOVE, Floats
from engine.go.ai.network import Evaluator, probabilities, symmetries, turned
from engine.go.ai.situation import BOARDS, Situation, situation_of
from engine.go.ai.tree import EXCLUDED, NOWHERE, UNEXPANDED, SearchTree, descend, expand, keys_of
from engine.go.board import PASS, WHITE, Points, all_points
from engine.go.position import Position
from engine.go.setup import Setup

CAPACITY = 40_000  # About 60 MB once it is full.
BATCH_PER_THREAD = 2  # A batch is chosen blind: at equal time on 9x9, 2 scored 56% against 4.
CONTENDING = 0.2  # A move needs this share of the most visited one's visits to be chosen.
STANDARD_ERROR = 0.6  # Of one visit. Choosing by it scored 55% of 300 against choosing by visits.
POINTS_WORTH = 0.45  # Beside a win's 1. It keeps a bot trying when the result is beyond doubt.


@dataclass(frozen=True)
class Budget:
    visits: int = CAPACITY
    seconds: float = float("inf")
    stops_early: bool = False  # Once no other move can catch up with the most visited.


@dataclass(frozen=True)
class Line:
    """A line is a move and the play expected after it, judged for the side that makes the move."""

    points: tuple[int, ...]
    visits: int
    lead: float
    value: float  # 1 is a win and -1 a loss, with a little more for each point beyond expectation.


def _utilities(results: Floats, gains: Floats, position: Position) -> Floats:
    return np.asarray(results + POINTS_WORTH * np.tanh(gains / position.setup.size))


def lower_bound(value: float, visits: int, most_visits: int) -> float:
    """Return a value that a move is fairly sure to have, or -inf if it is too little read."""
    return value - STANDARD_ERROR / visits**0.5 if visits >= CONTENDING * most_visits else -np.inf


class Search:
    """A search keeps its tree, so that what it read of the line played is not read again."""

    def __init__(self, network: Evaluator) -> None:
        self._network = network
        self._tree, self._root = SearchTree.empty(CAPACITY), NOWHERE
        self._setup: Setup | None = None
        self.visits = 0  # In the last search, not counting those inherited.

    def best_move(
        self,
        position: Position,
        moves: Collection[int],
        lead: float,
        budget: Budget,
        stop: Stop,
        policy: Floats | None = None,
    ) -> int | None:
        """Return the best of `moves` by its value's lower bound, or None if the tree has none.

        `lead` is the score expected now, and `policy` an `Opinion`'s, if there is one to hand.
        """
        tree, started, past = self._tree, time.perf_counter(), keys_of(position)
        self._start = situation_of(position)
        root = self._find_root(position, int(past[0]))
        if tree.width[root] == UNEXPANDED:
            self._evaluate([descend(tree, root, past)], position, lead)
        else:
            self._revalue(position, lead)
        width = tree.width[root]
        edges, points = tree.children[root, :width], tree.moves[root, :width]
        edges[~np.isin(points, list(moves))] = EXCLUDED
        if policy is not None:
            tree.priors[root, : len(points)] = probabilities(policy[points])
        batch, self.visits = BATCH_PER_THREAD * self._network.threads, 0
        while (edges != EXCLUDED).any() and not stop[0] and tree.used[0] + batch < CAPACITY:
            left = self._visits_left(budget, time.perf_counter() - started)
            if left <= 0 or (self.visits and self._is_decided(edges, left, budget)):
                break
            self._evaluate([descend(tree, root, past) for _ in range(batch)], position, lead)
            self.visits += batch
        choices = [move for move, _ in self._ranked()] or points[edges != EXCLUDED].tolist()
        return choices[0] if choices else None

    def _visits_left(self, budget: Budget, elapsed: float) -> float:
        rate = max(self.visits, 1) / max(elapsed, 1e-6)
        return min(budget.visits - self.visits, rate * (budget.seconds - elapsed))

    def _is_decided(self, edges: Points, visits_left: float, budget: Budget) -> bool:
        visits = np.sort(self._tree.visits[edges[edges != EXCLUDED]])
        return len(visits) == 1 or (budget.stops_early and visits[-1] - visits[-2] > visits_left)

    def lines(self, count: int, length: int) -> list[Line]:
        """Return the last search's moves, best first, each up to `length` moves deep."""
        tree, lines = self._tree, []
        for move, node in self._ranked()[:count]:
            points, visits = [move], int(tree.visits[node])
            lead, value = float(tree.outcomes[node, 1] / visits), float(tree.total[node] / visits)
            while len(points) < length and (replies := self._visited(node)):
                reply, node = replies[0]
                points.append(reply)
            lines.append(Line(tuple(points), visits, lead, value))
        return lines

    def _ranked(self) -> list[tuple[int, int]]:
        """Return the root's moves and children, the well visited first by their lower bounds."""
        tree, tried = self._tree, self._visited(self._root)

        def bound(edge: tuple[int, int]) -> float:
            visits = tree.visits[edge[1]]
            return lower_bound(tree.total[edge[1]] / visits, visits, tree.visits[tried[0][1]])

        return sorted(tried, key=bound, reverse=True)

    def _visited(self, node: int) -> list[tuple[int, int]]:
        """Return each move tried at `node`, with its child, the most visited first."""
        tree, width = self._tree, max(self._tree.width[node], 0)
        edges = zip(tree.moves[node, :width].tolist(), tree.children[node].tolist(), strict=False)
        tried = [(move, child) for move, child in edges if child > NOWHERE]
        return sorted(tried, key=lambda edge: -tree.visits[edge[1]])

    def _find_root(self, position: Position, key: int) -> int:
        tree, root = self._tree, NOWHERE
        if position.setup == self._setup and tree.used[0] < CAPACITY // 2:
            nodes = [self._root]
            for _ in range(2):
                nodes = [child for node in nodes for _, child in self._visited(node)]
            alike = (n for n in nodes if (tree.key[n], tree.turn[n]) == (key, position.turn))
            root = int(next(alike, NOWHERE))
        if root == NOWHERE:
            root, tree.used[0] = 1, 2
            tree.cells[root], tree.key[root], tree.turn[root] = position.cells, key, position.turn
            tree.ko[root], tree.recent[root] = position.ko, self._start.recent
            tree.visits[root], tree.total[root], tree.width[root] = 0, 0, UNEXPANDED
            tree.outcomes[root] = 0
        self._root, self._setup, tree.parent[root] = root, position.setup, NOWHERE
        return root

    def _revalue(self, position: Position, lead: float) -> None:
        """Measure the inherited visits' points from this move's lead, and not an earlier one's."""
        tree, nodes = self._tree, np.flatnonzero(self._tree.visits[: self._tree.used[0]])
        results, leads = tree.outcomes[nodes].T / tree.visits[nodes]
        expected = np.where(tree.turn[nodes] == position.turn, -lead, lead)
        tree.total[nodes] = tree.visits[nodes] * _utilities(results, leads - expected, position)

    def _situation(self, node: int) -> Situation:
        tree, start, path = self._tree, self._start, [node]
        if node == self._root:
            return start
        while (parent := tree.parent[path[-1]]) != self._root:
            path.append(parent)
        boards = np.concatenate([tree.cells[path[:BOARDS]], start.boards])[:BOARDS]
        kos = np.concatenate([tree.ko[path[:BOARDS]], start.kos])[:BOARDS]
        # Black's stone leaves White to move, and a pass leaves no recent move.
        surplus = start.surplus + sum(
            1 if tree.turn[n] == WHITE else -1 for n in path if tree.recent[n, 0] != NO_MOVE
        )
        banned = kos[:1] if kos[0] else kos[:0]
        return Situation(
            start.setup, boards, kos, tree.recent[node], banned, int(tree.turn[node]), surplus
        )

    def _evaluate(self, leaves: list[int], position: Position, lead: float) -> None:
        tree, size = self._tree, position.setup.size
        inputs = [self._network.inputs(self._situation(leaf)) for leaf in leaves]
        # Each batch is seen from another side, so that the network's errors do not add up.
        order = symmetries(size)[tree.used[0] // len(leaves) % 8]
        seen = [(turned(planes, order), facts) for planes, facts in inputs]
        logits, wins, leads, _owners = self._network.run(seen)
        expected = np.where(tree.turn[leaves] == position.turn, lead, -lead)
        results = np.tanh(wins / 2)
        utilities = _utilities(results, leads - expected, position)
        points = np.append(all_points(size)[order], PASS)
        values = np.stack([utilities, results, leads], 1).astype(np.float32)
        for leaf, policy, value in zip(leaves, logits, values, strict=True):
            expand(tree, leaf, points, policy, value)
