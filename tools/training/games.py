"""Endless games that wander through everything the cat will meet at the table."""

import lzma
import re
from collections.abc import Generator
from copy import copy
from pathlib import Path

import numpy as np

from engine.core.jit import compiled
from engine.go import board, powers
from engine.go.ai.features import HISTORY, NO_MOVE, Floats
from engine.go.ai.katago.inputs import inputs_for_katago
from engine.go.ai.network import Inputs, own_inputs
from engine.go.ai.situation import BOARDS, Situation
from engine.go.board import BLACK, EMPTY, PASS, WHITE, opponent
from engine.go.setup import Setup

HELD_OUT_EVERY = 30  # Every 30th professional game is kept for measuring, and never trained on.
BLAST_CHANCE = 0.03
MOMENT_CHANCE = 0.1  # Neighbouring positions are much alike.


# Yields a game at each position to be labelled, and is sent the teacher's policy logits for it.
PositionSource = Generator["Game", Floats, None]

place = compiled(board.place)
ko_after = compiled(board.ko_after)


def read_professional_games(path: Path, *, held_out: bool = False) -> list[list[int]]:
    """Return the moves of each even 19x19 game in which the colours alternate."""
    games = []
    with lzma.open(path, "rt") as lines:
        for number, line in enumerate(lines):
            if (number % HELD_OUT_EVERY == 0) != held_out or "SZ[19]" not in line or "AB" in line:
                continue
            moves = re.findall(r";([BW])\[([a-s])([a-s])\]", line)
            if len(moves) > 50 and all(move[0] == "BW"[n % 2] for n, move in enumerate(moves)):
                games.append([board.point_at(ord(y) - 97, ord(x) - 97) for _, x, y in moves])
    return games


class Game:
    """A board with no superko, whose rules are compiled so that games replay quickly.

    A shallow copy is a game of its own.
    """

    def __init__(self, size: int, komi: float, handicap: int = 0) -> None:
        self.size, self.komi, self.ko = size, komi, PASS
        self.cells = board.empty_cells(size)
        self.cells[board.handicap_points(size, handicap)] = BLACK
        self.turn = WHITE if handicap > 1 else BLACK
        self.recent = [NO_MOVE] * HISTORY
        self._earlier = [(self.cells, PASS)] * (BOARDS - 1)  # Each with its ko, the newest first.
        self.moves = np.append(board.all_points(size), PASS)

    def situation(self) -> Situation:
        boards, kos = map(np.array, zip((self.cells, self.ko), *self._earlier, strict=True))
        setup = Setup(self.size, self.komi, rules="chinese")
        return Situation(setup, boards, kos, np.array(self.recent), self.turn, surplus=0)

    def features(self) -> Inputs:
        return own_inputs(self.situation())

    def katago_inputs(self) -> Inputs:
        return inputs_for_katago(self.situation())

    def play(self, point: int) -> bool:
        """Play if it is legal, and say whether it was."""
        cells, captured = self.cells.copy(), 0
        if point != PASS:
            if cells[point] != EMPTY or point == self.ko:
                return False
            captured, lost = place(cells, point, self.turn)
            if lost:
                return False
        self._earlier = [(self.cells, self.ko), *self._earlier[:-1]]
        self.cells, self.ko = cells, ko_after(cells, point, captured)
        self.turn, self.recent = opponent(self.turn), [point, *self.recent[:-1]]
        return True

    def blast_at_random(self, random: np.random.Generator) -> None:
        mover = opponent(self.turn)
        targets, own = board.points_of(self.cells, self.turn), board.points_of(self.cells, mover)
        if targets and own:
            target = int(random.choice(targets))
            self.cells = self.cells.copy()
            powers.strike(self.cells, target, int(random.choice([PASS, random.choice(own)])))
            powers.push_away(self.cells, target)
            powers.capture_after_blast(self.cells, mover)
            self.ko, self.recent = PASS, [NO_MOVE] * HISTORY


def _komi(random: np.random.Generator) -> float:
    return float(random.choice([7.5, 6.5, 0.5, round(random.normal(7, 10) * 2) / 2]))


def _play_on(game: Game, turns: int, random: np.random.Generator) -> PositionSource:
    """Follow the teacher's policy, with each side as careless as a dice roll makes it."""
    carelessness = {color: random.choice([0, 0, 0.03, 0.1, 0.3]) for color in (BLACK, WHITE)}
    has_powers = random.random() < 0.4
    for turn in range(turns):
        logits = yield game
        temperature = 4 if random.random() < carelessness[game.turn] else 0.9
        order = np.argsort(-logits / temperature - random.gumbel(size=len(logits)))
        if turn > game.size**2 / 2 and random.random() < 0.02:
            game.play(PASS)  # People pass long before the teacher would.
        else:
            next(index for index in order if game.play(int(game.moves[index])))
        if game.recent[:2] == [PASS, PASS]:
            return
        if has_powers and turn < game.size**2 / 2 and random.random() < BLAST_CHANCE * 2:
            game.blast_at_random(random)


def self_play(size: int, random: np.random.Generator) -> PositionSource:
    while True:
        handicap = int(random.integers(2, 10 if size > 9 else 6)) * (random.random() < 0.2)
        yield from _play_on(Game(size, _komi(random), handicap), size * size * 6 // 5, random)


def moments(size: int, records: list[list[int]], random: np.random.Generator) -> PositionSource:
    """Yield some positions from each of many games, with a few moves or a blast tried there."""
    while True:
        game = Game(size, _komi(random))
        for move in records[random.integers(len(records))]:
            if random.random() < MOMENT_CHANCE:
                moment = copy(game)
                if random.random() < BLAST_CHANCE * 3:
                    moment.blast_at_random(random)
                yield from _play_on(moment, int(random.choice([1, 1, 2, 4])), random)
            if not game.play(move):
                break


def endings(size: int, records: list[list[int]], random: np.random.Generator) -> PositionSource:
    """Yield positions from records played out to the last point, since records stop early."""
    while True:
        game = Game(size, _komi(random))
        for move in records[random.integers(len(records))]:
            if move == PASS or not game.play(move):
                break
        yield from _play_on(game, size * size // 2, random)


def any_source(size: int, records: list[list[int]], random: np.random.Generator) -> PositionSource:
    """Return a source of a kind drawn at random. With no records, it is the teacher's own games."""
    if not records or random.random() < 0.4:
        return self_play(size, random)
    return (endings if random.random() < 0.15 else moments)(size, records, random)
