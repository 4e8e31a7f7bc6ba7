"""The jobs that assess Go positions and players, for hints, estimates and review."""

import math
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import lru_cache, reduce
from itertools import accumulate

import numpy as np

from engine.core.jit import interpreting
from engine.core.precompiler import is_precompiled
from engine.core.worker import Stop, never_stop
from engine.go.actions import Action, Count, Play
from engine.go.ai import player
from engine.go.ai.analysis_notation import network_identity, ranks_from
from engine.go.ai.blasts import choose_blast
from engine.go.ai.endgame import dead_stones_of
from engine.go.ai.komi import unseen_lead
from engine.go.ai.lines import Line
from engine.go.ai.loading import open_network
from engine.go.ai.moves import legal_moves, moves_to_search
from engine.go.ai.network import Evaluator, Opinion, probabilities
from engine.go.ai.network_files import NetworkFile
from engine.go.ai.rank_estimate import weigh_moves
from engine.go.ai.search import Budget, Search
from engine.go.ai.situation import situation_of
from engine.go.ai.tree import WIDTH
from engine.go.board import AREA, BLACK, EMPTY, PASS, all_points, opponent
from engine.go.position import Position
from engine.match.analysis import Assessment, Candidate, Effort, Habit, Ownership, playable
from engine.match.findings import Ranks

# KataGo's networks can be very slow, so at the table they have a limit of time too.
SECONDS_PER_VISIT, LONGEST_SECONDS = 0.035, 60.0
ADVICE_SECONDS, INTERPRETED_SECONDS = 0.75, 0.45  # With the asides, either makes about one.
VISITS_PER_VIEW = 16  # The first look at a position is from one more side for each so many.
LONGEST_LINE = 10
FEWEST_CANDIDATES, MOST_CANDIDATES = 3, 6
WELL_READ = 0.02  # Of the visits. A move with fewer is no candidate.
ASIDES = 6  # Further candidates, if they are needed, get one in so many of the visits.
FEWEST_FOR_FATES = 24  # Visits. With fewer, the best line is too short to tell.
MOST_HABITS, RAREST_HABIT = 5, 0.04


@lru_cache(2)
def _search(network: Evaluator, *, is_aside: bool) -> Search:
    """Return a search. Side questions have their own, so that the main tree is there to deepen."""
    return Search(network, deepens=not is_aside)


def assess(
    start: Position,
    actions: Sequence[Action],
    depths: Sequence[int],
    effort: int,
    *,
    stop: Stop,
    report: Callable[[float], None] = lambda share: None,
    network_file: NetworkFile | None = None,
    is_patient: bool = False,
) -> list[Assessment]:
    network, name = open_network(network_file), network_identity(network_file)
    seconds = _seconds_for(effort) if network_file and not is_patient else math.inf
    line, found = list(accumulate(actions, Position.after, initial=start)), list[Assessment]()
    for depth in depths:
        if stop[0]:
            break
        seen = _assess(network, line[depth], Budget(effort, seconds), stop)
        found.append(replace(seen, effort=int(effort), network=name))
        report(len(found) / len(depths))
    return found


def advise(
    start: Position,
    actions: Sequence[Action],
    depths: Sequence[int],
    effort: int,
    *,
    stop: Stop,
    network_file: NetworkFile | None = None,
    is_precompiling: bool = False,
) -> list[Assessment]:
    """Assess for a player who is waiting, which may cut the effort short. It is not to be kept."""
    network, line = (
        open_network(network_file),
        [*accumulate(actions, Position.after, initial=start)],
    )
    is_easy = all(line[depth].stage == "move" for depth in depths)  # Blasts take many looks.
    is_interpreted = is_easy and is_precompiling and not is_precompiled(player.__name__)
    seconds = INTERPRETED_SECONDS / len(depths) if is_interpreted else ADVICE_SECONDS
    budget = Budget(effort, _seconds_for(effort) if network_file else seconds)
    with interpreting(is_interpreted):
        return [_assess(network, line[depth], budget, stop) for depth in depths]


def _seconds_for(effort: int) -> float:
    return min(effort * SECONDS_PER_VISIT, LONGEST_SECONDS)


def estimate_ranks(start: Position, actions: Sequence[Action], *, stop: Stop) -> Ranks:
    """Return the rank of each colour that has made enough moves to tell."""
    return ranks_from(weigh_moves(start, actions, stop=stop))


def find_habits(
    start: Position,
    actions: Sequence[Action],
    rank: int,
    effort: int,
    *,
    stop: Stop,
    network_file: NetworkFile | None = None,
) -> tuple[Habit, ...]:
    """Return the moves that people of that rank are likeliest to play next, each read a little."""
    network, position = open_network(network_file), reduce(Position.after, actions, start)
    if not (legal := legal_moves(position)):
        return ()
    chances = probabilities(network.people.logits(position, rank)[legal])
    habits = []
    for index in np.argsort(-chances)[:MOST_HABITS]:
        if (chance := float(chances[index])) >= RAREST_HABIT and not stop[0]:
            # The search reads plain Go, so a blast that is due is left out here too.
            after = position.play(legal[index])
            after = replace(after, stage="move", turn=opponent(position.turn))
            lead = _assess(network, after, Budget(effort), stop, is_aside=True).lead
            habits.append(Habit(Play(legal[index]), chance, lead))
    return tuple(habits)


def _sign_for_black(position: Position) -> int:
    return 1 if position.turn == BLACK else -1


