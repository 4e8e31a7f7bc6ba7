"""A record's variations as whole turns, each known to be right or wrong for the solver."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any, ClassVar, Generic

from engine.match.grading import grade_of
from engine.match.tree import Node, P, Resign, is_move


class Conventions(Generic[P]):
    """A game's conventions say how its records set a problem."""

    roles: ClassVar[Mapping[int, str]]  # For each side, such as "You are Black.", untranslated.
    side_names: ClassVar[Mapping[int, str]]  # In English, as most files' comments are.

    def is_set_up(self, position: P) -> bool:
        """Return whether a problem may begin here, as opposed to a game."""
        return not position.is_usual_start

    def most_problems(self, text: bytes) -> int:
        """Return the most problems that one game of a collection can set, without reading it."""
        return 1

    def fingerprint(self, position: P) -> str:
        """Return text that is the same for equal positions, however they were reached."""
        raise NotImplementedError

    def grade(self, node: Node[P], *, is_solvers: bool) -> bool | None:
        """Return True if the node calls its line right, False if wrong, and otherwise None."""
        return grade_of(node.comment, is_solvers=is_solvers)

    def has_view(self, start: Node[P]) -> bool:
        """Return whether the record names the part of the board to show."""
        return False

    def view(self, start: Node[P], actions: list[Any]) -> tuple[str, str] | None:
        """Return two corners of the part to show, which has these actions, or None for all."""
        return None


@dataclass(eq=False)
class Branch(Generic[P]):
    """A branch is one turn of either side, with any nodes around it that only hold a comment."""

    nodes: list[Node[P]]
    parent: "Branch[P] | None" = None
    children: "list[Branch[P]]" = field(default_factory=list)  # The right ones first.
    depth: int = 0
    grade: bool | None = None  # As the file has it, here.
    is_right: bool = False  # The solver can reach a goal through it.
    is_goal: bool = False

    @property
    def position(self) -> P:
        return self.nodes[-1].position

    @property
    def actions(self) -> tuple[Any, ...]:
        return tuple(node.action for node in self.nodes if _acts(node))

    @property
    def comment(self) -> str:
        return "\n".join(node.comment for node in self.nodes if node.comment)

    @property
    def is_solvers(self) -> bool:
        return self.depth % 2 == 1


def _acts(node: Node[Any]) -> bool:
    return is_move(node.action) or node.before.is_mid_turn


def turns_from(start: Node[P], conventions: Conventions[P]) -> Iterator[list[Node[P]]]:
    """Yield the nodes of each turn that follows. A variation that sets up a diagram has none."""

    def is_remark(node: Node[P]) -> bool:
        if _acts(node) or isinstance(node.action, Resign):  # A file's result grades no line.
            return False
        return conventions.fingerprint(node.position) == conventions.fingerprint(node.before)

    unfinished = [[child] for child in reversed(start.children)]
    while unfinished:
        last = (nodes := unfinished.pop())[-1]
        if _acts(last) and not last.position.is_mid_turn:
            while len(last.children) == 1 and is_remark(last.children[0]):
                nodes.append(last := last.children[0])
            yield nodes
        elif _acts(last) or is_remark(last):
            unfinished += [[*nodes, child] for child in reversed(last.children)]


def answer_tree(start: Node[P], conventions: Conventions[P]) -> list[Branch[P]]:
    """Return the branches of the problem at `start`: its root first, and parents before children.

    If the file does not say what is right, no branch is.
    """
    branches, solver = [Branch([start])], start.position.turn
    for parent in branches:
        for nodes in turns_from(parent.nodes[-1], conventions):
            if nodes[-1].position.turn == parent.position.turn and not nodes[-1].position.is_over:
                continue  # Two moves in a row are a commentator's way to show a threat.
            branch = Branch(nodes, parent, depth=parent.depth + 1)
            grades = {conventions.grade(node, is_solvers=branch.is_solvers) for node in nodes}
            if branch.position.is_over:
                grades.add(branch.position.winner == solver)
            branch.grade = False if False in grades else True if True in grades else None
            parent.children.append(branch)
            branches.append(branch)
    _overrule_opponents_faults(branches)
    _mark_right(branches)
    return branches


def _overrule_opponents_faults(branches: list[Branch[P]]) -> None:
    """Drop "wrong" from each reply that a right ending follows, since it was said of the reply."""
    before_praise: set[Branch[P] | None] = set()
    for branch in reversed(branches):
        if branch in before_praise and branch.grade is False and not branch.is_solvers:
            branch.grade = None
        if branch.grade or (branch in before_praise and branch.grade is None):
            before_praise.add(branch.parent)


def _mark_right(branches: list[Branch[P]]) -> None:
    sound = {branches[0]}  # Those with nothing called wrong on the way to them.
    for branch in branches:
        if branch.parent in sound and branch.grade is not False:
            sound.add(branch)
    for goal in _goals(branches):
        if goal in sound:
            step: Branch[P] | None = goal
            while step and not step.is_right:
                step.is_right, step = True, step.parent
    for branch in branches:
        branch.children.sort(key=lambda child: not child.is_right)
        branch.is_goal = branch.is_right and not any(child.is_right for child in branch.children)


def _goals(branches: list[Branch[P]]) -> Iterator[Branch[P]]:
    """Yield the branches that the file calls right, in so many words or by what it leaves out."""
    praised = [branch for branch in branches if branch.grade]
    yield from praised
    if praised:
        # Books label a whole variation at its first move, and it is then to be played to its end.
        explained = {_first_move(branch) for branch in praised if branch.depth > 1}
        labelled = {branch for branch in praised if branch.depth == 1} - explained
        yield from (end for end in _ends(branches) if _first_move(end) in labelled)
        return
    has_choice = any(len(branch.children) > 1 for branch in branches if not branch.is_solvers)
    if not has_choice or any(branch.grade is False for branch in branches):
        yield from _ends(branches)


def _ends(branches: list[Branch[P]]) -> Iterator[Branch[P]]:
    return (branch for branch in branches[1:] if not branch.children)


def _first_move(branch: Branch[P]) -> Branch[P]:
    while branch.depth > 1 and branch.parent:
        branch = branch.parent
    return branch
