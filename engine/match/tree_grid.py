"""Lays a tree out on a grid: a column for each turn, and a row for each variation."""

from typing import Generic

from engine.match.tree import Node, P

Cell = tuple[int, int]  # A column and a row.


def _end_of_turn(node: Node[P]) -> Node[P]:
    """Return the turn's last node, without making a position where a move follows a move."""
    is_followed = node.children and node.children[0].number == node.number
    return node.children[0] if is_followed and node.position.is_mid_turn else node


class TreeGrid(Generic[P]):
    """The grid has the main line in row 0, and each variation in the highest row that is free."""

    def __init__(self, root: Node[P]) -> None:
        self.nodes: dict[Cell, Node[P]] = {}  # The last of each turn.
        self.cells: dict[Node[P], Cell] = {}
        self.forks: dict[Cell, Cell] = {}  # From a variation's first turn, to the one before it.
        free_rows: dict[int, int] = {}
        unplaced: list[tuple[Node[P], Cell | None]] = [(root, None)]
        while unplaced:  # Later forks come first, so that earlier ones pass beneath them.
            first, fork = unplaced.pop()
            turns = [(first, _end_of_turn(first))]
            while children := turns[-1][1].children:
                turns.append((children[0], _end_of_turn(children[0])))
            start = fork[0] + 1 if fork else 0
            columns = range(max(start - 1, 0), start + len(turns))
            row = max(free_rows.get(column, 0) for column in columns)
            free_rows |= dict.fromkeys(columns, row + 1)
            if fork:
                self.forks[start, row] = fork
            for column, (begins, ends) in enumerate(turns, start):
                self.cells[begins] = self.cells[ends] = cell = column, row
                self.nodes[cell] = ends
                unplaced += [(other, cell) for other in reversed(ends.children[1:])]
                if begins is not ends:  # Another blast after the same move.
                    before = (column - 1, row) if column > start else fork
                    unplaced += [(other, before) for other in reversed(begins.children[1:])]
