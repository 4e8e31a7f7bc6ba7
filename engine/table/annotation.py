"""Writes a game's analysis into its tree, as comments and variations that any program can show.

A checksum of each addition is kept with the analysis. A later export takes out what still
matches, and so leaves whatever a person has written or changed.
"""

from collections.abc import Collection, Sequence
from typing import Any

from engine.core.checksum import checksum
from engine.core.translation import _, sentences
from engine.match.analysis import playable
from engine.match.findings import Findings
from engine.match.game_analysis import GameAnalysis, Turn
from engine.match.problems import Problem
from engine.match.tree import Node, P
from engine.table.commentary import Commentary
from engine.table.report import Report
from engine.table.verdicts import criticism

PARAGRAPH_BREAK = "\n\n"


def annotate(
    analysis: GameAnalysis[P], commentary: Commentary[P], problems: Collection[Problem[P]] = ()
) -> None:
    """Add to the tree, which should be a copy that `remove_annotations` has been through.

    A record that sets `problems` gets no grades or variations, which would change its answers.
    """
    report, findings = Report(analysis, commentary), analysis.findings
    (_blank, *names), *rows = report.summary()
    _say(findings, analysis.line[0], report.source())
    for column, name in enumerate(names, 1):
        summary = [name, *(f"{row[0]}: {row[column]}" for row in rows)]
        _say(findings, analysis.line[0], "\n".join(summary))
    answers = {node for problem in problems for node in problem.right_nodes}
    for turn in analysis.turns:
        mistake = None if turn.move in answers else analysis.mistake_at(turn.start)
        had = set(turn.move.extras or ())
        commentary.grade(turn, is_mistake=bool(mistake and not problems))
        for name in sorted(set(turn.move.extras or ()) - had):
            findings.add_annotation(turn.move, _checksum(findings, turn.move, "property", name))
        words = None
        if mistake:
            words = criticism(commentary, mistake, analysis.stronger_rank(turn.side)).text
            if not problems:
                _add_variations(findings, commentary, mistake)
        _say(findings, turn.end, sentences(words, _standing(commentary, turn)))


def remove_annotations(analysis: GameAnalysis[P]) -> None:
    """Take out the paragraphs, grades and variations that an earlier export has added."""
    findings, nodes, main_line = analysis.findings, [analysis.line[0]], set(analysis.line)
    if not findings.has_annotations:
        return

    def is_added(node: Node[P], kind: str, text: str = "") -> bool:
        return _checksum(findings, node, kind, text) in findings.annotations(node)

    for node in nodes:
        nodes += node.children
    for node in reversed(nodes):
        if not findings.annotations(node):
            continue
        paragraphs = node.comment.split(PARAGRAPH_BREAK)
        node.comment = PARAGRAPH_BREAK.join(p for p in paragraphs if not is_added(node, "text", p))
        extras = (node.extras or {}).items()
        node.extras = {k: v for k, v in extras if not is_added(node, "property", k)} or None
        is_bare = not (node.children or node.comment or node.markup or node.extras)
        if node.parent and is_bare and node not in main_line and is_added(node, "move"):
            node.parent.children.remove(node)
    findings.forget_annotations()


def _checksum(findings: Findings[P], node: Node[P], kind: str, text: str = "") -> str:
    """Return the checksum of one addition. The parent tells apart two ways to the same position."""
    words = [findings.key(node.parent or node), kind, *text.split()]
    return checksum(" ".join(words).encode(errors="replace"), 8)


def _standing(commentary: Commentary[P], turn: Turn[P]) -> str:
    chance = _("{side}'s chance of winning is {chance:.0%}.")
    chance = chance.format(side=_(commentary.titles[1]), chance=turn.after.win_rate)
    return sentences(commentary.standing(turn.after), chance if commentary.has_win_rates else None)


def _add_variations(findings: Findings[P], commentary: Commentary[P], mistake: Turn[P]) -> None:
    best, start = mistake.before.line, mistake.start
    comment = sentences(_("The best line."), commentary.standing(mistake.before))
    _add_line(findings, start, best, comment)
    if mistake.better != best[0]:
        lines = (other.line for other in mistake.before.others if other.line[0] == mistake.better)
        comment = _("Nearly as good, and easier to find.")
        _add_line(findings, start, next(lines, [mistake.better]), comment)


def _add_line(findings: Findings[P], node: Node[P], line: Sequence[Any], comment: str) -> None:
    for action in playable(node.position, line):
        known, node = list(node.children), node.follow(action)
        if node not in known:
            findings.add_annotation(node, _checksum(findings, node, "move"))
        if not node.position.is_provisional:
            _say(findings, node, comment)
            comment = ""


def _say(findings: Findings[P], node: Node[P], paragraph: str) -> None:
    if paragraph not in node.comment:
        node.comment = PARAGRAPH_BREAK.join(filter(None, (node.comment, paragraph)))
        findings.add_annotation(node, _checksum(findings, node, "text", paragraph))
