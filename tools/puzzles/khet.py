"""Finding Khet puzzles at the ends of the engine's games against itself."""

import math
import random
from collections.abc import Iterator
from dataclasses import replace
from itertools import count

from engine.khet.ai.player import LEVELS, shared_searcher
from engine.khet.board import EMPTY
from engine.khet.pieces import Color, Kind, Move, Rules
from engine.khet.position import Position
from engine.khet.puzzles.catalogue import Problem, red_pharaoh
from engine.khet.puzzles.proof import fastest_win, winning_moves, wins_within
from tools.khet.games import opening, play_out
from tools.puzzles import Unsound

EACH = 16
LONGEST = 3
RULES_IN_TURN = (Rules.BASIC, Rules.BASIC, Rules.BASIC, Rules.KHET2)
SILVER_LEVEL, RED_LEVEL = 4, 2
FEWEST_PIECES = 16
STARTER_PIECES = (5, 6, 7, 8, 10, 12, 14, 16)  # The first puzzles are thinned toward these.
MOST_ANSWERS = 2


def generate(seed: int) -> list[Problem]:
    """Return the puzzles, easiest first. No game gives more than one."""
    found: dict[int, list[Problem]] = {moves: [] for moves in range(LONGEST, 0, -1)}
    for number in count(seed * 1_000_000):
        wanted = [moves for moves in found if len(found[moves]) < EACH]
        if not wanted:
            break
        ending = _ending(number)
        if problem := next((p for moves in wanted for p in _problems(ending, moves)), None):
            found[problem.moves].append(problem)
    problems = sorted((problem for kind in found.values() for problem in kind), key=_difficulty)
    return [*map(_thinned, problems, STARTER_PIECES), *problems[len(STARTER_PIECES) :]]


def _thinned(problem: Problem, most: int) -> Problem:
    """Return the problem without needless pieces, the farthest from Red's pharaoh going first."""
    position = problem.start
    pieces, target = position.pieces(), red_pharaoh(position)
    for square in sorted(pieces, key=lambda square: -math.dist(square, target)):
        if len(position.pieces()) > most and pieces[square].kind not in (Kind.PHARAOH, Kind.SPHINX):
            board = bytearray(position.board)
            board[square.code] = EMPTY
            thinner = Position(position.rules, bytes(board))
            if _answers(thinner, problem.moves) == problem.answers:
                position = thinner
    return replace(problem, rows=position.rows())


def _ending(number: int) -> list[Position]:
    """Return Silver's last few positions in one game, or none if it did not win."""
    positions: list[Position] = []
    generator = random.Random(number)

    def player(position: Position) -> str:
        positions.append(position)
        level = SILVER_LEVEL if position.to_move is Color.SILVER else RED_LEVEL
        seed = generator.getrandbits(31)
        return str(shared_searcher().choose(position, LEVELS[level], seed).move)

    start = opening(RULES_IN_TURN[number % len(RULES_IN_TURN)], number)
    if play_out(start, dict.fromkeys(Color, player)).winner is not Color.SILVER:
        return []
    return [Position(p.rules, p.board) for p in positions[::2][-LONGEST - 1 :]]


def _problems(positions: list[Position], moves: int) -> Iterator[Problem]:
    for position in positions:
        if len(position.pieces()) >= FEWEST_PIECES and fastest_win(position, moves) == moves:
            answers = _answers(position, moves)
            if len(answers) <= MOST_ANSWERS:
                yield Problem(position.rules.value, moves, position.rows(), answers)


def _answers(position: Position, moves: int) -> list[str]:
    return sorted(map(str, winning_moves(position, moves)))


def prove(problem: Problem) -> None:
    start = problem.start
    if fastest_win(start, problem.moves) != problem.moves:
        raise Unsound(f"its fastest win does not take {problem.moves}")
    if _answers(start, problem.moves) != problem.answers:
        raise Unsound("its answers are not those listed")


def _difficulty(problem: Problem) -> tuple[int, int]:
    """Return a sort key: by moves, then quiet starts, winding beams, sphinxes and lone answers."""
    start = problem.start
    after, shot = start.play(Move.parse(problem.answers[0])).fire()
    threatens = wins_within(Position(after.rules, after.board), 1)
    bounces = sum(start.piece_at(square) is not None for square in shot.squares)
    is_quiet = not (shot.destroyed or threatens)
    oddness = 2 * (start.rules is Rules.KHET2) - len(problem.answers)
    return problem.moves, 4 * is_quiet + bounces + oddness
