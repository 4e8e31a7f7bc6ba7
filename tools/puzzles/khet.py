"""Finding Khet puzzles in quick games of the engine against itself, and proving them."""

import random
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import count, islice

from engine.khet.ai.player import shared_searcher
from engine.khet.ai.searcher import Strength
from engine.khet.pieces import Color, Move, Rules
from engine.khet.position import EYE_SETUPS, UNSPLIT_SETUPS, Position
from engine.khet.puzzles.catalogue import Aim, Problem, problems
from engine.khet.puzzles.proof import fastest_win, saving_moves, winning_moves, wins_within
from tools.khet.games import opening, play_out
from tools.puzzles import Unsound
from tools.puzzles.khet_grading import level_of

# How many there should be of each kind and length. The scarcest have the first pick of each game.
QUOTAS: dict[tuple[Aim, int], int] = {
    ("defence", 3): 14,
    ("defence", 2): 22,
    ("defence", 1): 14,
    ("material", 3): 14,
    ("material", 2): 24,
    ("material", 1): 12,
    ("win", 3): 20,
    ("win", 2): 24,
    ("win", 1): 16,
}
EYE_QUOTAS: dict[tuple[Aim, int], int] = {  # Of those that would be otherwise with no Eye.
    ("defence", 2): 3,
    ("defence", 1): 3,
    ("material", 2): 3,
    ("material", 1): 3,
    ("win", 3): 3,
    ("win", 2): 5,
    ("win", 1): 4,
}
LONGEST = 3
RULES_IN_TURN = (Rules.BASIC, Rules.BASIC, Rules.BASIC, Rules.KHET2)
PLAYERS = Strength(nodes=4000, noise=20), Strength(nodes=800, noise=45, lapses=0.1)
CHECKER = Strength(nodes=200_000)  # Must agree with the answer, where material is the goal.
FEWEST_PIECES = 16
MOST_ANSWERS = 2


def generate(seed: int) -> list[Problem]:
    """Return the shipped puzzles and enough new ones to fill the quotas, easiest first."""
    found = list(problems().values())
    for with_eye in False, True:
        _fill(found, seed, with_eye=with_eye)
    return sorted(found, key=lambda problem: (problem.level, problem.moves))


def _fill(found: list[Problem], seed: int, *, with_eye: bool) -> None:
    quotas, setups = (EYE_QUOTAS, EYE_SETUPS) if with_eye else (QUOTAS, UNSPLIT_SETUPS)
    lacking = Counter(quotas) - Counter((p.kind, p.moves) for p in found if p.has_eye == with_eye)
    for number in count(seed * 1_000_000):
        if not +lacking:
            break
        known, positions = {problem.start for problem in found}, _game(number, setups)
        if not known.isdisjoint(positions):  # No game gives more than one.
            continue
        tries = (each for kind, moves in +lacking for each in _problems(positions, kind, moves))
        for problem in tries:
            if (not with_eye or needs_its_eye(problem)) and (level := level_of(problem)):
                found.append(replace(problem, level=level))
                lacking[problem.kind, problem.moves] -= 1
                break


def needs_its_eye(problem: Problem) -> bool:
    """Return whether the right first moves would differ if each Eye were a plain djed."""
    plain = replace(problem, rows=[row.replace("E", "S") for row in problem.rows])
    answers = islice(_answers(plain), MOST_ANSWERS + 1)
    return sorted(map(str, answers)) != problem.answers


def _game(number: int, setups: tuple[str, ...]) -> list[Position]:
    """Return the positions of one game in which Silver was to move."""
    positions: list[Position] = []
    generator = random.Random(number)
    strengths = dict(zip(Color, generator.sample(PLAYERS, 2), strict=True))

    def player(position: Position) -> str:
        positions.append(position)
        strength, seed = strengths[position.to_move], generator.getrandbits(31)
        return str(shared_searcher().choose(position, strength, seed).move)

    start = opening(RULES_IN_TURN[number % len(RULES_IN_TURN)], number, setups=setups)
    play_out(start, dict.fromkeys(Color, player))
    return [Position(p.rules, p.board) for p in positions[::2]]


def _problems(positions: list[Position], kind: Aim, moves: int) -> Iterator[Problem]:
    """Yield a game's sound problems of one kind and length."""
    for position in _likely(positions, kind, moves):
        problem = Problem(position.rules.value, moves, position.rows(), [], kind)
        if len(position.pieces()) >= FEWEST_PIECES and not _flaw(problem):
            answers = sorted(map(str, islice(_answers(problem), MOST_ANSWERS + 1)))
            problem = replace(problem, answers=answers)
            if 0 < len(answers) <= MOST_ANSWERS and _is_worth_setting(problem):
                yield problem


def _likely(positions: list[Position], kind: Aim, moves: int) -> list[Position]:
    """Return a game's last positions or, for material, those shortly before Red lost a piece."""
    if kind != "material":
        return positions[-LONGEST - 2 :]
    reds = [sum(p.color is Color.RED for p in each.pieces().values()) for each in positions]
    turns = range(len(positions) - moves)
    return [positions[n] for n in turns if reds[n + moves] < reds[n + moves - 1]]


def _answers(problem: Problem) -> Iterator[Move]:
    if problem.kind == "defence":
        return saving_moves(problem.start, problem.moves)
    return winning_moves(problem.start, problem.moves, problem.lead)


def _flaw(problem: Problem) -> str | None:
    """Return what is untrue in the problem's goal, if anything."""
    start, moves = problem.start, problem.moves
    if problem.kind != "defence":
        is_true = fastest_win(start, moves, lead=problem.lead) == moves
        return None if is_true else f"its fastest win does not take {moves}"
    if not wins_within(replace(start, to_move=Color.RED), moves, Color.RED):
        return "Red threatens nothing"
    needs = (fastest_win(start.after(move), moves, Color.RED) for move in start.legal_moves)
    return None if moves in needs else f"no wrong move holds out for {moves}"


def _is_worth_setting(problem: Problem) -> bool:
    """Return whether the answers are good moves beyond the goal, and no easy win is passed over."""
    if problem.kind == "win":
        return True
    start = problem.start
    ends = [start.after(Move.parse(answer)) for answer in problem.answers]
    if any(end.result for end in ends):  # Hitting both pharaohs is no defence to set.
        return False
    if wins_within(start, LONGEST) or any(wins_within(end, LONGEST, Color.RED) for end in ends):
        return False
    if problem.kind == "defence":
        return True
    # Taking a piece that the beam is on already is no puzzle.
    is_gift = start.trace(Color.SILVER).lost_by(Color.RED)
    return not is_gift and str(shared_searcher().choose(start, CHECKER).move) in problem.answers


def prove(problem: Problem) -> None:
    if flaw := _flaw(problem):
        raise Unsound(flaw)
    if not problem.answers or sorted(map(str, _answers(problem))) != problem.answers:
        raise Unsound("its answers are not those listed")
