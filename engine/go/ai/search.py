"""Tree search over the network. It looks ahead at plain Go: blasts are chosen when they come."""

import time
from collections.abc import Collection
from dataclasses import dataclass

import numpy as np

from engine.core.jit import compiled
from engine.core.thinker import Stop
from engine.go.ai import network
from engine.go.ai.features import features
from engine.go.ai.tree import NOWHERE, SHUT, UNEXPANDED, Tree, descend, expand, key_of
from engine.go.board import PASS, all_points
from engine.go.position import Position
from engine.go.setup import Setup

CAPACITY = 40_000  # About 60 MB once it is full.
BATCH_PER_THREAD = 4
POINTS_WORTH = 0.45  # Beside a win's 1. It keeps the cat trying when the result is beyond doubt.

_key_of = compiled(key_of)


@dataclass(frozen=True)
class Budget:
    visits: int = CAPACITY
    seconds: float = float("inf")


@dataclass(frozen=True)
class Line:
    """A move and the play expected after it, judged for the side that makes the move."""

    points: tuple[int, ...]
    visits: int
    win_chance: float
    lead: float


class Search:
    """Keeps its tree, so that what was read of the line actually played is not read again."""

    def __init__(self) -> None:
        self._tree, self._root = Tree.empty(CAPACITY), NOWHERE
        self._setup: Setup | None = None
        self.visits = 0  # In the last search, not counting those inherited.

    def best_move(
        self, position: Position, moves: Collection[int], lead: float, budget: Budget, stop: Stop
    ) -> int | None:
        """The most visited of `moves`, if it found any. `lead` is the score expected now."""
        tree, deadline = self._tree, time.perf_counter() + budget.seconds
        root = self._find_root(position)
        past = np.array([_key_of(earlier.cells) for earlier in position.history()])
        if tree.width[root] == UNEXPANDED:
            self._evaluate([descend(tree, root, past)], position, lead)
        edges = tree.children[root, : tree.width[root]]
        edges[~np.isin(tree.moves[root, : len(edges)], list(moves))] = SHUT
        batch, self.visits = BATCH_PER_THREAD * network.threads, 0
        while (edges != SHUT).any() and not stop[0] and time.perf_counter() < deadline:
            if self.visits and (edges != SHUT).sum() == 1:
                break
            if self.visits >= budget.visits or tree.used[0] + batch >= CAPACITY:
                break
            self._evaluate([descend(tree, root, past) for _ in range(batch)], position, lead)
            self.visits += batch
        visits = np.where(edges == SHUT, -1, tree.visits[edges])
        return int(tree.moves[root, visits.argmax()]) if visits.max(initial=-1) >= 0 else None

    def lines(self, count: int, length: int) -> list[Line]:
        """The last search's most visited moves, best first, each up to `length` moves deep."""
        tree, lines = self._tree, []
        for move, node in self._visited(self._root)[:count]:
            points, visits = [move], int(tree.visits[node])
            result, lead = (tree.outlook[node] / visits).tolist()
            while len(points) < length and (replies := self._visited(node)):
                reply, node = replies[0]
                points.append(reply)
            lines.append(Line(tuple(points), visits, (1 + result) / 2, lead))
        return lines

    def _visited(self, node: int) -> list[tuple[int, int]]:
        """Each move tried at `node`, with its child, the most visited first."""
        tree, width = self._tree, max(self._tree.width[node], 0)
        edges = zip(tree.moves[node, :width].tolist(), tree.children[node].tolist(), strict=False)
        tried = [(move, child) for move, child in edges if child > NOWHERE]
        return sorted(tried, key=lambda edge: -tree.visits[edge[1]])

    def _find_root(self, position: Position) -> int:
        tree, key, root = self._tree, _key_of(position.cells), NOWHERE
        if position.setup == self._setup and tree.used[0] < CAPACITY // 2:
            nodes = [self._root]
            for _ in range(2):
                nodes = [child for node in nodes for _, child in self._visited(node)]
            alike = (n for n in nodes if (tree.key[n], tree.turn[n]) == (key, position.turn))
            root = int(next(alike, NOWHERE))
        if root == NOWHERE:
            root, tree.used[0] = 1, 2
            tree.cells[root], tree.key[root], tree.turn[root] = position.cells, key, position.turn
            tree.ko[root], tree.recent[root] = position.ko, network.recent_moves(position)
            tree.visits[root], tree.total[root], tree.width[root] = 0, 0, UNEXPANDED
        self._root, self._setup, tree.parent[root] = root, position.setup, NOWHERE
        return root

    def _evaluate(self, leaves: list[int], position: Position, lead: float) -> None:
        tree, size, komi = self._tree, position.setup.size, network.komi_of(position)
        inputs = [
            features(tree.cells[n], size, int(tree.turn[n]), komi, int(tree.ko[n]), tree.recent[n])
            for n in leaves
        ]
        logits, wins, leads = network.verdicts(inputs)
        expected = np.where(tree.turn[leaves] == position.turn, lead, -lead)
        results = np.tanh(wins / 2)
        utilities = results + POINTS_WORTH * np.tanh((leads - expected) / size)
        points = np.append(all_points(size), PASS)
        values = np.stack([utilities, results, leads], 1).astype(np.float32)
        for leaf, policy, value in zip(leaves, logits, values, strict=True):
            expand(tree, leaf, points, policy, value)
