"""Blast puzzles: remove every marked stone in one turn. The proof is to try all turns."""

from collections.abc import Iterator

import numpy as np

from engine.core.jit import compiled
from engine.core.translation import _, ngettext, sentences
from engine.go import powers
from engine.go.actions import Play
from engine.go.board import AROUND, COLOR_NAMES, EMPTY, Cells, Points, chain_at, opponent, points_of
from engine.go.position import Position
from engine.go.powers import Blast
from engine.go.puzzles.catalogue import POINTS, marks, name_of
from engine.go.puzzles.referee import Referee, Turn, nearest_first
from engine.go.puzzles.solver import Solver
from engine.match.errors import IllegalMove
from engine.match.markup import Marker
from engine.match.puzzles import Hint, Verdict


@compiled
def _mark_solutions(
    cells: Cells, mover: int, marked: Points, blasts: Points, solves: Points
) -> None:
    """Set `solves` for each (target, source) that leaves none of the `marked` stones."""
    for index in range(len(blasts)):
        after, places, target = cells.copy(), marked.copy(), blasts[index, 0]
        powers.strike(after, target, blasts[index, 1])
        for step in AROUND:
            for stone in range(len(marked)):
                if marked[stone] == target + step and powers.is_pushed(after, target, step):
                    places[stone] += step
        powers.push_away(after, target)
        powers.capture_after_blast(after, mover)
        solves[index] = 1
        for stone in range(len(marked)):
            if marked[stone] != target and after[places[stone]] == opponent(mover):
                solves[index] = 0


class BlastReferee(Referee):
    def answers(self, position: Position) -> Iterator[Turn]:
        if position.is_mid_turn:
            yield from ((blast,) for blast in self._solutions(position))
            return
        for point in nearest_first(points_of(position.cells, EMPTY), self.problem.marked):
            try:
                after = position.play(point)
            except IllegalMove:
                continue
            yield from ((Play(point), blast) for blast in self._solutions(after))

    def _solutions(self, position: Position) -> list[Blast]:
        blasts = np.array([(b.target, b.source) for b in position.blasts], np.int64).reshape(-1, 2)
        marked, solves = np.array(self.problem.marked), np.zeros(len(blasts), np.int64)
        _mark_solutions(position.cells, self.player, marked, blasts, solves)
        return [position.blasts[index] for index in np.flatnonzero(solves)]

    def _survivors(self, position: Position) -> list[int]:
        pushes, cells = dict(position.change.pushes), position.cells
        places = {pushes.get(stone, stone) for stone in self.problem.marked}
        return sorted(place for place in places if cells[place] == opponent(self.player))

    def markup(self, position: Position) -> tuple[Marker, ...]:
        return marks(self._survivors(position))

    def verdict(self, position: Position) -> Verdict:
        survivors = self._survivors(position)
        if not survivors:
            count = position.prisoners[self.player]
            sentence = ngettext(
                "The marked stones are gone, and you have {count} prisoner.",
                "The marked stones are gone, and you have {count} prisoners.",
                count,
            )
            return Verdict("solved", sentence.format(count=count))
        prey = max(survivors, key=lambda stone: len(chain_at(position.cells, stone)[0]))
        region = np.array(nearest_first(POINTS.values(), [prey]))
        solver = Solver(prey, self.player, region)
        reply = next(solver.children(solver.node(position, 0)))
        liberties = chain_at(reply.cells, prey)[1]
        left = ngettext(
            "That leaves {count} marked stone on the board.",
            "That leaves {count} marked stones on the board.",
            len(survivors),
        ).format(count=len(survivors))
        side = _(COLOR_NAMES[position.turn])
        after = ngettext(
            "After {point} {side} has {count} liberty there.",
            "After {point} {side} has {count} liberties there.",
            len(liberties),
        ).format(point=name_of(reply.move), side=side, count=len(liberties))
        markup = marks(survivors) + marks(liberties, "ring", "bad")
        return Verdict("refuted", sentences(left, after), (Play(reply.move),), markup)

    def hint(self, position: Position, answer: Turn) -> Hint:
        match answer[0]:
            case Play(point):
                text = _("Play on the ringed point first, and see where a blast could push stones.")
            case Blast(point):
                text = _("Aim at the ringed stone: a blast pushes its neighbours one step away.")
        return Hint(text, marks([point], "ring", "good"), answer)
