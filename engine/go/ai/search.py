"""Tree search over the network. It reads plain Go, and blasts.py weighs its lines for blasts.

This file feeds the tree of tree.py with the network's looks, and lines.py reads the answer off it.
"""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from engine.core.jit import thinking_time
from engine.core.worker import Stop
from engine.go.ai.endgame import counted_at_a_glance
from engine.go.ai.features import NO_MOVE, Floats
from engine.go.ai.komi import unseen_lead
from engine.go.ai.lines import Line, best_lines
from engine.go.ai.network import Evaluator, Opinion, probabilities, symmetries, turned
from engine.go.ai.puct import descend
from engine.go.ai.situation import BOARDS, Situation, situation_of
from engine.go.ai.superko import keys_of
from engine.go.ai.tree import EXCLUDED, NOWHERE, ROOT, UNEXPANDED, SearchTree, add_node, expand
from engine.go.ai.values import Scale, back_up, revalue
from engine.go.board import AREA, BLACK, WHITE, Points, all_points
from engine.go.position import Position
from engine.go.setup import Setup

CAPACITY = 40_000  # About 60 MB once it is full.
BATCH_PER_THREAD = 2  # A batch is chosen blind: at equal time on 9x9, 2 scored 56% against 4.
VISITS_PER_LEAF = 24  # A batch has no more leaves than one for each so many visits in the tree.
Watcher = Callable[["Search", Opinion], None]


@dataclass(frozen=True)
class Budget:
    visits: int = CAPACITY
    seconds: float = math.inf
    stops_early: bool = False  # Once no other move can catch up with the most visited.


