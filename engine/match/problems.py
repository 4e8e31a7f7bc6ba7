"""Problems from records of any game, judged by their own variations. See docs/problems.md."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice
from textwrap import shorten
from typing import Any, Generic

from engine.core.translation import _, sentences
from engine.match.answer_tree import Branch, Conventions, answer_tree, turns_from
from engine.match.grading import grade_of, spoken
from engine.match.markup import Marker
from engine.match.puzzles import Outcome, Verdict, make_id
from engine.match.record import Record
from engine.match.tree import Node, P

MOST_NODES = 5000  # A larger tree is a dictionary, and every position of a problem is made at once.
# Moves of the main line, with and without a question or a verdict. A longer one is a game.
LONGEST, LONGEST_UNASKED = 150, 40
LONGEST_COMMENT = 330  # Letters, as many as the host's bubble has room for.
SAYS_WHO_PLAYS = r"(^|[.:!\n] *)({side}( to | plays| first|'s turn|'s move)|you are {side})"


class Problem(Generic[P]):
    def __init__(self, node: Node[P], conventions: Conventions[P]) -> None:
        self.node, self._conventions = node, conventions
        setting = [each.comment for each in node.line()]
        # Where the side to play has no move in the file, the opponent's sets the problem.
        first = [nodes[-1] for nodes in turns_from(node, conventions)]
        if first and all(end.position.turn == node.position.turn for end in first):
            node = first[0]
            setting.append(node.comment)
        self.start, self.markup = node.position, node.markup
        self.question = _said(*setting)
        self._branches = answer_tree(node, conventions)
        self.id = make_id("file", conventions.fingerprint(self.start))

    @property
    def has_answer(self) -> bool:
        return self._branches[0].is_right

    @property
    def right_nodes(self) -> set[Node[P]]:
        """The nodes of the solver's right moves."""
        right = (branch for branch in self._branches if branch.is_right and branch.is_solvers)
        return {node for branch in right for node in branch.nodes}

    @property
    def goal(self) -> str:
        role = self._conventions.roles[self.start.turn]
        lines = [sentences(_(role), self.question or _("Find the best move."))]
        side = self._conventions.side_names[self.start.turn]
        if re.search(SAYS_WHO_PLAYS.format(side=side), self.question, re.IGNORECASE):
            lines = [self.question]
        if not self._branches[0].children:
            lines.append(_("This file has no answer, so nothing is judged. Play both sides."))
        elif not self.has_answer:
            lines.append(_("This file does not say which line is right, so nothing is judged."))
        return "\n".join(lines)

    @property
    def sets_view(self) -> bool:
        """Whether the file itself says which part of the board to show."""
        return self._conventions.has_view(self.node)

    @property
    def view(self) -> tuple[str, str] | None:
        """Two corners of the part of the board that matters, or None if all of it does."""
        shown = (branch for branch in self._branches[1:] if branch.is_right or not self.has_answer)
        return self._conventions.view(self.node, [a for branch in shown for a in branch.actions])

    def _find(self, positions: Sequence[P]) -> Branch[P] | None:
        """Return the branch to which these turns lead, by the file's order of moves or another."""
        here, fingerprint = self._branches[0], self._conventions.fingerprint
        for depth, position in enumerate(positions, 1):
            wanted = fingerprint(position)
            # A line that has gone wrong is not made right by what the file shows elsewhere.
            others = (b for b in self._branches if b.depth == depth and b.is_right <= here.is_right)
            found = (b for b in (*here.children, *others) if fingerprint(b.position) == wanted)
            if not (branch := next(found, None)):
                return None
            here = branch
        return here

    def _turn_ends(self, actions: Sequence[Any]) -> list[P]:
        position, ends = self.start, []
        for action in actions:
            if not (position := position.after(action)).is_mid_turn:
                ends.append(position)
        return ends

    def choices(self, actions: Sequence[Any]) -> list[tuple[Any, ...]]:
        """Return the turns that the file offers the solver next, with the right ones first."""
        branch = self._find(self._turn_ends(actions))
        return [turn.actions for turn in branch.children] if branch else []

    def judge(self, actions: Sequence[Any]) -> Verdict:
        """Return the verdict on the turn that ends these actions of both sides."""
        ends = self._turn_ends(actions)
        tried = self._find(ends)
        if not tried:
            return self._unlisted(ends[-1])
        reply = None if tried.is_goal else _preferred(tried)
        last = reply or tried
        comment = _said(tried.comment, reply.comment if reply else "")
        best_try = _preferred(last)

        def verdict(outcome: Outcome, *said: str, is_open: bool = False) -> Verdict:
            text, onward = sentences(*said), best_try if is_open else None
            shown = reply.actions if reply else ()
            markup: tuple[Marker, ...] = tuple(m for node in last.nodes for m in node.markup)
            return Verdict(outcome, text, shown, markup, is_open, onward.actions if onward else ())

        if not self.has_answer:
            ending = "" if best_try else _("The line ends here, and the file gives no verdict.")
            return verdict("on track", comment, ending)
        if last.is_goal:
            return verdict("solved", comment or _("That is the file's answer."))
        if tried.is_right:
            return verdict("on track", comment or _("Good. Go on."))
        is_said = False in (tried.grade, last.grade) and comment
        opening = "" if is_said else _("That is not the answer.")
        return verdict("refuted", opening, comment, is_open=bool(best_try))

    def _unlisted(self, position: P) -> Verdict:
        if not self.has_answer:
            text = _("The file has no reply here, so play both sides. Nothing is judged.")
            return Verdict("on track", text if self._branches[0].children else "")
        if position.is_over and position.winner == self.start.turn:
            return Verdict("solved", _("That move is not in the file, but it wins."))
        return Verdict("refuted", _("That move is not in the file, so it counts as wrong."))


