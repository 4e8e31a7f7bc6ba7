"""One way through a tree of turns, from its root to a leaf, and a place along it."""

from bisect import bisect
from itertools import pairwise
from typing import Generic

from engine.match.tree import Node, P


def end_of_turn(node: Node[P]) -> Node[P]:
    return node.children[0] if node.children and node.position.is_mid_turn else node


class LineCursor(Generic[P]):
    """A cursor steps back and forth in one variation, at the same cost however long that is."""

    def __init__(self, node: Node[P]) -> None:
        self.nodes: list[Node[P]] = []
        self._depths: dict[Node[P], int] = {}
        self.depth, self._version = self._branch_to(node), 0

    def _branch_to(self, node: Node[P]) -> int:
        self.nodes = [*node.line(), *node.main_line()]
        self._depths = {each: depth for depth, each in enumerate(self.nodes)}
        steps = enumerate(pairwise(self.nodes), 1)
        self._turnoffs = [depth for depth, (fork, taken) in steps if fork.children[0] is not taken]
        return self._depths[node]

    @property
    def node(self) -> Node[P]:
        return self.nodes[self.depth]

    def move_to(self, node: Node[P], version: int = 0) -> None:
        """Go to the node. A new `version` of the tree may have other lines than the last."""
        depth = self._depths.get(node, -1) if version == self._version else -1
        self._version = version
        self.depth = depth if depth >= 0 else self._branch_to(node)

    @property
    def depth_on_main_line(self) -> int:
        """The depth of the node, or in a variation that of the fork where it left the game."""
        return min(self.depth, self._turnoffs[0] - 1) if self._turnoffs else self.depth

    def keep_to_main_line(self) -> None:
        """Forget any variation that lies ahead, so that stepping on follows the main line."""
        if self._turnoffs and self._turnoffs[-1] > self.depth:
            self._branch_to(self.node)

    def turn_at(self, depth: int, direction: int = 1) -> Node[P]:
        """Return the node at that depth, or the next one that way if it is in mid-turn."""
        last = len(self.nodes) - 1
        depth = min(max(depth, 0), last)
        if self.nodes[depth].position.is_mid_turn and 0 <= depth + direction <= last:
            depth += direction
        return self.nodes[depth]

    def stepped(self, turns: int) -> Node[P]:
        node, direction = self.node, 1 if turns > 0 else -1
        for _ in range(abs(turns)):
            node = self.turn_at(self._depths[node] + direction, direction)
        return node

    def beside(self, steps: int) -> Node[P] | None:
        """Return the start of a neighbouring variation, at the last fork."""
        for depth in range(self.depth, 0, -1):
            if len(siblings := self.nodes[depth - 1].children) > 1:
                index = siblings.index(self.nodes[depth]) + steps
                return end_of_turn(siblings[index % len(siblings)])
        return None

    def departure(self) -> Node[P] | None:
        """Return the main line's move at the point where this line leaves it."""
        fork = self.nodes[self._turnoffs[0] - 1] if self._turnoffs else None
        return fork and end_of_turn(fork.children[0])

    def variation_start(self) -> Node[P] | None:
        """Return the first node of the innermost variation that has been entered so far."""
        entered = self._turnoffs[: bisect(self._turnoffs, self.depth)]
        return self.nodes[entered[-1]] if entered else None
