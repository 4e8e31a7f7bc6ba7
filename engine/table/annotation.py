"""Writes a game's analysis into its tree, as comments and variations that any program can show."""

from collections.abc import Sequence
from typing import Any

from engine.core.translation import _
from engine.match.analysis import playable
from engine.match.game_analysis import GameAnalysis, Turn
from engine.match.tree import Node, P
from engine.table.commentary import Commentary
from engine.table.report import Report
from engine.table.verdicts import criticism, sentences


def annotate(analysis: GameAnalysis[P], commentary: Commentary[P]) -> None:
    """Add to the tree, which should be a copy. What it says already is not said again."""
    report = Report(analysis, commentary)
    (_blank, *names), *rows = report.summary()
    summary = [
        "\n".join([name, *(f"{row[0]}: {row[column]}" for row in rows)])
        for column, name in enumerate(names, 1)
    ]
    _say(analysis.line[0], "\n\n".join([report.source(), *summary]))
    for turn in analysis.turns:
        mistake = analysis.mistake_at(turn.start)
        commentary.grade(turn, is_mistake=bool(mistake))
        words = None
        if mistake:
            words = criticism(commentary, mistake, analysis.stronger_rank(turn.side)).text
            _add_variations(commentary, mistake)
        _say(turn.end, sentences(words, _standing(commentary, turn)))


def _standing(commentary: Commentary[P], turn: Turn[P]) -> str:
    chance = _("{side}'s chance of winning is {chance:.0%}.")
    chance = chance.format(side=_(commentary.titles[1]), chance=turn.after.win_rate)
    return sentences(commentary.standing(turn.after), chance)


def _add_variations(commentary: Commentary[P], mistake: Turn[P]) -> None:
    best, start = mistake.before.line, mistake.start
    _add_line(start, best, sentences(_("The best line."), commentary.standing(mistake.before)))
    if mistake.better != best[0]:
        lines = (other.line for other in mistake.before.others if other.line[0] == mistake.better)
        _add_line(start, next(lines, [mistake.better]), _("Nearly as good, and easier to find."))


def _add_line(node: Node[P], line: Sequence[Any], comment: str) -> None:
    for action in playable(node.position, line):
        node = node.follow(action)
        if not node.position.is_provisional:
            _say(node, comment)
            comment = ""


def _say(node: Node[P], text: str) -> None:
    if text not in node.comment:
        node.comment = "\n\n".join(filter(None, (node.comment, text)))
