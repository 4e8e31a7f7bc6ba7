"""Iterative deepening: run the compiled search ever deeper, a slice at a time, until a limit."""

import math
import random
import time
from collections import Counter
from dataclasses import dataclass, replace

import data
from engine.core.jit import compiled
from engine.core.worker import Stop, never_stop
from engine.khet.ai import alphabeta
from engine.khet.ai.hashing import key_of
from engine.khet.ai.state import DECIDED, MAX_HISTORY, MAX_PLY, NEW, WIN, new_search, win_after
from engine.khet.ai.terms import flatten
from engine.khet.moves import NO_MOVE
from engine.khet.pieces import Move
from engine.khet.position import Position, unpack_board

MAX_DEPTH = 40
SLICE_NODES = 10_000  # About a millisecond between looks at the clock and at `stop`.
INTERPRETED_SLICE_NODES = 100
# Granted whatever the limits, so that even a hurried move is no needless suicide. Only a board
# crowded with mirrors needs more for one ply.
FIRST_PLY_NODES = 200_000
PROOF_PLIES = 5
# A proof takes some tens of milliseconds, which a shorter search spends better on depth.
PROOF_SECONDS, PROOF_NODES = 0.25, 1_000_000

_advance = compiled(alphabeta.advance, allocates=False)


@dataclass(frozen=True)
class Strength:
    """A strength sets the limits of a search, and how much it gets wrong on purpose.

    `noise` is the most that is added to or taken from an evaluation. `lapses` is the share of moves
    that are chosen on one ply, with no look at what the opponent could shoot in reply.
    """

    seconds: float = math.inf
    nodes: float = math.inf
    depth: int = MAX_DEPTH
    noise: int = 0
    lapses: float = 0.0

    @property
    def allows_proof(self) -> bool:
        enough = self.seconds >= PROOF_SECONDS and self.nodes >= PROOF_NODES
        return enough and self.depth >= PROOF_PLIES


@dataclass(frozen=True)
class Choice:
    """`score` is for the side to move, and `depth` is the last that was searched in full."""

    move: Move
    score: int
    depth: int
    nodes: int
    seconds: float


class Searcher:
    """A searcher owns the search's memory. No search depends on an earlier one."""

    def __init__(self, *, is_compiled: bool = True) -> None:
        self._search = new_search(flatten(data.load("khet_weights")), is_compiled=is_compiled)
        self._advance = _advance if is_compiled else alphabeta.advance
        self._slice = SLICE_NODES if is_compiled else INTERPRETED_SLICE_NODES
        self._root = self._search.frames[0]
        self._advance(self._search, 0)  # Compiles, so that no search's clock pays for it.

    def choose(
        self, position: Position, strength: Strength, seed: int = 0, stop: Stop | None = None
    ) -> Choice:
        """Return the best move found, even if stopped at once, or raise IllegalMove."""
        position.expect_move()
        started = time.perf_counter()
        stop = never_stop() if stop is None else stop
        limits = _Limits(started + strength.seconds, strength.nodes, stop)
        search = self._search
        search.stacking, search.nodes = position.rules.stacking, 0
        # With the board mixed in, one seed does not mean a lapse on every move or on none.
        generator = random.Random(b"%d %b" % (seed, position.board))
        search.noise, search.seed = strength.noise, generator.getrandbits(31)
        search.is_lapse = generator.random() < strength.lapses
        if search.is_lapse:
            strength = replace(strength, depth=1)
        search.history[:] = 0
        for ply in range(MAX_PLY):
            search.frames[ply].killer = NO_MOVE
        move, score, depth = self._deepen(position, strength, limits)
        seconds = time.perf_counter() - started
        return Choice(Move.from_code(int(move)), int(score), depth, int(search.nodes), seconds)

    def _deepen(
        self, position: Position, strength: Strength, limits: "_Limits"
    ) -> tuple[int, int, int]:
        root = self._root
        self._set_up(position, exhaustive=False)
        if self._run(1, -WIN, _Limits(math.inf, FIRST_PLY_NODES, never_stop())):
            move, score, depth = root.best_move, root.best, 1
        else:
            move, score, depth = root.best_move or root.move, root.static, 0
        if strength.allows_proof and score < DECIDED:
            self._set_up(position, exhaustive=True)
            # Quiescence makes the last of the plies, as it tries every shot.
            if self._run(PROOF_PLIES - 1, win_after(PROOF_PLIES + 1), limits) and root.best_move:
                return root.best_move, root.best, PROOF_PLIES
            self._set_up(position, exhaustive=False)
        while depth < strength.depth and WIN - abs(score) > depth:
            finished = self._run(depth + 1, -WIN, limits)
            if root.best_move != NO_MOVE and (finished or root.best > -DECIDED):
                move, score = root.best_move, root.best
            if not finished:
                break
            depth += 1
        return move, score, depth

    def _set_up(self, position: Position, exhaustive: bool) -> None:
        search, root = self._search, self._root
        earlier = position.earlier[-MAX_HISTORY:]
        sides = (position.to_move.code, position.to_move.opponent.code)
        keys = [
            key_of(unpack_board(board), sides[(len(earlier) - index) % 2])
            for index, board in enumerate(earlier)
        ]
        if exhaustive:  # A proof may pass through any position that would not end the game.
            occurrences = Counter(keys)
            keys = [key if occurrences[key] > 1 else 0 for key in keys]
        search.keys[: len(keys)] = keys
        search.earlier = root.reversible = len(keys)
        search.cells[:] = position.cells()
        search.exhaustive = exhaustive
        search.generation += 1
        root.color, root.key = sides[0], key_of(search.cells, sides[0])

    def _run(self, depth: int, alpha: int, limits: "_Limits") -> bool:
        """Search to one depth, and return whether that was finished within the limits."""
        search, root = self._search, self._root
        search.ply, root.stage, root.best_move = 0, NEW, NO_MOVE
        root.depth, root.alpha, root.beta = depth, alpha, WIN
        while not limits.reached(search.nodes):
            if self._advance(search, int(min(search.nodes + self._slice, limits.nodes))):
                return True
        return False


@dataclass(frozen=True)
class _Limits:
    deadline: float
    nodes: float
    stop: Stop

    def reached(self, nodes: int) -> bool:
        return bool(self.stop[0] or nodes >= self.nodes or time.perf_counter() >= self.deadline)
