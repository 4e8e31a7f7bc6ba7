"""Territory is counted out: both sides' points are marked in step, until one side has no more."""

import math
from dataclasses import dataclass, replace
from functools import lru_cache

from engine.core.scene_cache import scene_cache
from engine.core.timeline import Phase
from engine.go.actions import Count
from engine.go.board import opponent, points_of
from engine.go.position import Position
from engine.go.scoring import Score
from engine.go.table import highlights
from engine.go.table.highlights import INKS
from engine.go.table.layout import Layout
from engine.go.table.picture import GoMoment
from engine.render import painting, symbols
from engine.render.camera import Camera
from engine.render.mesh import Item, Material

MOST_STEPS, STEP_SECONDS, LAST_STEP_SECONDS = 24, 0.08, 0.6


@dataclass(frozen=True)
class Step(Phase):
    counted: int = 0  # Of each side's points, by the end of this step.


@lru_cache(maxsize=1)
def _agreed(position: Position) -> tuple[Score, dict[int, list[int]], range]:
    """Return the score, each side's points, and how many have been counted before each step."""
    assert isinstance(position.ending, Count)
    score = position.score(position.ending.dead)
    points = {color: points_of(score.territory, color) for color in INKS}
    most = max(map(len, points.values()))
    return score, points, range(0, most, math.ceil(most / MOST_STEPS) or 1)


def phases(position: Position) -> list[Phase]:
    starts = _agreed(position)[2]
    return [
        Step(
            "count",
            LAST_STEP_SECONDS if n == starts[-1] else STEP_SECONDS,
            "count",
            n + starts.step,
        )
        for n in starts
    ]


def score_so_far(moment: GoMoment) -> Score:
    score, points, _ = _agreed(moment.subject.position)
    counted = moment.phase.counted if isinstance(moment.phase, Step) else 0
    parts = {c: score.parts[c] | {"territory": min(counted, len(points[c]))} for c in points}
    return replace(score, parts=parts)


def items(position: Position, step: Step, layout: Layout, camera: Camera) -> list[Item]:
    """Return the squares so far, and each side's running total on its latest point."""
    _, points, starts = _agreed(position)
    squares, totals = [], []
    for color, owned in points.items():
        for start in range(0, min(step.counted, len(owned)), starts.step):
            squares += _squares(layout, tuple(owned[start : start + starts.step]), color)
        if so_far := owned[: step.counted]:
            totals += _total(layout, so_far[-1], color, len(so_far), camera)
    return squares + totals


@scene_cache(maxsize=2 * MOST_STEPS)
def _squares(layout: Layout, points: tuple[int, ...], color: int) -> list[Item]:
    return highlights.territory(layout, list(points), color)


@scene_cache(maxsize=4)
def _total(layout: Layout, point: int, color: int, number: int, camera: Camera) -> list[Item]:
    centre = layout.at(point, 0.3) + 2 * camera.placement[:3, 2]
    layers = (
        (2.3, highlights.GOLD, painting.blob(0.85)),
        (2.0, INKS[color], painting.blob(0.85)),
        (1.5, INKS[opponent(color)], symbols.lettered(str(number))),
    )
    return [
        Item(symbols.facing(centre, width, ink, camera), Material(paint, is_translucent=True))
        for width, ink, paint in layers
    ]
