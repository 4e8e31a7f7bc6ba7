"""Turns a task of analysis into a job for the worker, and its answer into findings."""

from typing import Any

from engine.core.worker import Job
from engine.match.analysis_plan import Assess, EstimateRanks, FindHabits, Task
from engine.match.game_analysis import GameAnalysis
from engine.match.tree import Node, P
from engine.table.commentary import Commentary


def job_about(name: str, node: Node[P], *more: object) -> Job:
    """Return a job that takes the start of the game, and its actions up to that node."""
    root, *line = node.line()
    return Job(name, (root.position, [each.action for each in line], *more))


def job_for(commentary: Commentary[P], task: Task[P]) -> Job:
    match task:
        case Assess(nodes, effort):
            line = max((node.line() for node in nodes), key=len)
            depths = {node: depth for depth, node in enumerate(line)}
            return commentary.assessing(line, [depths[node] for node in nodes], effort)
        case EstimateRanks(last):
            return job_about(commentary.method.estimate_ranks, last)
        case FindHabits(node, rank, effort):
            return job_about(commentary.method.find_habits, node, rank, effort)


def store_answer(analysis: GameAnalysis[P], task: Task[P], answer: Any) -> None:
    match task:
        case Assess(nodes):
            for node, assessment in zip(nodes, answer, strict=True):
                analysis.findings.add_assessment(node, assessment)
        case EstimateRanks(last):
            analysis.findings.add_ranks(last, answer)
        case FindHabits(node, rank, effort):
            analysis.findings.add_habits(node, answer, rank, effort)
    analysis.refresh()