def _assess(
    network: Evaluator, position: Position, budget: Budget, stop: Stop, *, is_aside: bool = False
) -> Assessment:
    if position.stage == "blast":
        blast = choose_blast(network, position, 0, np.random.default_rng(0))
        look = replace(budget, visits=min(budget.visits, Effort.LOOK))
        after = _assess(network, position.after(blast), look, stop)
        return replace(after, line=(blast,), others=())
    if budget.visits == Effort.GLANCE or not position.is_playing:
        seen = _glance(network, position)
        if seen.line == (Play(PASS),):
            return _passing(network, position, budget, stop, is_aside=is_aside)
        return replace(seen, visits=budget.visits)  # None would add more.
    opinion = network.opinion(position, 1 + budget.visits // VISITS_PER_VIEW)
    moves = moves_to_search(network, position, opinion)
    if moves == [PASS]:
        return _passing(network, position, budget, stop, is_aside=is_aside)
    search = _search(network, is_aside=is_aside)
    if not (lines := _read(search, position, moves, opinion, budget, stop)):
        return replace(_glance(network, position), line=(Play(moves[0]),))
    visits = 1 + sum(line.visits for line in lines)
    shown = [lines[0], *(line for line in lines[1:] if line.visits >= WELL_READ * visits)]
    aside = Budget(budget.visits // ASIDES, budget.seconds / ASIDES)
    is_study = budget.visits >= Effort.STUDY
    if is_study and len(shown) < FEWEST_CANDIDATES:  # The best moves took nearly every visit.
        rest = [move for move in moves if all(move != line.points[0] for line in shown)]
        search = _search(network, is_aside=True)
        shown += _read(search, position, rest, opinion, aside, stop)[:2] if rest else []
    best, *others = (_candidate(network, position, line) for line in shown[:MOST_CANDIDATES])
    ownership = _sign_for_black(position) * opinion.ownership
    if budget.visits >= FEWEST_FOR_FATES:
        ownership = np.where(position.cells == EMPTY, ownership, _fates(network, position, best))
    judged = best.lead, best.line, ownership, best.win_rate, tuple(others)
    found = Assessment(budget.visits, *judged, visits)
    if not is_study:
        return found
    passed = replace(position, turn=opponent(position.turn), ko=PASS, earlier=None, last_move=None)
    aside = replace(aside, visits=Effort.LOOK)
    after_pass = _assess(network, passed, aside, stop, is_aside=True)
    return replace(found, ownership_after_pass=after_pass.ownership)


def _passing(
    network: Evaluator, position: Position, budget: Budget, stop: Stop, *, is_aside: bool
) -> Assessment:
    """Return the worth of a pass: that of the opponent's best reply, or else the count."""
    after = _assess(network, position.play(PASS), budget, stop, is_aside=is_aside)
    return replace(after, line=(Play(PASS), *after.line), others=(), ownership_after_pass=None)


def _counted(network: Evaluator, position: Position) -> tuple[float, float]:
    """Return Black's lead and win rate by the count that the table shows for an ended game."""
    dead = position.ending.dead if isinstance(position.ending, Count) else position.marked
    lead = position.score(dead_stones_of(network, position) if dead is None else dead).black_lead
    return lead, (1 + float(np.sign(lead))) / 2


def _fates(network: Evaluator, position: Position, best: Candidate) -> Ownership:
    """Return Black's ownership once the line is played, which tells more of the stones' fate."""
    end = reduce(Position.after, best.line, position)
    end = replace(end, turn=opponent(end.turn), stage="move") if end.is_mid_turn else end
    return _sign_for_black(end) * network.opinion(end, 2).ownership


def _glance(network: Evaluator, position: Position) -> Assessment:
    """Return what one look at the position says."""
    sign, setup, points = _sign_for_black(position), position.setup, all_points(position.setup.size)
    logits, win, lead, owners = (
        rows[0] for rows in network.run([network.inputs(situation_of(position))])
    )
    lead = sign * (float(lead) + (unseen := unseen_lead(setup, position.turn)))
    win_rate = (1 + math.tanh(lead / setup.size if unseen else sign * win / 2)) / 2
    policy, ownership = np.zeros((2, AREA), np.float32)
    policy[[*points, PASS]], ownership[points] = logits, sign * owners
    if position.stage == "count" or isinstance(position.ending, Count):
        lead, win_rate = _counted(network, position)
    moves = np.array([PASS, *legal_moves(position)])
    line = (Play(int(moves[policy[moves].argmax()])),) if position.is_playing else ()
    return Assessment(Effort.GLANCE, lead, line, ownership, win_rate)


def _read(
    search: Search,
    position: Position,
    moves: Sequence[int],
    opinion: Opinion,
    budget: Budget,
    stop: Stop,
) -> list[Line]:
    """Return the search's lines. Visits inherited from an earlier search count, as in KataGo."""
    enough, inherited = never_stop(), list[int]()

    def watch(search: Search, _opinion: Opinion) -> None:
        if not inherited:
            inherited.append(1 + sum(ln.visits for ln in search.lines(WIDTH, 1)) - search.visits)
        enough[0] = stop[0] or inherited[0] + search.visits >= budget.visits

    search.run(position, moves, opinion, budget, enough, watch=watch)
    return search.lines(WIDTH, LONGEST_LINE)


def _candidate(network: Evaluator, position: Position, line: Line) -> Candidate:
    actions = tuple(playable(position, map(Play, line.points)))
    if set(line.points) == {PASS} and position.passes + len(actions) >= 2:
        # The search's own count is rough, and knows nothing of seki.
        end = reduce(Position.after, actions, position)
        return Candidate(actions, *_counted(network, end), line.visits)
    win_rate = line.win_rate if position.turn == BLACK else 1 - line.win_rate
    return Candidate(actions, _sign_for_black(position) * line.lead, win_rate, line.visits)
