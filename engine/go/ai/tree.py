"""The search tree as arrays. Its root is node 1, and a child comes after its parent.

puct.py chooses where it grows, and values.py what its nodes are worth.
"""

from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from engine.core.jit import compiled, jitable
from engine.go.ai.features import HISTORY, NO_MOVE, Floats
from engine.go.ai.superko import is_among, key_of
from engine.go.board import AREA, EMPTY, PASS, Cells, Points, ko_after, opponent, place

WIDTH = 32  # Moves kept at each node, best first.
ROOT = 1
NOWHERE, EXCLUDED = 0, -1  # In `children`: not yet tried, and not to be tried. Node 0 is unused.
UNEXPANDED = -1
RESULT, LEAD, VALUE, VALUE_SQUARED = range(4)  # A result is from -1 to 1, and a lead in points.
Doubles = NDArray[np.float64]


class SearchTree(NamedTuple):
    """Each array has a row for each node. Values are for the side that moved into it."""

    cells: Cells
    key: Points
    turn: Points
    ko: Points
    passes: Points
    recent: Points
    parent: Points
    visits: Points
    waiting: Points  # Visits whose leaves the network has yet to see.
    look: Doubles  # The RESULT and LEAD of the node alone.
    means: Doubles  # All four, over its own look and its children.
    weight: Doubles  # The visits that count in those means.
    width: Points
    moves: Points
    priors: Floats
    children: Points
    used: Points  # One cell: the number of nodes.

    @classmethod
    def empty(cls, capacity: int) -> Self:
        def integers(*shape: int) -> Points:
            return np.zeros((capacity, *shape), np.int64)

        return cls(
            cells=np.zeros((capacity, AREA), np.int8),
            key=integers(),
            turn=integers(),
            ko=integers(),
            passes=integers(),
            recent=integers(HISTORY),
            parent=integers(),
            visits=integers(),
            waiting=integers(),
            look=np.zeros((capacity, 2)),
            means=np.zeros((capacity, 4)),
            weight=np.zeros(capacity),
            width=integers(),
            moves=integers(WIDTH),
            priors=np.zeros((capacity, WIDTH), np.float32),
            children=integers(WIDTH),
            used=np.ones(1, np.int64),
        )

    def visited(self, node: int) -> list[tuple[int, int]]:
        """Return each move tried at `node`, with its child, the most visited first."""
        width = max(self.width[node], 0)
        edges = zip(self.moves[node, :width].tolist(), self.children[node].tolist(), strict=False)
        tried = [(move, child) for move, child in edges if child > NOWHERE]
        return sorted(tried, key=lambda edge: -self.visits[edge[1]])

    def keep_only(self, node: int) -> None:
        """Make `node` the root, and drop all that is not below it."""
        layers = [np.array([node])]
        while len(layers[-1]):
            below = self.children[layers[-1]]
            layers.append(below[below > NOWHERE])
        kept = np.concatenate(layers)
        rows = slice(ROOT, ROOT + len(kept))
        renamed = np.full(self.used[0] + 1, NOWHERE)
        renamed[kept], renamed[EXCLUDED] = np.arange(rows.start, rows.stop), EXCLUDED
        for array in self[:-1]:
            array[rows] = array[kept]
        self.parent[rows] = renamed[self.parent[rows]]
        self.children[rows] = renamed[self.children[rows]]
        self.used[0] = rows.stop

    def set_root_moves(self, moves: Points, priors: Floats) -> None:
        """Give the root the likeliest of these moves, each with what was already read of it."""
        known, best = dict(self.visited(ROOT)), np.argsort(-priors)[:WIDTH]
        width = self.width[ROOT] = len(best)
        self.moves[ROOT, :width], self.priors[ROOT, :width] = moves[best], priors[best]
        self.children[ROOT] = NOWHERE
        self.children[ROOT, :width] = [known.get(move, NOWHERE) for move in moves[best].tolist()]


@jitable
def add_node(tree: SearchTree, parent: int) -> int:
    """Return a new node that has not been visited. Its position is for the caller to fill in."""
    node = int(tree.used[0])
    tree.used[0] += 1
    tree.parent[node], tree.width[node], tree.weight[node] = parent, UNEXPANDED, 0.0
    tree.visits[node] = tree.waiting[node] = 0
    for edge in range(WIDTH):
        tree.children[node, edge] = NOWHERE
    return node


@jitable
def _repeats(tree: SearchTree, node: int, key: int, past: Points) -> bool:
    while node != NOWHERE:
        if tree.key[node] == key:
            return True
        node = tree.parent[node]
    return is_among(key, past)


@jitable
def grow(tree: SearchTree, node: int, move: int, past: Points) -> int:
    """Return the new child, or EXCLUDED if the move is suicide or breaks superko."""
    cells, captured = tree.cells[tree.used[0]], 0
    for point in range(AREA):
        cells[point] = tree.cells[node, point]
    if move != PASS:
        captured, lost = place(cells, move, tree.turn[node])
        if lost or _repeats(tree, node, key_of(cells), past):
            return EXCLUDED
    child = add_node(tree, node)
    tree.key[child], tree.ko[child] = key_of(cells), ko_after(cells, move, captured)
    tree.turn[child] = opponent(tree.turn[node])
    tree.passes[child] = tree.passes[node] + 1 if move == PASS else 0
    for age in range(HISTORY):  # As at the root, a pass hides the moves before it.
        known = tree.recent[node, age - 1] if age else move
        tree.recent[child, age] = NO_MOVE if move == PASS else known
    return child


@compiled
@jitable
def expand(tree: SearchTree, node: int, points: Points, logits: Floats) -> None:
    """Give a leaf its likeliest moves. `logits` are the policy for `points`."""
    weights = np.exp(logits - logits.max())
    for index, point in enumerate(points):
        if point != PASS and (tree.cells[node, point] != EMPTY or point == tree.ko[node]):
            weights[index] = 0
    total, tree.width[node] = weights.sum(), 0
    for edge in range(WIDTH):
        best = weights.argmax()
        if weights[best] == 0:
            break
        tree.moves[node, edge], tree.priors[node, edge] = points[best], weights[best] / total
        weights[best] = 0
        tree.width[node] += 1
