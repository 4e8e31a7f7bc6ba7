"""Choosing the next leaf to look at, by PUCT."""

import math

import numpy as np

from engine.core.jit import compiled, jitable
from engine.go.ai.tree import EXCLUDED, NOWHERE, ROOT, VALUE, VALUE_SQUARED, SearchTree, grow
from engine.go.ai.values import Scale, own_value
from engine.go.board import Points

EXPLORATION = 1.0
WIDENING = 0.45  # Added to that each time a node's weight, in units of WIDE, grows e times.
WIDE = 500
USUAL_SPREAD = 0.4  # Of the values below a node. Where they agree more, it explores less.
SPREAD_SAY = 0.85
FIRST_PLAY_REDUCTION = 0.2  # How much worse than its parent an untried move is assumed to be.
ROOT_REDUCTION = 0.1


@jitable
def _exploration(tree: SearchTree, node: int, below: float) -> float:
    weight = tree.weight[node]
    variance = max(tree.means[node, VALUE_SQUARED] - tree.means[node, VALUE] ** 2, 0)
    spread = math.sqrt((2 * USUAL_SPREAD**2 + variance * weight) / (weight + 1))
    doubt = 1 + SPREAD_SAY * (spread / USUAL_SPREAD - 1)
    return (EXPLORATION + WIDENING * math.log1p(below / WIDE)) * doubt * math.sqrt(below + 0.01)


@jitable
def _best_edge(tree: SearchTree, node: int, scale: Scale) -> int:
    """Return the edge to follow, or -1 if there is none."""
    tried = below = 0.0
    for edge in range(tree.width[node]):
        child = tree.children[node, edge]
        if child > NOWHERE:
            tried += tree.priors[node, edge]
            below += tree.weight[child] + tree.waiting[child]
    # Until the likely moves are tried, the node's own look says more of the rest than they do.
    seen = own_value(tree, node, scale)
    untried_value = -(seen + tried * tried * (tree.means[node, VALUE] - seen))
    untried_value -= (ROOT_REDUCTION if node == ROOT else FIRST_PLAY_REDUCTION) * math.sqrt(tried)
    exploration, best, best_score = _exploration(tree, node, below), -1, -np.inf
    for edge in range(tree.width[node]):
        child, value, weight = tree.children[node, edge], untried_value, 0.0
        if child == EXCLUDED:
            continue
        if child != NOWHERE:  # A visit that is waiting counts as a loss, which spreads a batch out.
            weight = tree.weight[child] + tree.waiting[child]
            value = (tree.weight[child] * tree.means[child, VALUE] - tree.waiting[child]) / weight
        score = value + exploration * tree.priors[node, edge] / (1 + weight)
        if score > best_score:
            best, best_score = edge, score
    return best


@compiled
@jitable
def descend(tree: SearchTree, past: Points, scale: Scale) -> int:
    """Return the leaf of a new visit, which waits for `back_up`. No board in `past` is repeated."""
    node = ROOT
    while tree.visits[node]:
        edge = _best_edge(tree, node, scale)
        if edge < 0:
            break
        if tree.children[node, edge] == NOWHERE:
            tree.children[node, edge] = grow(tree, node, tree.moves[node, edge], past)
        if tree.children[node, edge] != EXCLUDED:
            node = tree.children[node, edge]
    step = node
    while step != NOWHERE:
        tree.waiting[step] += 1
        step = tree.parent[step]
    return node
