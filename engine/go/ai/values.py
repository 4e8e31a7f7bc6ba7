"""What a node is worth: the mean of its own look and its children, worked out anew at each visit.

As in KataGo, the visits spent on finding that a move is bad count for less in that mean.
"""

import math
from typing import NamedTuple

from engine.core.jit import compiled, jitable
from engine.go.ai.tree import LEAD, NOWHERE, RESULT, VALUE, VALUE_SQUARED, SearchTree
from engine.go.board import WHITE

POINTS_WORTH = 0.3  # Beside a win's 1. It keeps a bot trying when the result is beyond doubt.
FAIR_SHARE = 2.0  # A move's visits count in full up to this many times its share by the policy.
CLEARLY_WORSE = 0.15  # A move this far below the likelier ones loses most of its visits above that.


class Scale(NamedTuple):
    """What turns a look into a value, for the length of one search."""

    black_lead: float  # As expected at the root. Points count from here.
    size: int


@jitable
def own_value(tree: SearchTree, node: int, scale: Scale) -> float:
    """Return the value of the node's look: its result, and a little for each point gained."""
    expected = scale.black_lead if tree.turn[node] == WHITE else -scale.black_lead
    gain = tree.look[node, LEAD] - expected
    return tree.look[node, RESULT] + POINTS_WORTH * math.tanh(gain / scale.size)


@jitable
def _sum_children(tree: SearchTree, node: int) -> float:
    """Leave the children's weighted sums in the node's means, and return their weight."""
    sums, weight, policy = tree.means[node], 0.0, 0.0
    sums.fill(0)
    for edge in range(tree.width[node]):
        child, prior = tree.children[node, edge], tree.priors[node, edge]
        if child <= NOWHERE or not tree.visits[child]:
            continue
        counted = tree.weight[child]
        if policy:
            shortfall = -sums[VALUE] / weight - tree.means[child, VALUE]
            excess = counted - FAIR_SHARE * weight * prior / policy
            if shortfall > 0 and excess > 0:
                counted -= excess * (1 - math.exp(-shortfall / CLEARLY_WORSE))
        for kind in (RESULT, LEAD, VALUE):
            sums[kind] -= counted * tree.means[child, kind]
        sums[VALUE_SQUARED] += counted * tree.means[child, VALUE_SQUARED]
        weight, policy = weight + counted, policy + prior
    return weight


@jitable
def _update(tree: SearchTree, node: int, scale: Scale) -> None:
    weight, means = _sum_children(tree, node), tree.means[node]
    value = own_value(tree, node, scale)
    looked = tree.look[node, RESULT], tree.look[node, LEAD], value, value * value
    for kind, own in enumerate(looked):
        means[kind] = (means[kind] + own) / (weight + 1)
    # The end of the game has no children, and is the surer for each visit.
    tree.weight[node] = tree.visits[node] if tree.width[node] == 0 else weight + 1


@compiled
@jitable
def back_up(tree: SearchTree, leaf: int, scale: Scale) -> None:
    """Finish a visit to a leaf that has its look, in every node from there to the root."""
    node = leaf
    while node != NOWHERE:
        tree.visits[node] += 1
        tree.waiting[node] -= 1
        _update(tree, node, scale)
        node = tree.parent[node]


@compiled
@jitable
def revalue(tree: SearchTree, scale: Scale) -> None:
    """Value every node by a new scale."""
    for node in range(tree.used[0] - 1, NOWHERE, -1):
        _update(tree, node, scale)