def _preferred(branch: Branch[P]) -> Branch[P] | None:
    return branch.children[0] if branch.children else None


def _said(*comments: str) -> str:
    text = spoken("\n".join(comments))
    if len(text) <= LONGEST_COMMENT:
        return text
    cut = shorten(text, LONGEST_COMMENT, placeholder="…")
    return cut if len(cut) > 1 else f"{text[:LONGEST_COMMENT]}…"  # Chinese has no spaces.


def problem_starts(record: Record[P], conventions: Conventions[P]) -> list[Node[P]]:
    """Return the nodes at which the record sets a problem. A game has none."""
    if record.bots or record.time_control:
        return []
    starts = _setups(record.tree.root, conventions)
    return [start for start in starts if _sets_problem(record, start, conventions)]


def _setups(root: Node[P], conventions: Conventions[P]) -> Iterator[Node[P]]:
    """Yield the positions before the first move. Some files keep many, as variations."""
    unseen = [root]
    while unseen:
        node = unseen.pop()
        onward = [child for child in node.children if child.number == root.number]
        if not conventions.is_set_up(node.position):
            unseen += reversed(onward)
        elif len(node.children) == len(onward) == 1 and onward[0].position.is_playing:
            unseen += onward
        else:
            yield node


def _descendants(node: Node[P]) -> Iterator[Node[P]]:
    unseen = list(node.children)
    while unseen:
        yield (node := unseen.pop())
        unseen += node.children


def _sets_problem(record: Record[P], start: Node[P], conventions: Conventions[P]) -> bool:
    nodes = list(islice(_descendants(start), MOST_NODES + 1))
    last = [start, *islice(start.main_line(), MOST_NODES)][-1]
    if len(nodes) > MOST_NODES or last.number > LONGEST or not start.position.is_playing:
        return False
    if record.names_winner:  # A game's good and bad moves are marked too, but not in these words.
        return any(grade_of(node.comment) for node in nodes)
    if any(conventions.grade(node, is_solvers=True) is not None for node in nodes):
        return True
    is_counted = not (last.position.is_playing or last.position.is_over)
    has_players = all(seat.name not in ("", "Black", "White") for seat in record.seats.values())
    if is_counted or has_players:
        return False
    if any(node.comment for node in start.line()) or conventions.has_view(start):
        return True
    is_one_of_many = bool(record.collection or (start.parent and len(start.parent.children) > 1))
    return record.is_foreign and (0 if is_one_of_many else 1) <= last.number <= LONGEST_UNASKED
