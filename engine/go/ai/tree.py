"""The search tree as arrays: choosing a leaf by PUCT, and passing its value back up.

A node's `total` sums the utilities of the visits below it, for the side that moved into it, and
its `outcomes` sums their results, from -1 to 1, and their leads in points.
"""

import math
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from engine.core.jit import compiled, jitable
from engine.go.ai.features import HISTORY, NO_MOVE, Floats
from engine.go.board import AREA, EMPTY, PASS, Cells, Points, ko_after, opponent, place
from engine.go.position import Position

WIDTH = 32  # Moves kept at each node, best first.
EXPLORATION = 1.5  # 1.7 scored 59% against 0.7.
FIRST_PLAY_REDUCTION = 0.25  # How much worse than its parent an untried move is assumed to be.
NOWHERE, EXCLUDED = 0, -1  # In `children`: not yet tried, and not to be tried. Node 0 is unused.
UNEXPANDED = -1
_ZOBRIST = np.random.default_rng(0).integers(2**62, size=(AREA, 4))


class SearchTree(NamedTuple):
    cells: Cells
    key: Points
    turn: Points
    ko: Points
    recent: Points
    parent: Points
    visits: Points
    total: NDArray[np.float64]
    outcomes: NDArray[np.float64]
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
            recent=integers(HISTORY),
            parent=integers(),
            visits=integers(),
            total=np.zeros(capacity),
            outcomes=np.zeros((capacity, 2)),
            width=integers(),
            moves=integers(WIDTH),
            priors=np.zeros((capacity, WIDTH), np.float32),
            children=integers(WIDTH),
            used=np.ones(1, np.int64),
        )


@jitable
def key_of(cells: Cells) -> int:
    key = 0
    for point in range(AREA):
        key ^= _ZOBRIST[point, cells[point]]
    return key


_compiled_key_of = compiled(key_of)


def keys_of(position: Position) -> Points:
    """Return the keys of the boards that may not be repeated, this one first."""
    return np.array([_compiled_key_of(earlier.cells) for earlier in position.history()])


@jitable
def is_among(key: int, keys: Points) -> bool:
    for other in keys:  # noqa: SIM110  Numba compiles no generators.
        if other == key:
            return True
    return False


def banned_points(position: Position) -> Points:
    """Return the empty points at which ko or superko forbids a move."""
    past = keys_of(position) if position.setup.rules == "chinese" else np.zeros(0, np.int64)
    return _banned(position.cells, position.turn, position.ko, past)


@compiled
@jitable
def _banned(cells: Cells, turn: int, ko: int, past: Points) -> Points:
    is_banned = np.zeros(AREA, np.bool_)
    for point in range(AREA):
        if cells[point] == EMPTY:
            after = cells.copy()
            lost = place(after, point, turn)[1]
            is_banned[point] = point == ko or (not lost and is_among(key_of(after), past))
    return np.flatnonzero(is_banned)


@jitable
def _best_edge(tree: SearchTree, node: int) -> int:
    tried = 0.0
    for edge in range(tree.width[node]):
        if tree.children[node, edge] > NOWHERE:
            tried += tree.priors[node, edge]
    untried_value = -tree.total[node] / tree.visits[node] - FIRST_PLAY_REDUCTION * math.sqrt(tried)
    exploration = EXPLORATION * math.sqrt(tree.visits[node])
    best, best_score = -1, -np.inf
    for edge in range(tree.width[node]):
        child = tree.children[node, edge]
        if child == EXCLUDED:
            continue
        visits = tree.visits[child] if child != NOWHERE else 0
        value = tree.total[child] / visits if visits else untried_value
        score = value + exploration * tree.priors[node, edge] / (1 + visits)
        if score > best_score:
            best, best_score = edge, score
    return best


@jitable
def _repeats(tree: SearchTree, node: int, key: int, past: Points) -> bool:
    while node != NOWHERE:
        if tree.key[node] == key:
            return True
        node = tree.parent[node]
    return is_among(key, past)


@jitable
def _grow(tree: SearchTree, node: int, move: int, past: Points) -> int:
    """Return the new child, or EXCLUDED if the move is suicide or breaks superko."""
    child, captured = int(tree.used[0]), 0
    cells = tree.cells[child]
    for point in range(AREA):
        cells[point] = tree.cells[node, point]
    if move != PASS:
        captured, lost = place(cells, move, tree.turn[node])
        if lost or _repeats(tree, node, key_of(cells), past):
            return EXCLUDED
    tree.key[child], tree.ko[child] = key_of(cells), ko_after(cells, move, captured)
    tree.turn[child], tree.parent[child] = opponent(tree.turn[node]), node
    tree.visits[child], tree.total[child], tree.width[child] = 0, 0.0, UNEXPANDED
    tree.outcomes[child, 0] = tree.outcomes[child, 1] = 0.0
    for age in range(HISTORY):  # As at the root, a pass hides the moves before it.
        known = tree.recent[node, age - 1] if age else move
        tree.recent[child, age] = NO_MOVE if move == PASS else known
    tree.used[0] += 1
    return child


@compiled
@jitable
def descend(tree: SearchTree, root: int, past: Points) -> int:
    """Return a leaf to evaluate. Its path counts a loss until then, which spreads a batch out."""
    node = root
    while tree.width[node] != UNEXPANDED:
        edge = _best_edge(tree, node)
        if edge < 0:
            break
        if tree.children[node, edge] == NOWHERE:
            tree.children[node, edge] = _grow(tree, node, tree.moves[node, edge], past)
        if tree.children[node, edge] != EXCLUDED:
            node = tree.children[node, edge]
    step = node
    while step != NOWHERE:
        tree.visits[step] += 1
        tree.total[step] -= 1
        step = tree.parent[step]
    return node


@compiled
@jitable
def expand(tree: SearchTree, node: int, points: Points, logits: Floats, values: Floats) -> None:
    """Give a leaf its moves, and its ancestors the utility, result and lead of its side to move."""
    if tree.width[node] == UNEXPANDED:
        weights = np.exp(logits - logits.max())
        for index, point in enumerate(points):
            if point != PASS and (tree.cells[node, point] != EMPTY or point == tree.ko[node]):
                weights[index] = 0
        weights /= weights.sum()
        tree.width[node] = 0
        for edge in range(WIDTH):
            best = weights.argmax()
            if weights[best] == 0:
                break
            tree.moves[node, edge], tree.priors[node, edge] = points[best], weights[best]
            tree.children[node, edge], weights[best] = NOWHERE, 0
            tree.width[node] += 1
    sign = -1
    while node != NOWHERE:
        tree.total[node] += sign * values[0] + 1
        tree.outcomes[node, 0] += sign * values[1]
        tree.outcomes[node, 1] += sign * values[2]
        node, sign = tree.parent[node], -sign