class Search:
    """A search keeps its tree, so that what it read of the line played is not read again.

    Asked about the same position twice, it starts afresh unless it `deepens`. A bot's must not,
    or it would grow stronger with each undo.
    """

    def __init__(self, network: Evaluator, *, deepens: bool = False) -> None:
        self._network, self._tree, self._deepens = network, SearchTree.empty(CAPACITY), deepens
        self._setup: Setup | None = None
        self.visits = 0  # In the last search, not counting those inherited.

    def run(
        self,
        position: Position,
        moves: Sequence[int],
        opinion: Opinion,
        budget: Budget,
        stop: Stop,
        random: np.random.Generator | None = None,
        watch: Watcher | None = None,
    ) -> None:
        """Read `moves`, of which there is at least one, and leave the answer to `lines`.

        `random` chooses the symmetries, and `watch` is called after each batch of visits.
        """
        tree, started, self.visits = self._tree, thinking_time(), 0
        self._random = random or np.random.default_rng(0)
        self._start_from(position, moves, opinion)
        while not stop[0] and tree.used[0] + (batch := self._batch()) < CAPACITY:
            left = self._visits_left(budget, thinking_time() - started)
            if left <= 0 or (self.visits and budget.stops_early and self._is_decided(left)):
                break
            self._visit(batch := min(batch, math.ceil(left)))
            self.visits += batch
            if watch:
                watch(self, opinion)

    def lines(self, count: int, length: int) -> list[Line]:
        """Return the last search's moves, best first, each up to `length` moves deep."""
        return best_lines(self._tree, count, length)

    def _batch(self) -> int:
        threads, size = self._network.threads, int(self._tree.visits[ROOT])
        return min(max(size // VISITS_PER_LEAF, threads), BATCH_PER_THREAD * threads)

    def _visits_left(self, budget: Budget, elapsed: float) -> float:
        rate = max(self.visits, 1) / max(elapsed, 1e-6)
        return min(budget.visits - self.visits, rate * (budget.seconds - elapsed))

    def _is_decided(self, visits_left: float) -> bool:
        edges = self._tree.children[ROOT, : self._tree.width[ROOT]]
        visits = sorted(self._tree.visits[edges[edges != EXCLUDED]].tolist())
        return len(visits) < 2 or visits[-1] - visits[-2] > visits_left

    def _start_from(self, position: Position, moves: Sequence[int], opinion: Opinion) -> None:
        tree, size = self._tree, position.setup.size
        self._start, self._past = situation_of(position), keys_of(position)
        black_lead = opinion.lead if position.turn == BLACK else -opinion.lead
        self._scale = Scale(black_lead, size)
        self._points = np.pad(all_points(size)[symmetries(size)], ((0, 0), (0, 1)))  # And PASS.
        if node := self._known_node(position):
            tree.keep_only(node)
        else:
            self._plant(position)
        tree.set_root_moves(np.array(moves), probabilities(opinion.policy[list(moves)]))
        revalue(tree, self._scale)

    def _known_node(self, position: Position) -> int:
        """Return the position's node if it is within two moves of the root, or else NOWHERE."""
        tree, nodes = self._tree, [ROOT] if position.setup == self._setup else []
        wanted = self._past[0], position.turn, position.ko, min(position.passes, 1)
        near = nodes[:] if self._deepens else []
        for _ in range(2):
            near += (nodes := [child for node in nodes for _, child in tree.visited(node)])
        for n in near:
            if (tree.key[n], tree.turn[n], tree.ko[n], tree.passes[n]) == wanted:
                return n
        return NOWHERE

    def _plant(self, position: Position) -> None:
        tree, self._setup = self._tree, position.setup
        tree.used[0] = ROOT
        add_node(tree, NOWHERE)
        tree.cells[ROOT], tree.key[ROOT], tree.ko[ROOT] = position.cells, self._past[0], position.ko
        tree.turn[ROOT], tree.recent[ROOT] = position.turn, self._start.recent
        tree.passes[ROOT] = min(position.passes, 1)  # GTP may ask for a move after two.
        self._visit(1)

    def _visit(self, count: int) -> None:
        tree = self._tree
        leaves = [descend(tree, self._past, self._scale) for _ in range(count)]
        if unseen := [leaf for leaf in dict.fromkeys(leaves) if tree.width[leaf] == UNEXPANDED]:
            self._look_at(unseen)
        for leaf in leaves:
            back_up(tree, leaf, self._scale)

    def _look_at(self, leaves: list[int]) -> None:
        tree, setup = self._tree, self._start.setup
        # Each batch is seen from another side, so that the network's errors do not add up.
        view = int(8 * self._random.random())
        order, points = symmetries(setup.size)[view], self._points[view]
        situations = [self._situation(leaf) for leaf in leaves]
        inputs = map(self._network.inputs, situations)
        answers = self._network.run([(turned(planes, order), facts) for planes, facts in inputs])
        for leaf, seen, logits, win, lead, owners in zip(leaves, situations, *answers, strict=True):
            if tree.passes[leaf] == 2:
                lead, tree.width[leaf] = _final_lead(seen, points[:-1], owners), 0
                result = np.sign(lead)
            else:
                expand(tree, leaf, points, logits)
                lead += (unseen := unseen_lead(setup, seen.turn))
                result = math.tanh(lead / setup.size if unseen else win / 2)
            tree.look[leaf] = -result, -lead

    def _situation(self, node: int) -> Situation:
        tree, start, path = self._tree, self._start, [node]
        if node == ROOT:
            return start
        while (parent := tree.parent[path[-1]]) != ROOT:
            path.append(parent)
        boards = np.concatenate([tree.cells[path[:BOARDS]], start.boards])[:BOARDS]
        kos = np.concatenate([tree.ko[path[:BOARDS]], start.kos])[:BOARDS]
        # Black's stone leaves White to move, and a pass leaves no recent move.
        surplus = start.surplus + sum(
            1 if tree.turn[n] == WHITE else -1 for n in path if tree.recent[n, 0] != NO_MOVE
        )
        return Situation(start.setup, boards, kos, tree.recent[node], int(tree.turn[node]), surplus)


def _final_lead(seen: Situation, points: Points, owners: Floats) -> float:
    """Return the count after two passes, for the side that would be to move."""
    sign, ownership = 1 if seen.turn == BLACK else -1, np.zeros(AREA, np.float32)
    ownership[points] = sign * owners
    return sign * counted_at_a_glance(seen, ownership)
